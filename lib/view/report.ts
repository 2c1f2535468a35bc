/** `podlab check`, as text. */
import type { CheckReport, Setback } from "../advice/check.ts";
import type { Finding } from "../advice/findings.ts";
import type { PodExplanation } from "../advice/why_pod.ts";
import { formatPosition } from "../api/errors.ts";
import { compareText, plural } from "../api/text.ts";
import { asTyped, listOf, paragraphs, wrap } from "./prose.ts";
import { adviceParagraphs } from "./remedies.ts";
import { nodeTable, workloadTable } from "./report_tables.ts";
import { legendFor, troubleLines } from "./why.ts";

const MOST_FINDINGS = { error: 100, warning: 20, note: 10 };
const MOST_EXPLAINED = 10;
const MOST_OWNERS_NAMED = 12;

export function renderReport(report: CheckReport): string {
  const { workloads, nodes, findings, setbacks } = report;
  const explained = setbacks.slice(0, MOST_EXPLAINED).map((setback) => setback.explain());
  const unexplained = setbacks.slice(MOST_EXPLAINED).flatMap(({ pods }) => pods);
  return paragraphs([
    workloadTable(workloads),
    workloads.length > 0 ? nodeTable(nodes) : [],
    findingLines(findings),
    ...explained.map((why, index) => setbackLines(setbacks[index], why)),
    unexplained.length === 0 ? [] : wrap(
      `Not explained here: ${listOf(unexplained.map(({ metadata }) => metadata.name), 3)}. ` +
        '"podlab why" explains any one, and -o json gives the reason for each.',
    ),
    ...adviceParagraphs(report.advise()),
    [...legendFor(explained), summary(report)],
  ]);
}

/** Notes, then warnings, then errors, so that the worst stands nearest the prompt. */
export function findingLines(findings: Finding[]): string[] {
  return (["note", "warning", "error"] as const).flatMap((severity) => {
    const all = findings.filter((finding) => finding.severity === severity).sort((a, b) =>
      compareText(a.file ?? "", b.file ?? "") || (a.line ?? 0) - (b.line ?? 0)
    );
    const hidden = all.length - MOST_FINDINGS[severity];
    return [
      ...all.slice(0, MOST_FINDINGS[severity]).flatMap((finding) => [
        // One line each, however long, so that grep and editors find the whole message.
        `${prefixOf(finding)}${finding.object && `${asTyped(finding.object)}: `}${finding.message}`,
        ...finding.hint ? wrap(finding.hint, "  hint: ") : [],
      ]),
      ...hidden > 0 ? [`and ${plural(hidden, `more ${severity}`)}; -o json lists them all`] : [],
    ];
  });
}

function prefixOf(finding: Finding): string {
  return [formatPosition(finding), finding.severity, ""].join(": ").replace(/^: /, "");
}

function setbackLines({ pods, findings, isInherited }: Setback, why: PodExplanation): string[] {
  const owners = listOf(findings.map(({ object }) => asTyped(object)), MOST_OWNERS_NAMED);
  const isShared = findings.length > 1;
  const subject = pods.length === 1
    ? `pod/${why.pod} is`
    : `${pods.length} pods${isShared ? "" : ` of ${owners}`} are`;
  return [
    `${prefixOf(findings[0])}${subject} ${why.phase}${isInherited ? ", as in the dump" : ""}`,
    ...isShared ? wrap(`Affected: ${owners}.`, "  ") : [],
    ...troubleLines(why),
  ];
}

function summary({ verdict, workloads, nodes, findings, setbacks }: CheckReport): string {
  const total = (key: "running" | "wanted"): number => workloads.reduce((sum, each) => sum + each[key], 0);
  const inPhase = (phase: string): number =>
    setbacks.flatMap(({ pods }) => pods).filter(({ status }) => (status?.phase ?? "Pending") === phase)
      .length;
  const ofSeverity = (wanted: string): number =>
    findings.filter(({ severity }) => severity === wanted).length;
  const counts = [
    `${inPhase("Pending")} Pending`,
    `${inPhase("Failed")} Failed`,
    `${setbacks.flatMap(({ pods, isInherited }) => isInherited ? pods : []).length} already down in the dump`,
    plural(ofSeverity("error"), "error"),
    plural(ofSeverity("warning"), "warning"),
  ].filter((count) => !count.startsWith("0 "));
  const placed = workloads.length === 0
    ? "no pods to place"
    : `${total("running")} of ${plural(total("wanted"), "pod")} running, in a cluster of ` +
      plural(nodes.length, "node");
  const word = { ok: "OK", blocked: "FAILED", badInput: "BAD INPUT" }[verdict];
  return `${word}: ${[placed, counts.join(", ")].filter(Boolean).join("; ")}.`;
}
