/** The dry run of preemption: which lower-priority pods would have to go, and on which node. */
import { isEmptySelector, matchesSelector } from "../api/matching/selectors.ts";
import { byKey, conditionOf, isTerminating } from "../api/metadata.ts";
import { priorityOf } from "../api/pods.ts";
import type { Pod, PodDisruptionBudget } from "../api/types.ts";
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

const NEVER_PREEMPTS = "not eligible due to preemptionPolicy=Never.";
const NOT_HELPFUL = ["Preemption is not helpful for scheduling"];
const NO_VICTIMS = ["No preemption victims found for incoming pod"];

/** Why the pod may not preempt at all, in Kubernetes' words. `objections` are by node index. */
export function whyIneligible({ pod, snapshot }: Cycle, objections: Objection[]): string | undefined {
  if (pod.spec.preemptionPolicy === "Never") return NEVER_PREEMPTS;
  const node = snapshot.node(pod.status?.nominatedNodeName);
  const isStillClearing = node && evictionMayHelp(objections[node.index]) &&
    node.pods.some((other) => priorityOf(other) < priorityOf(pod) && isBeingPreempted(other));
  return isStillClearing ? "not eligible due to a terminating pod on the nominated node." : undefined;
}

function isBeingPreempted(pod: Pod): boolean {
  const condition = conditionOf(pod, "DisruptionTarget");
  return isTerminating(pod) && condition?.status === "True" && condition.reason === PREEMPTION_REASON;
}

function evictionMayHelp(objection: Objection): boolean {
  return reportedFailures(objection).every((failure) => failure.evictionMayHelp);
}

/** The node that is cheapest to clear, if any can be, and the reasons of each that cannot. */
export function dryRun(
  cycle: Cycle,
  objections: Objection[],
  lot: number,
): { best?: Candidate; reasons: string[][] } {
  const budgets = cycle.snapshot.objects.list("PodDisruptionBudget");
  const reasons: string[][] = [];
  let best: { candidate: Candidate; cost: number[] } | undefined;
  for (const node of cycle.snapshot.nodes) {
    const result = evictionMayHelp(objections[node.index]) ? tryClearing(cycle, node, budgets) : NOT_HELPFUL;
    if (Array.isArray(result)) {
      reasons.push(result);
      continue;
    }
    const cost = costOf(result, lot);
    if (best === undefined || isLess(cost, best.cost)) best = { candidate: result, cost };
  }
  return { best: best?.candidate, reasons };
}

/** Takes away every pod of lower priority, then puts back as many as still leave room. */
function tryClearing(cycle: Cycle, node: NodeInfo, budgets: PodDisruptionBudget[]): Candidate | string[] {
  const priority = priorityOf(cycle.pod);
  if (node.priorityFloor >= priority) return NO_VICTIMS;
  const lower = node.pods.filter((pod) => priorityOf(pod) < priority).sort(byImportance);
  if (lower.length === 0) return NO_VICTIMS;
  for (const pod of lower) cycle.supposeRemoved(pod, node);
  const objection = cycle.firstObjection(node);
  if (objection) {
    for (const pod of lower) cycle.supposeAdded(pod, node);
    return reportedFailures(objection).map(({ reason }) => reason);
  }
  const guarded = overBudget(lower, budgets);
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
function startOf(pod: Pod): number {
  return pod.status?.startTime ? timeOf(pod.status.startTime) : Number.MAX_SAFE_INTEGER;
}

function byImportance(a: Pod, b: Pod): number {
  return priorityOf(b) - priorityOf(a) || startOf(a) - startOf(b) || byKey(a, b);
}

/** The pods that, were all evicted in this order, would go beyond what some budget allows. */
function overBudget(pods: Pod[], budgets: PodDisruptionBudget[]): Set<Pod> {
  const beyond = new Set(
    budgets.flatMap((budget) =>
      pods.filter((pod) => countsAgainst(budget, pod)).slice(budget.status?.disruptionsAllowed ?? 0)
    ),
  );
  return new Set(pods.filter((pod) => beyond.has(pod)));
}

function countsAgainst({ metadata, spec, status }: PodDisruptionBudget, pod: Pod): boolean {
  const { namespace, name, labels } = pod.metadata;
  return metadata.namespace === namespace && labels !== undefined &&
    matchesSelector(spec?.selector, labels) &&
    !isEmptySelector(spec!.selector!) && own(status?.disruptedPods, name) === undefined;
}

/** Lifts every priority above zero, so that one more victim never makes a sum smaller. */
const PRIORITY_OFFSET = 2 ** 31;

/** What makes one candidate worse than another, the weightiest first. */
function costOf({ node, victims, violations }: Candidate, lot: number): number[] {
  return [
    violations,
    priorityOf(victims[0]),
    victims.reduce((sum, pod) => sum + priorityOf(pod) + PRIORITY_OFFSET, 0),
    victims.length,
    -startOf(victims[0]),
    -luckOf(node, lot),
    -node.index,
  ];
}

function isLess(a: number[], b: number[]): boolean {
  const first = a.findIndex((value, i) => value !== b[i]);
  return a[first] < b[first];
}
