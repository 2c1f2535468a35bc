/** Which PodDisruptionBudgets cover which pods, and how many pods each expects. */
import { inGroup } from "../api/errors.ts";
import { byKey, controllerOf, withCondition } from "../api/metadata.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { Condition, KubeObject, Pod, PodDisruptionBudget } from "../api/types.ts";
import { isRecord } from "../base/records.ts";
import { budgetsOver } from "../world/lookups.ts";
import { ownerOf } from "../world/workloads.ts";
import type { World } from "../world/world.ts";

/** The budgets that select a pod, sorted by name. */
export function budgetsOf(world: World, pod: Pod): PodDisruptionBudget[] {
  return budgetsOver(world, pod).sort(byKey);
}

/** How many replicas the workload behind a pod wants. */
export interface Scale {
  /** That workload's UID. Without it, there is an `error`. */
  owner?: string;
  replicas: number;
  error?: string;
  /** The UIDs of the objects that the answer rests on, whether or not they exist. */
  sources: string[];
}

/** For a pod that has a controller. A Deployment speaks for all of its ReplicaSets. */
export function scaleBehind(world: World, pod: Pod): Scale {
  const reference = controllerOf(pod)!;
  const controller = ownerOf(world, pod);
  const above = controller?.kind === "ReplicaSet" ? controllerOf(controller) : undefined;
  const isDeployed = above?.kind === "Deployment";
  const owner = isDeployed ? ownerOf(world, controller!) ?? controller : controller;
  const sources = isDeployed ? [reference.uid, above.uid] : [reference.uid];
  const replicas = owner && replicasOf(owner);
  if (replicas !== undefined) return { owner: owner!.metadata.uid, replicas, sources };
  const { plural, group } = kindOf(reference);
  const error = owner
    ? `${inGroup(plural, group)} does not implement the scale subresource`
    : `found no controllers for pod "${pod.metadata.name}"`;
  return { replicas: 0, error, sources };
}

/** A custom resource with `spec.replicas` is taken to offer it as its scale. */
function replicasOf({ spec }: KubeObject): number | undefined {
  return isRecord(spec) && typeof spec.replicas === "number" ? spec.replicas : undefined;
}

/** The status with its DisruptionAllowed condition up to date. `error` is why the pods could not be counted. */
export function withAllowedCondition(
  status: NonNullable<PodDisruptionBudget["status"]>,
  now: number,
  error?: string,
): PodDisruptionBudget["status"] {
  const { disruptionsAllowed, observedGeneration } = status;
  const condition: Condition = {
    type: "DisruptionAllowed",
    status: disruptionsAllowed ? "True" : "False",
    reason: error ? "SyncFailed" : disruptionsAllowed ? "SufficientPods" : "InsufficientPods",
    message: error ?? "",
    ...observedGeneration && { observedGeneration },
  };
  return { ...status, conditions: withCondition(status.conditions, condition, now) };
}
