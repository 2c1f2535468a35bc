/** The Eviction API: a deletion that a PodDisruptionBudget may refuse. */
import { ApiError, unforeseen } from "../api/errors.ts";
import { withCondition } from "../api/metadata.ts";
import type { DeleteOptions } from "../api/request.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { Condition, KubeObject, Pod, PodDisruptionBudget } from "../api/types.ts";
import { equal } from "../base/records.ts";
import type { World } from "../world/world.ts";
import { judgeEviction } from "./budget_rules.ts";
import { budgetsOf, withAllowedCondition } from "./budgets.ts";
import { deleteObject, requirePreconditions } from "./deletion.ts";
import { storeUpdate } from "./updating.ts";

/** Throws an ApiError when refused. Only one whose reason is TooManyRequests is worth another try. */
export function evictPod(world: World, pod: Pod, options: DeleteOptions): void {
  const budgets = budgetsOf(world, pod);
  const verdict = judgeEviction(pod, budgets);
  if (verdict === "several budgets") {
    throw unforeseen(
      "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.",
    );
  }
  if (verdict === "over budget") {
    throw overBudget(budgets[0]);
  }
  requirePreconditions(kindOf(pod), pod, options);
  if (options.dryRun) return;
  if (verdict === "charged") charge(world, budgets[0]);
  const cause = { reason: "EvictionByEvictionAPI", message: "Eviction API: evicting" };
  const marked = setStatus(world, pod, disruptedStatus(pod, cause, world.now));
  deleteObject(world, kindOf(pod), marked, { ...options, preconditions: undefined });
}

function overBudget({ metadata, status }: PodDisruptionBudget): ApiError {
  const { desiredHealthy = 0, currentHealthy = 0 } = status ?? {};
  const message =
    `The disruption budget ${metadata.name} needs ${desiredHealthy} healthy pods and has ${currentHealthy} currently`;
  const refusal = "Cannot evict pod as it would violate the pod's disruption budget.";
  return new ApiError("TooManyRequests", refusal, [], undefined, {
    cause: { reason: "DisruptionBudget", message },
  });
}

/** The next eviction must not spend the same allowance, though the controller has yet to count again. */
function charge(world: World, budget: PodDisruptionBudget): void {
  const status = { ...budget.status, disruptionsAllowed: budget.status!.disruptionsAllowed! - 1 };
  setStatus(world, budget, withAllowedCondition(status, world.now));
}

function setStatus(world: World, old: KubeObject, status: KubeObject["status"]): KubeObject {
  if (equal(status, old.status)) return old;
  return storeUpdate(world, kindOf(old), old, { ...old, metadata: { ...old.metadata }, status });
}

export type Disruption = Pick<Condition, "reason" | "message" | "observedGeneration">;

/** The status that says, in its DisruptionTarget condition, why the pod is about to be deleted. */
export function disruptedStatus({ status }: Pod, cause: Disruption, now: number): Pod["status"] {
  const target = { type: "DisruptionTarget", status: "True", ...cause, lastProbeTime: null };
  return { ...status, conditions: withCondition(status?.conditions, target, now) };
}
