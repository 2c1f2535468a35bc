/** The Eviction API: a deletion that a PodDisruptionBudget may refuse. */
import { ApiError } from "../api/errors.ts";
import { withCondition } from "../api/metadata.ts";
import type { Condition, Pod, PodDisruptionBudget } from "../api/types.ts";
import type { World } from "../world/world.ts";
import { getObject, remove, updateStatus } from "./api_server.ts";
import { judgeEviction } from "./budget_rules.ts";
import { budgetsOf, withAllowedCondition } from "./budgets.ts";
import type { DeleteOptions } from "./deletion.ts";

export type EvictOptions = Pick<DeleteOptions, "gracePeriod" | "dryRun">;

/** Throws an ApiError when refused. Only one whose reason is TooManyRequests is worth another try. */
export function evict(world: World, { metadata }: Pod, options: EvictOptions = {}): void {
  const pod = getObject(world, "Pod", metadata.namespace, metadata.name);
  const budgets = budgetsOf(world, pod);
  const verdict = judgeEviction(pod, budgets);
  if (verdict === "several budgets") {
    throw new ApiError(
      "InternalError",
      "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.",
    );
  }
  if (verdict === "over budget") {
    throw new ApiError(
      "TooManyRequests",
      "Cannot evict pod as it would violate the pod's disruption budget.",
    );
  }
  if (options.dryRun) return;
  if (verdict === "charged") charge(world, budgets[0]);
  disrupt(world, pod, { reason: "EvictionByEvictionAPI", message: "Eviction API: evicting" }, options);
}

/** The next eviction must not spend the same allowance, though the controller has yet to count again. */
function charge(world: World, budget: PodDisruptionBudget): void {
  const status = { ...budget.status, disruptionsAllowed: budget.status!.disruptionsAllowed! - 1 };
  updateStatus(world, budget, withAllowedCondition(status, world.now));
}

/** Deletes a pod, having said why in its DisruptionTarget condition. No budget is asked. */
export function disrupt(
  world: World,
  pod: Pod,
  cause: Pick<Condition, "reason" | "message" | "observedGeneration">,
  options?: DeleteOptions,
): void {
  const target = { type: "DisruptionTarget", status: "True", ...cause, lastProbeTime: null };
  const conditions = withCondition(pod.status?.conditions, target, world.now);
  remove(world, updateStatus(world, pod, { ...pod.status, conditions }), options);
}
