/** What a PodDisruptionBudget allows, and which evictions it lets through. */
import { isActive, isReady, isServing } from "../api/pods.ts";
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

/** `scale` is the number of replicas that the controllers of `pods` want. */
export function allowanceOf(budget: PodDisruptionBudget, pods: Pod[], scale: number): Allowance {
  const { minAvailable, maxUnavailable } = budget.spec ?? {};
  const expectedPods = needsScale(budget) ? scale : minAvailable === undefined ? 0 : pods.length;
  // A percentage rounds up in both fields, so it favours safety in one and eviction in the other.
  const roundedUp = (amount?: IntOrString): number => scaled(amount, expectedPods, Math.ceil);
  const desiredHealthy = maxUnavailable === undefined
    ? roundedUp(minAvailable)
    : Math.max(0, expectedPods - roundedUp(maxUnavailable));
  const currentHealthy = pods.filter(isServing).length;
  const disruptionsAllowed = expectedPods > 0 ? Math.max(0, currentHealthy - desiredHealthy) : 0;
  return { expectedPods, desiredHealthy, currentHealthy, disruptionsAllowed };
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
