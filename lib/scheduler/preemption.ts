/** The dry run of preemption: which lower-priority pods would have to go, and on which node. */
import { isEmptySelector, matchesSelector } from "../api/matching/selectors.ts";
import { byKey, conditionOf, isTerminating } from "../api/metadata.ts";
import { priorityOf } from "../api/pods.ts";
import type { Pod, PodDisruptionBudget } from "../api/types.ts";
import { addCount } from "../base/numbers.ts";
import { own } from "../base/records.ts";
import { timeOf } from "../base/time.ts";
import { type Cycle, type Objection, reportedFailures } from "./cycle.ts";
import type { NodeInfo } from "./node_info.ts";
import { luckOf } from "./scoring.ts";

export const PREEMPTION_REASON = "PreemptionByScheduler";

export interface Candidate {
  node: NodeInfo;
  /** The most important first. */
  victims: Pod[];
  /** How many of them a PodDisruptionBudget would have kept. */
  violations: number;
}

/** The node that is cheapest to clear, or if none can be, the reasons of each. */
export type DryRun = { best: Candidate; reasons?: undefined } | { best?: undefined; reasons: string[][] };

const NEVER_PREEMPTS = "not eligible due to preemptionPolicy=Never.";
export const NOT_HELPFUL = ["Preemption is not helpful for scheduling"];
export const NO_VICTIMS = ["No preemption victims found for incoming pod"];

/** Why the pod may not preempt at all, in Kubernetes' words. */
export function whyIneligible(cycle: Cycle): string | undefined {
  const { pod, snapshot } = cycle;
  if (pod.spec.preemptionPolicy === "Never") return NEVER_PREEMPTS;
  const node = snapshot.node(pod.status?.nominatedNodeName);
  const isStillClearing = node && evictionMayHelp(cycle.firstObjection(node)!) &&
    node.pods.some((other) => priorityOf(other) < priorityOf(pod) && isBeingPreempted(other));
  return isStillClearing ? "not eligible due to a terminating pod on the nominated node." : undefined;
}

function isBeingPreempted(pod: Pod): boolean {
  const condition = conditionOf(pod, "DisruptionTarget");
  return isTerminating(pod) && condition?.status === "True" && condition.reason === PREEMPTION_REASON;
}

export function evictionMayHelp(objection: Objection): boolean {
  return reportedFailures(objection).every((failure) => failure.evictionMayHelp);
}

/** Done plainly: every node is tried. `objections` are by node index. */
export function dryRun(cycle: Cycle, objections: Objection[], lot: number): DryRun {
  const { nodes, objects } = cycle.snapshot;
  const budgets = objects.list("PodDisruptionBudget");
  const priority = priorityOf(cycle.pod);
  const reasons: string[][] = [];
  let best: { candidate: Candidate; cost: number[] } | undefined;
  for (const node of nodes) {
    const result = evictionMayHelp(objections[node.index])
      ? tryClearing(cycle, node, lowerThan(priority, node), (pods) => overBudget(pods, () => budgets))
      : NOT_HELPFUL;
    if (Array.isArray(result)) {
      reasons.push(result);
      continue;
    }
    const cost = costOf(result, lot);
    if (best === undefined || isLess(cost, best.cost)) best = { candidate: result, cost };
  }
  return best ? { best: best.candidate } : { reasons };
}

/** The node's pods that a pod of this priority may preempt, the most important first. */
export function lowerThan(priority: number, node: NodeInfo): Pod[] {
  if (node.priorityFloor >= priority) return [];
  return node.pods.filter((pod) => priorityOf(pod) < priority).sort(byImportance);
}

/** Takes away every pod of lower priority, then puts back as many as still leave room. */
export function tryClearing(
  cycle: Cycle,
  node: NodeInfo,
  lower: Pod[],
  guardedAmong: (pods: Pod[]) => Set<Pod>,
): Candidate | string[] {
  if (lower.length === 0) return NO_VICTIMS;
  for (const pod of lower) cycle.supposeRemoved(pod, node);
  const objection = cycle.firstObjection(node);
  if (objection) {
    for (const pod of lower) cycle.supposeAdded(pod, node);
    return reportedFailures(objection).map(({ reason }) => reason);
  }
  const guarded = guardedAmong(lower);
  const victims: Pod[] = [];
  for (const pod of new Set([...guarded, ...lower])) {
    cycle.supposeAdded(pod, node);
    if (cycle.firstObjection(node) === undefined) continue;
    cycle.supposeRemoved(pod, node);
    victims.push(pod);
  }
  for (const pod of victims) cycle.supposeAdded(pod, node);
  return {
    node,
    victims: victims.sort(byImportance),
    violations: victims.filter((pod) => guarded.has(pod)).length,
  };
}

/** A pod that has not started counts as starting last of all. */
export function startOf(pod: Pod): number {
  return pod.status?.startTime ? timeOf(pod.status.startTime) : Number.MAX_SAFE_INTEGER;
}

function byImportance(a: Pod, b: Pod): number {
  return priorityOf(b) - priorityOf(a) || startOf(a) - startOf(b) || byKey(a, b);
}

/**
 * The pods that, were all evicted in this order, would go beyond what some budget allows.
 * `budgetsNear` gives every budget that selects a pod, and perhaps others.
 */
export function overBudget(pods: Pod[], budgetsNear: (pod: Pod) => PodDisruptionBudget[]): Set<Pod> {
  const spent = new Map<PodDisruptionBudget, number>();
  const beyond = new Set<Pod>();
  for (const pod of pods) {
    for (const budget of budgetsNear(pod)) {
      if (!countsAgainst(budget, pod)) continue;
      addCount(spent, budget);
      if (spent.get(budget)! > (budget.status?.disruptionsAllowed ?? 0)) beyond.add(pod);
    }
  }
  return beyond;
}

function countsAgainst({ metadata, spec, status }: PodDisruptionBudget, pod: Pod): boolean {
  const { namespace, name, labels } = pod.metadata;
  return metadata.namespace === namespace && labels !== undefined &&
    matchesSelector(spec?.selector, labels) &&
    !isEmptySelector(spec!.selector!) && own(status?.disruptedPods, name) === undefined;
}

/** Lifts every priority above zero, so that one more victim never makes a sum smaller. */
export const PRIORITY_OFFSET = 2 ** 31;

export const COST_PARTS = 7;

/** What makes one candidate worse than another, the weightiest first. */
export function costOf({ node, victims, violations }: Candidate, lot: number): number[] {
  return [
    violations,
    priorityOf(victims[0]),
    victims.reduce((sum, pod) => sum + priorityOf(pod) + PRIORITY_OFFSET, 0),
    victims.length,
    -startOf(victims[0]),
    -luckOf(node.hash, lot),
    -node.index,
  ];
}

function isLess(a: number[], b: number[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i] < b[i];
  return false;
}
