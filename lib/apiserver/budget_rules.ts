/** What a PodDisruptionBudget allows, and which evictions it lets through. */
import { isActive, isReady } from "../api/pods.ts";
import type { IntOrString, Pod, PodDisruptionBudget } from "../api/types.ts";
import { scaled } from "../base/numbers.ts";

export interface Allowance {
  expectedPods: number;
  desiredHealthy: number;
  currentHealthy: number;
  disruptionsAllowed: number;
}

/** Only a whole-number `minAvailable` makes sense without knowing how many pods there should be. */
export function needsScale({ spec }: PodDisruptionBudget): boolean {
  return spec?.maxUnavailable !== undefined || typeof spec?.minAvailable === "string";
}

/** Of the pods that a budget selects. */
export interface Headcount {
  pods: number;
  healthy: number;
  /** The sum of what their controllers want. */
  replicas: number;
}

export function allowanceOf(budget: PodDisruptionBudget, { pods, healthy, replicas }: Headcount): Allowance {
  const { minAvailable, maxUnavailable } = budget.spec ?? {};
  const expectedPods = needsScale(budget) ? replicas : minAvailable === undefined ? 0 : pods;
  // A percentage rounds up in both fields, so it favours safety in one and eviction in the other.
  const roundedUp = (amount?: IntOrString): number => scaled(amount, expectedPods, Math.ceil);
  const desiredHealthy = maxUnavailable === undefined
    ? roundedUp(minAvailable)
    : Math.max(0, expectedPods - roundedUp(maxUnavailable));
  const disruptionsAllowed = expectedPods > 0 ? Math.max(0, healthy - desiredHealthy) : 0;
  return { expectedPods, desiredHealthy, currentHealthy: healthy, disruptionsAllowed };
}

/** "free" takes nothing from a budget, "charged" takes one disruption, and the others are refusals. */
export type Verdict = "free" | "charged" | "over budget" | "several budgets";

/** `budgets` are those that select the pod. */
export function judgeEviction(pod: Pod, budgets: PodDisruptionBudget[]): Verdict {
  if (!isActive(pod) || pod.status?.phase === "Pending" || budgets.length === 0) return "free";
  if (budgets.length > 1) return "several budgets";

  const [{ spec, status }] = budgets;
  const { currentHealthy = 0, desiredHealthy = 0, disruptionsAllowed = 0 } = status ?? {};
  if (!isReady(pod)) {
    const isMet = desiredHealthy > 0 && currentHealthy >= desiredHealthy;
    if (isMet || spec?.unhealthyPodEvictionPolicy === "AlwaysAllow") return "free";
  }
  return disruptionsAllowed > 0 ? "charged" : "over budget";
}
