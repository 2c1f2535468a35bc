/** `podlab diff`, as text. */
import type { Changed, Room, Running } from "../advice/diff/changes.ts";
import type { Diff } from "../advice/diff/diff.ts";
import { isCaveat } from "../advice/listing.ts";
import { formatAmount } from "../api/resources.ts";
import { formatPosition } from "../base/errors.ts";
import { plural } from "../base/text.ts";
import { andMore, excerptLines, nameOf, paragraphs, wrap } from "./prose.ts";
import { findingLines } from "./report.ts";

const MOST_ROWS = 40;
const MOST_FIXED = 20;

export interface Table {
  /** What one row is about, as in "workload". */
  noun: string;
  headings: string[];
  rows: string[][];
}

export function renderDiff(diff: Diff): string {
  const titled = (title: string, lines: string[]): string[] => lines.length > 0 ? [title, ...lines] : [];
  const [fixed, added] = [diff.fixed.map(withTrend), diff.new.map(withTrend)];
  const fixedLines = fixed.slice(0, MOST_FIXED).map((each) =>
    "  " + [formatPosition(each), each.severity, nameOf(each), each.message].filter(Boolean).join(": ")
  );
  return paragraphs([
    findingLines(diff.settings),
    ...diffTables(diff).map(({ noun, headings, rows }) =>
      excerptLines({
        shown: [headings, ...rows.slice(0, MOST_ROWS)],
        rest: andMore(rows.length - MOST_ROWS, noun),
      })
    ),
    titled("Fixed:", [...fixedLines, ...andMore(fixed.length - MOST_FIXED, "finding")]),
    titled("Newly assumed or not simulated:", findingLines(added.filter(isCaveat))),
    titled("New:", findingLines(added.filter((each) => !isCaveat(each)))),
    findingLines(diff.errors),
    [...diff.remarks.flatMap((remark) => wrap(remark)), diffSummary(diff)],
  ]);
}

/** Says so in the message when a fault has grown or shrunk. */
export function withTrend(finding: Changed): Changed {
  const { count, message } = finding;
  if (!count) return finding;
  const trend = count.after > count.before ? "worse" : "better";
  return { ...finding, message: `${trend}, from ${count.before} to ${count.after}: ${message}` };
}

export function diffTables({ workloads, qos, room, whatIf }: Diff): Table[] {
  const running = (side: Running | null): string => side ? `${side.running}/${side.wanted}` : "-";
  const lost = ({ before, after }: Diff["workloads"][number]): number =>
    (before?.running ?? 0) - (after?.running ?? 0);
  const passes = (verdict: string | null): string => verdict ? verdict === "ok" ? "passes" : "fails" : "-";
  return [{
    noun: "workload",
    headings: ["RUNNING PODS", "BEFORE", "AFTER", "CHANGE"],
    rows: workloads.toSorted((a, b) => lost(b) - lost(a))
      .map((each) => [nameOf(each), running(each.before), running(each.after), signed("pods", -lost(each))]),
  }, {
    noun: "resource",
    headings: ["REQUESTED", "BEFORE", "AFTER", "CHANGE"],
    rows: room.map(({ resource, before, after }) => [
      resource,
      describeRoom(resource, before),
      describeRoom(resource, after),
      signed(resource, after.requested - before.requested),
    ]),
  }, {
    noun: "workload",
    headings: ["QOS CLASS", "BEFORE", "AFTER"],
    rows: qos.map((each) => [nameOf(each), each.before, each.after]),
  }, {
    noun: "what-if",
    headings: ["WHAT-IF", "BEFORE", "AFTER"],
    rows: whatIf.map(({ flag, before, after }) => [flag, passes(before), passes(after)]),
  }];
}

export function describeRoom(resource: string, { requested, allocatable }: Room): string {
  const percent = allocatable > 0 ? Math.floor(100 * requested / allocatable) : 0;
  return `${formatAmount(resource, requested)} of ${formatAmount(resource, allocatable)} (${percent}%)`;
}

function signed(resource: string, amount: number): string {
  return amount === 0 ? "0" : (amount > 0 ? "+" : "-") + formatAmount(resource, Math.abs(amount));
}

/** It holds none of the input's text. */
export function diffSummary({ verdict, new: added, fixed, old }: Diff): string {
  if (verdict === "badInput") return "BAD INPUT: nothing was compared.";
  const tally = (...counts: [count: number, one: string, many?: string][]): string =>
    counts.filter(([count]) => count > 0).map((each) => plural(...each)).join(", ");
  const [errors, warnings] = ["error", "warning"].map((severity) =>
    added.filter((each) => each.severity === severity && !isCaveat(each)).length
  );
  const [assumed, notSimulated] = ["assumed", "not-simulated"].map((rule) =>
    added.filter((each) => each.rule === rule).length
  );
  const news = tally(
    [errors, "new error"],
    [warnings, "new warning"],
    [assumed, "newly assumed", "newly assumed"],
    [notSimulated, "newly not simulated", "newly not simulated"],
  );
  const left = tally(
    [old.errors, "error"],
    [old.warnings, "warning"],
    [old.assumed, "assumed", "assumed"],
    [old.notSimulated, "not simulated", "not simulated"],
  );
  const parts = [
    verdict === "ok" && "no new faults",
    news,
    fixed.length > 0 && `${fixed.length} fixed`,
    left && `still there: ${left}`,
  ];
  const strictly = verdict === "blocked" && errors === 0 ? " With --strict, any new warning fails." : "";
  return `${verdict === "ok" ? "OK" : "FAILED"}: ${parts.filter(Boolean).join("; ")}.${strictly}`;
}
