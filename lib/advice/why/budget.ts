/** Why a PodDisruptionBudget allows as many evictions as it does. */
import { formatSelector } from "../../api/matching/selectors.ts";
import { byKey, conditionOf, controllerOf, isTerminating } from "../../api/metadata.ts";
import { isFinished, isServing } from "../../api/pods.ts";
import type { IntOrString, Pod, PodDisruptionBudget } from "../../api/types.ts";
import { type Allowance, judgeEviction, needsScale, type Verdict } from "../../apiserver/budget_rules.ts";
import { budgetsOf } from "../../apiserver/budgets.ts";
import { podsMatching } from "../../world/lookups.ts";
import type { World } from "../../world/world.ts";

export interface BudgetExplanation extends Allowance {
  budget: string;
  namespace: string;
  /** Empty for one that selects every pod, and null for a budget that has none. */
  selector: string | null;
  minAvailable: IntOrString | null;
  maxUnavailable: IntOrString | null;
  /** Whether `expectedPods` is what the pods' controllers want, and not the number of pods. */
  expectsScale: boolean;
  /** Why the pods could not be counted. */
  error: string | null;
  /** The pods with no controller, where that keeps them out of `expectedPods`. */
  unmanaged: string[];
  pods: CoveredPod[];
}

export interface CoveredPod {
  name: string;
  node: string | null;
  /** "healthy", or what it is instead. */
  health: string;
  /** What an eviction of this pod alone would meet now. */
  eviction: Verdict;
  otherBudgets: string[];
}

export function whyBudget(world: World, budget: PodDisruptionBudget): BudgetExplanation {
  const { metadata: { name, namespace = "" }, spec = {}, status = {} } = budget;
  const { expectedPods = 0, desiredHealthy = 0, currentHealthy = 0, disruptionsAllowed = 0 } = status;
  const pods = podsMatching(world, namespace, spec.selector).sort(byKey);
  const expectsScale = needsScale(budget);
  return {
    budget: name,
    namespace,
    selector: spec.selector ? formatSelector(spec.selector) : null,
    minAvailable: spec.minAvailable ?? null,
    maxUnavailable: spec.maxUnavailable ?? null,
    expectsScale,
    expectedPods,
    desiredHealthy,
    currentHealthy,
    disruptionsAllowed,
    error: conditionOf(budget, "DisruptionAllowed")?.message || null,
    unmanaged: pods.filter((pod) => expectsScale && !controllerOf(pod)).map(({ metadata }) => metadata.name),
    pods: pods.map((pod) => {
      const budgets = budgetsOf(world, pod);
      return {
        name: pod.metadata.name,
        node: pod.spec.nodeName ?? null,
        health: healthOf(pod),
        eviction: judgeEviction(pod, budgets),
        otherBudgets: budgets.map(({ metadata }) => metadata.name).filter((other) => other !== name),
      };
    }),
  };
}

function healthOf(pod: Pod): string {
  if (isServing(pod)) return "healthy";
  if (isTerminating(pod)) return "Terminating";
  if (isFinished(pod)) return "finished";
  return pod.status?.phase === "Pending" ? "Pending" : "not Ready";
}
