/** One sync of an HPA, as a function: what it sees and remembers goes in, a decision with its reasons comes out. */
import type { HorizontalPodAutoscaler } from "../api/types.ts";
import { limit, type Limited, type Past, stabilize, type Stabilized } from "./behavior.ts";
import { type BrokenMetric, isBroken, type Observation, type Proposal, propose } from "./metrics.ts";

export type Decision =
  & { current: number; desired: number }
  & (
    /** A target at zero replicas switches its HPA off. One that is out of range is brought in, unmeasured. */
    | { outcome: "disabled" | "above maximum" | "below minimum" }
    | { outcome: "ambiguous"; selector: string; autoscalers: string[] }
    | { outcome: "metrics failed"; metrics: (Proposal | BrokenMetric)[] }
    | Computed
  );

export interface Computed {
  outcome: "computed";
  metrics: (Proposal | BrokenMetric)[];
  /** The metric that asks for the most. */
  winner: Proposal;
  stabilized: Stabilized;
  limited: Limited;
}

/** The decisions that need no metric, if one applies. */
export function decideByRange(
  { minReplicas = 1, maxReplicas }: HorizontalPodAutoscaler["spec"],
  current: number,
): Decision | undefined {
  if (current === 0) return { outcome: "disabled", current, desired: 0 };
  if (current > maxReplicas) return { outcome: "above maximum", current, desired: maxReplicas };
  if (current < minReplicas) return { outcome: "below minimum", current, desired: minReplicas };
}

export function decideByMetrics(
  spec: HorizontalPodAutoscaler["spec"],
  seen: Observation,
  past: Past,
): Decision {
  const { replicas: current, now } = seen;
  const metrics = (spec.metrics ?? []).map((metric) => propose(metric, seen));
  let winner: Proposal | undefined;
  for (const each of metrics) {
    if (!isBroken(each) && (!winner?.replicas || each.replicas > winner.replicas)) winner = each;
  }
  // A broken metric might have asked for more, so the others may scale up but not down.
  if (!winner || (winner.replicas < current && metrics.some(isBroken))) {
    return { outcome: "metrics failed", current, desired: current, metrics };
  }
  const stabilized = stabilize(spec, current, winner.replicas, past, now);
  const limited = limit(spec, current, stabilized.replicas, past, now);
  return { outcome: "computed", current, desired: limited.replicas, metrics, winner, stabilized, limited };
}

/** The count that the metrics asked for, before any window or limit. */
export function recommendationOf(decision: Decision): number | undefined {
  return decision.outcome === "computed" ? decision.winner.replicas : undefined;
}
