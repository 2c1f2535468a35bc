/** What the scheduler makes of a pod that fits nowhere: the FailedScheduling text, and what to do next. */
import { type Cycle, reportedFailures } from "./cycle.ts";
import type { Plugin } from "./framework.ts";
import { type Candidate, dryRun, whyIneligible } from "./preemption.ts";

export interface Diagnosis {
  message: string;
  /** The plugins that rejected a node. They know which changes are worth another try. */
  plugins: Plugin[];
  preemption?: Candidate;
  /** Set when preemption was tried and cannot help, so a node that was nominated is given up. */
  hopeless?: true;
  /** Set when nodes fit, but the scheduler failed to choose among them. */
  isError?: true;
}

/** Only for a pod that got no node. */
export function diagnose(cycle: Cycle, lot: number): Diagnosis {
  const { nodes } = cycle.snapshot;
  if (nodes.length === 0) return { message: "no nodes available to schedule pods", plugins: [] };
  if (cycle.refusal) {
    const { plugin, failures: [{ reason }] } = cycle.refusal;
    // The stray "not found" is Kubernetes' own: a later plugin misses the state that it never got to set up.
    return { message: `0/${nodes.length} nodes are available: ${reason}. not found`, plugins: [plugin] };
  }

  if (cycle.scoringError && nodes.some((node) => cycle.firstObjection(node) === undefined)) {
    return { message: cycle.scoringError, plugins: [], isError: true };
  }

  const objections = nodes.map((node) => cycle.firstObjection(node)!);
  const plugins = [...new Set(objections.map(({ plugin }) => plugin))];
  const reasons = objections.map((objection) => reportedFailures(objection).map(({ reason }) => reason));
  const summary = summarize(reasons);
  const withVerdict = (verdict: string): string =>
    `${summary} no new claims to deallocate, preemption: ${verdict}`;

  const ineligible = whyIneligible(cycle, objections);
  if (ineligible) return { message: withVerdict(ineligible), plugins };
  const { best, reasons: verdicts } = dryRun(cycle, objections, lot);
  if (best) return { message: summary, plugins, preemption: best };
  return { message: withVerdict(summarize(verdicts)), plugins, hopeless: true };
}

/** Counts the nodes that give each reason. The entries sort as text, so "10 a" comes before "2 b". */
function summarize(reasonsByNode: string[][]): string {
  const counts = new Map<string, number>();
  for (const reasons of reasonsByNode) {
    for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  }
  const entries = [...counts].map(([reason, count]) => `${count} ${reason}`).sort();
  return `0/${reasonsByNode.length} nodes are available: ${entries.join(", ")}.`;
}
