/** A check or a diff, reduced to what every format for CI shows. */
import { roomIn } from "../../advice/diff/changes.ts";
import type { Diff } from "../../advice/diff/diff.ts";
import { isFault, type Listed, listFindings, subjectKey, writtenLabel } from "../../advice/listing.ts";
import { flagOf } from "../../advice/what_if/question.ts";
import type { Inquiry } from "../../advice/what_if/seeds.ts";
import { InputError, type PodlabError } from "../../base/errors.ts";
import { escapeControls, plural } from "../../base/text.ts";
import { describeRoom, diffSummary, diffTables, type Table, withTrend } from "../diff.ts";
import { nameOf } from "../prose.ts";
import { summary } from "../report.ts";
import { outcome } from "../what_if.ts";

/** `fails` is whether it is a cause of the exit code. */
export type Entry = Listed & { fails: boolean; baseline?: "new" | "updated" };

export interface Digest {
  command: string;
  verdict: Inquiry["verdict"];
  /** The verdict in words. It holds none of the input's text, so no format need escape it. */
  headline: string;
  /** The worst first. For a diff, only what is new or worse. */
  entries: Entry[];
  fixed: Listed[];
  /** The names of the workloads and what-ifs in which nothing fails. */
  passed: string[];
  tables: Table[];
}

export function checkDigest(inquiry: Inquiry, strict: boolean): Digest {
  const { report, whatIfs, caveats, verdict, failsStrictly } = inquiry;
  const entries = entriesOf(listFindings(inquiry), strict);
  const failing = new Set(entries.filter(({ fails }) => fails).map(subjectKey));
  const workloads = report.workloads.map(({ object }) => ({
    object: writtenLabel(object),
    namespace: object.metadata.namespace,
  }));
  const passing = whatIfs.filter(({ verdict }) => verdict === "ok");
  const sentences = [
    summary({ ...report, verdict }, [
      [caveats.assumed.length, "assumed"],
      [caveats.notSimulated.length, "not simulated"],
    ]),
    whatIfs.length > 0 && `${passing.length} of ${plural(whatIfs.length, "what-if")} passed.`,
    failsStrictly && "With --strict, any warning fails.",
  ];
  return {
    command: "check",
    verdict,
    headline: sentences.filter(Boolean).join(" "),
    entries,
    fixed: [],
    passed: [
      ...workloads.filter((each) => !failing.has(subjectKey(each))).map(nameOf),
      ...passing.map(({ question }) => flagOf(question)),
    ],
    tables: [{
      noun: "resource",
      headings: ["RESOURCE", "REQUESTED"],
      rows: [...roomIn(inquiry)].filter(([, { requested }]) => requested > 0)
        .map(([resource, room]) => [resource, describeRoom(resource, room)]),
    }, {
      noun: "what-if",
      headings: ["WHAT-IF", "OUTCOME"],
      rows: whatIfs.map((whatIf) => [flagOf(whatIf.question), outcome(whatIf)]),
    }],
  };
}

export function diffDigest(diff: Diff, strict: boolean): Digest {
  const added = diff.new.map((each) => ({
    ...withTrend(each),
    baseline: each.count ? "updated" as const : "new" as const,
  }));
  return {
    command: "diff",
    verdict: diff.verdict,
    headline: [diffSummary(diff), ...diff.remarks].join(" "),
    entries: entriesOf([...diff.errors, ...added, ...diff.settings], strict),
    fixed: diff.fixed.map(withTrend),
    passed: [],
    tables: diffTables(diff),
  };
}

/** For a command that ended before it had a report. */
export function errorDigest(command: string, error: PodlabError): Digest {
  const [verdict, headline] = ["badInput", "BAD INPUT: nothing was checked."] as const;
  const entries = entriesOf([asFinding(error)], false);
  return { command, verdict, headline, entries, fixed: [], passed: [], tables: [] };
}

export function asFinding(error: PodlabError): Listed {
  const { detail, file, line } = error instanceof InputError ? error : new InputError(error.message);
  return { severity: "error", object: "", rule: "unreadable", message: detail, file, line };
}

const RANKS = { error: 0, warning: 1, note: 2 };

function entriesOf(findings: Listed[], strict: boolean): Entry[] {
  return findings.map((finding) => ({ ...finding, fails: isFault(finding, strict) }))
    .sort((a, b) => RANKS[a.severity] - RANKS[b.severity]);
}

/** A warning that fails under `--strict` is shown as an error. */
export function levelOf({ fails, severity }: Entry): Listed["severity"] {
  return fails ? "error" : severity;
}

/** All that a finding says, less its position. */
export function fullText(finding: Listed): string {
  const { message, hint, causes = [] } = finding;
  const headline = [nameOf(finding), message].filter(Boolean).join(": ");
  return [headline, ...hint ? [`hint: ${hint}`] : [], ...causes.map(({ text }) => `rule: ${text}`)].join(
    "\n",
  );
}

/** Spells out control characters, and replaces what UTF-8 cannot hold. */
export function printable(text: string): string {
  return escapeControls(text).replace(/\p{Surrogate}/gu, "\ufffd");
}
