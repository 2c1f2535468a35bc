/** `podlab check`, as text. */
import type { Inquiry } from "../advice/what_if/seeds.ts";
import { caveatLines } from "./caveats.ts";
import { whatIfExcerpt, whatIfLines, whatIfSummary } from "./what_if.ts";
import type { CheckReport, Setback } from "../advice/check.ts";
import type { Finding } from "../advice/findings.ts";
import { nodeUsage } from "../advice/node_usage.ts";
import type { PodExplanation } from "../advice/why/pod.ts";
import { formatPosition } from "../base/errors.ts";
import { sum } from "../base/numbers.ts";
import { compareText, plural } from "../base/text.ts";
import { andMore, asTyped, type Excerpt, excerptLines, listOf, paragraphs, wrap } from "./prose.ts";
import { adviceParagraphs } from "./remedies.ts";
import { nodeRows, workloadExcerpt } from "./report_tables.ts";
import { ruleLines } from "./why/causes.ts";
import { legendFor, troubleLines } from "./why/why.ts";

const MOST_FINDINGS = { error: 100, warning: 20, note: 10 };
const MOST_EXPLAINED = 10;
const MOST_OWNERS_NAMED = 12;

export function renderReport(inquiry: Inquiry): string {
  const { report, whatIfs, caveats } = inquiry;
  const { world, workloads, findings, setbacks } = report;
  const { shown: explained, rest } = explainSetbacks(setbacks);
  const asked = whatIfExcerpt(whatIfs);
  return paragraphs([
    excerptLines(workloadExcerpt(workloads)),
    workloads.length > 0 ? excerptLines({ shown: nodeRows(nodeUsage(world.store)), rest: [] }) : [],
    findingLines(findings),
    ...explained.map((why, index) => setbackLines(setbacks[index], why)),
    rest.flatMap((sentence) => wrap(sentence)),
    ...adviceParagraphs(report.advise()),
    ...whatIfs.length === 0
      ? []
      : [[...legendFor(explained), summary(report)], ...asked.shown.map(whatIfLines), asked.rest],
    [...whatIfs.length === 0 ? legendFor(explained) : [], ...caveatLines(caveats), lastLine(inquiry)],
  ]);
}

/** The explanations stand in the order of the setbacks. */
export function explainSetbacks(setbacks: Setback[]): Excerpt<PodExplanation> {
  const unexplained = setbacks.slice(MOST_EXPLAINED).flatMap(({ pods }) => pods);
  return {
    shown: setbacks.slice(0, MOST_EXPLAINED).map((setback) => setback.explain()),
    rest: unexplained.length === 0 ? [] : [
      `Not explained here: ${listOf(unexplained.map(({ metadata }) => metadata.name), 3)}. ` +
      '"podlab why" explains any one, and -o json gives the reason for each.',
    ],
  };
}

export function findingExcerpt(findings: Finding[], severity: Finding["severity"]): Excerpt<Finding> {
  const all = findings.filter((finding) => finding.severity === severity).sort((a, b) =>
    compareText(a.file ?? "", b.file ?? "") || (a.line ?? 0) - (b.line ?? 0)
  );
  return {
    shown: all.slice(0, MOST_FINDINGS[severity]),
    rest: andMore(all.length - MOST_FINDINGS[severity], severity),
  };
}

/** Notes, then warnings, then errors, so that the worst stands nearest the prompt. */
export function findingLines(findings: Finding[]): string[] {
  return (["note", "warning", "error"] as const).flatMap((severity) => {
    const { shown, rest } = findingExcerpt(findings, severity);
    return [
      ...shown.flatMap((finding) => [
        // One line each, however long, so that grep and editors find the whole message.
        `${prefixOf(finding)}${finding.object && `${asTyped(finding.object)}: `}${finding.message}`,
        ...finding.hint ? wrap(finding.hint, "  hint: ") : [],
        ...ruleLines(finding.causes, "  "),
      ]),
      ...rest,
    ];
  });
}

function prefixOf(finding: Finding): string {
  return `${[formatPosition(finding), finding.severity].filter(Boolean).join(": ")}: `;
}

function setbackLines(setback: Setback, why: PodExplanation): string[] {
  return [prefixOf(setback.findings[0]) + setbackHeadline(setback, why), ...setbackDetail(setback, why)];
}

export function setbackHeadline({ pods, findings, isInherited }: Setback, why: PodExplanation): string {
  const subject = pods.length === 1
    ? `pod/${why.pod} is`
    : `${pods.length} pods${findings.length > 1 ? "" : ` of ${ownersIn(findings)}`} are`;
  return `${subject} ${why.phase}${isInherited ? ", as in the dump" : ""}`;
}

export function setbackDetail({ findings }: Setback, why: PodExplanation): string[] {
  return [...findings.length > 1 ? wrap(`Affected: ${ownersIn(findings)}.`, "  ") : [], ...troubleLines(why)];
}

function ownersIn(findings: Finding[]): string {
  return listOf(findings.map(({ object }) => asTyped(object)), MOST_OWNERS_NAMED);
}

/** The verdict on the whole. */
export function lastLine(inquiry: Inquiry): string {
  const { report, whatIfs, caveats: { assumed, notSimulated }, verdict, failsStrictly } = inquiry;
  const line = whatIfs.length > 0 ? whatIfSummary(inquiry) : summary({ ...report, verdict }, [
    [assumed.length, "assumed"],
    [notSimulated.length, "not simulated"],
  ]);
  return failsStrictly ? `${line} With --strict, any warning fails.` : line;
}

type Tally = [count: number, one: string, many?: string];

export function summary(
  { verdict, world, workloads, findings, setbacks }: CheckReport,
  more: Tally[] = [],
): string {
  const total = (key: "running" | "wanted"): number => sum(workloads, (each) => each[key]);
  const inPhase = (phase: string): number =>
    setbacks.flatMap(({ pods }) => pods).filter(({ status }) => (status?.phase ?? "Pending") === phase)
      .length;
  const ofSeverity = (wanted: string): number =>
    findings.filter(({ severity }) => severity === wanted).length;
  const tallies: Tally[] = [
    [inPhase("Pending"), "Pending"],
    [inPhase("Failed"), "Failed"],
    [sum(setbacks, ({ pods, isInherited }) => isInherited ? pods.length : 0), "already down in the dump"],
    [ofSeverity("error"), "error", "errors"],
    [ofSeverity("warning"), "warning", "warnings"],
    ...more,
  ];
  const counts = tallies.flatMap(([count, one, many = one]) => count > 0 ? [plural(count, one, many)] : []);
  const isIdle = total("wanted") + total("running") + ofSeverity("error") + setbacks.length === 0;
  const placed = isIdle
    ? "the input wants no pods"
    : workloads.length === 0
    ? "no pods to place"
    : `${total("running")} of ${plural(total("wanted"), "pod")} running, in a cluster of ` +
      plural(world.store.list("Node").length, "node");
  const word = { ok: "OK", blocked: "FAILED", badInput: "BAD INPUT" }[verdict];
  return `${word}: ${[placed, counts.join(", ")].filter(Boolean).join("; ")}.`;
}
