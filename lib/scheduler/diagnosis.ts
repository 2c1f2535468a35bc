/** What the scheduler makes of a pod that fits nowhere: the FailedScheduling text, and what to do next. */
import type { ResourceClaim } from "../api/types.ts";
import { type Cycle, type Objection, reportedFailures } from "./cycle.ts";
import { NOTHING_TO_DEALLOCATE } from "./plugins/dynamic_resources.ts";
import { type Candidate, dryRun, NEVER_PREEMPTS, NOT_HELPFUL, whyIneligible } from "./preemption.ts";

export interface Diagnosis {
  message: string;
  /** The names of the plugins that rejected a node. They know which changes are worth another try. */
  plugins: string[];
  preemption?: Candidate;
  /** Set when the filters left no node. */
  shortage?: Shortage;
  /** Set when preemption was tried and cannot help, so a node that was nominated is given up. */
  hopeless?: true;
  /** Set when nodes fit, but the scheduler failed to choose among them. */
  isError?: true;
  /** Set when the pod is kept out of the queue. The message is then Podlab's, since Kubernetes shows none. */
  isGated?: true;
  /** A claim that is to give up its devices. */
  deallocate?: ResourceClaim;
}

/** Why the filters left no node. */
export interface Shortage {
  /** The message without what it says of preemption. */
  summary: string;
  /** A reason that was found before any node was asked has no count. */
  reasons: { reason: string; nodes?: number }[];
}

/** Only for a pod that got no node. */
export function diagnose(cycle: Cycle, lot: number): Diagnosis {
  const { nodes } = cycle.snapshot;
  const stop = cycle.isGated ? cycle.refusal : cycle.filterError;
  if (stop) {
    const how = cycle.isGated ? { isGated: true } as const : { isError: true } as const;
    return { message: stop.failures[0].reason, plugins: [stop.plugin.name], ...how };
  }
  if (nodes.length === 0) return { message: "no nodes available to schedule pods", plugins: [] };
  if (cycle.refusal) {
    const { plugin, failures: [{ reason }] } = cycle.refusal;
    // The stray "not found" is Kubernetes' own: a later plugin misses the state that it never got to set up.
    const summary = `0/${nodes.length} nodes are available: ${reason}.${
      plugin.postFilter ? "" : " not found"
    }`;
    const verdict = cycle.pod.spec.preemptionPolicy === "Never"
      ? NEVER_PREEMPTS
      : summarize([{ reason: NOT_HELPFUL[0], nodes: nodes.length }], nodes.length);
    const message = plugin.postFilter
      ? `${summary} ${NOTHING_TO_DEALLOCATE}, preemption: ${verdict}`
      : summary;
    return { message, plugins: [plugin.name], shortage: { summary, reasons: [{ reason }] } };
  }

  if (cycle.scoringError && nodes.some((node) => cycle.firstObjection(node) === undefined)) {
    return { message: cycle.scoringError, plugins: [], isError: true };
  }

  const objections = cycle.objectionsToCount() as Objection[];
  const plugins: string[] = [];
  const counts: Counts = [];
  for (const objection of objections) {
    if (!plugins.includes(objection.plugin.name)) plugins.push(objection.plugin.name);
    for (const { reason } of reportedFailures(objection)) count(counts, reason);
  }
  const summary = summarize(counts, nodes.length);
  const shortage = { summary, reasons: counts };
  const postFilter = cycle.filters.find(({ plugin }) => plugin.postFilter)?.plugin.postFilter;
  const { message: said = NOTHING_TO_DEALLOCATE, deallocate } =
    postFilter?.(cycle.context, (node) => objections[node.index].failures[0].reason) ?? {};
  const found = { plugins, shortage, deallocate };
  const withVerdict = (verdict: string): string => `${summary} ${said}, preemption: ${verdict}`;

  const ineligible = whyIneligible(cycle, objections);
  if (ineligible) return { message: withVerdict(ineligible), ...found };
  const { best, reasons: verdicts } = dryRun(cycle, objections, lot);
  if (best) return { message: summary, ...found, preemption: best };
  const verdictCounts: Counts = [];
  for (const reasons of verdicts) for (const reason of reasons) count(verdictCounts, reason);
  return { message: withVerdict(summarize(verdictCounts, nodes.length)), ...found, hopeless: true };
}

/** How many nodes give each reason. There are few reasons, so a list is quicker than a Map. */
type Counts = { reason: string; nodes: number }[];

function count(counts: Counts, reason: string): void {
  for (const each of counts) if (each.reason === reason) return void each.nodes++;
  counts.push({ reason, nodes: 1 });
}

/** The entries sort as text, so "10 a" comes before "2 b". */
function summarize(counts: Counts, total: number): string {
  const entries = counts.map(({ reason, nodes }) => `${nodes} ${reason}`).sort();
  return `0/${total} nodes are available: ${entries.join(", ")}.`;
}
