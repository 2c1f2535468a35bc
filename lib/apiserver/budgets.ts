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

interface Scale {
  /** The sum of what the pods' controllers want. */
  replicas: number;
  /** The pods with no controller, which add nothing to it. */
  unmanaged: Pod[];
  /** Why the sum cannot be known. */
  error?: string;
}

export function scaleOf(world: World, pods: Pod[]): Scale {
  const scale: Scale = { replicas: 0, unmanaged: [] };
  const counted = new Set<KubeObject>();
  for (const pod of pods) {
    const reference = controllerOf(pod);
    if (reference === undefined) {
      scale.unmanaged.push(pod);
      continue;
    }
    const owner = scaledOwnerOf(world, pod);
    if (owner && counted.has(owner)) continue;
    const replicas = owner && replicasOf(owner);
    if (replicas === undefined) {
      const { plural, group } = kindOf(reference);
      const error = owner
        ? `${inGroup(plural, group)} does not implement the scale subresource`
        : `found no controllers for pod "${pod.metadata.name}"`;
      return { ...scale, error };
    }
    counted.add(owner!);
    scale.replicas += replicas;
  }
  return scale;
}

/** A Deployment speaks for all of its ReplicaSets. */
function scaledOwnerOf(world: World, pod: Pod): KubeObject | undefined {
  const owner = ownerOf(world, pod);
  const isDeployed = owner?.kind === "ReplicaSet" && controllerOf(owner)?.kind === "Deployment";
  return isDeployed ? ownerOf(world, owner) ?? owner : owner;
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
