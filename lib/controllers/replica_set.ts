/** Keeps a ReplicaSet, or a ReplicationController, at its number of pods. */
import type { ApiError } from "../api/errors.ts";
import { hasLabels } from "../api/matching/selectors.ts";
import { byLabels, conditionOf, isTerminating, splitKey, withCondition } from "../api/metadata.ts";
import { isActive, isReady } from "../api/pods.ts";
import type { Condition, Pod, ReplicaSet, ReplicationController } from "../api/types.ts";
import { updateStatus } from "../apiserver/calls.ts";
import { ownerOf, podsBelow } from "../world/workloads.ts";
import type { Controller, World } from "../world/world.ts";
import { claim, watchOwned, watchSpec } from "./shared/ownership.ts";
import { availablePods, createPods, deletePod, isHeldByRejections, nonZero } from "./shared/pod_control.ts";
import { retryIfFailed } from "./shared/retries.ts";
import { firstToGo } from "./shared/scale_down_order.ts";

type Replicated = ReplicaSet | ReplicationController;

export const replicaSetController: Controller = controllerFor("ReplicaSet");
export const replicationController: Controller = controllerFor("ReplicationController");

function controllerFor(kind: "ReplicaSet" | "ReplicationController"): Controller {
  return {
    name: kind,
    watches: { [kind]: watchSpec(kind), Pod: watchOwned(kind) },
    reconcile(world, key) {
      const set = world.store.get(kind, ...splitKey(key));
      if (set === undefined) return retryIfFailed(world, kind, key, false);
      const pods = claim(world, set, "Pod");
      const active = pods.filter(isActive);
      const refusal = isTerminating(set) ? undefined : scale(world, set, pods, active);
      retryIfFailed(world, kind, key, refusal !== undefined);
      report(world, set, active, refusal);
    },
  };
}

function scale(world: World, set: Replicated, pods: Pod[], active: Pod[]): ApiError | undefined {
  const missing = (set.spec.replicas ?? 1) - active.length;
  if (missing > 0 && !isHeldByRejections(world, set, pods)) {
    return createPods(world, set, set.spec.template, missing);
  }
  if (missing >= 0) return;
  const deployment = ownerOf(world, set);
  const related = deployment ? podsBelow(world, deployment).filter(isActive) : [];
  for (const pod of firstToGo(active, -missing, related, world.now)) {
    deletePod(world, set, pod);
  }
}

function report(world: World, set: Replicated, active: Pod[], refusal: ApiError | undefined): void {
  const labels = set.spec.template.metadata?.labels;
  const ready = active.filter(isReady);
  const { minReadySeconds } = set.spec;
  const status: NonNullable<ReplicaSet["status"]> = nonZero({
    fullyLabeledReplicas: active.filter(byLabels((own) => hasLabels(labels, own))).length,
    readyReplicas: ready.length,
    availableReplicas: (minReadySeconds ? availablePods(world, set, ready, minReadySeconds) : ready).length,
  });
  status.replicas = active.length;
  status.observedGeneration = set.metadata.generation;
  if (refusal) status.conditions = failureConditions(set, refusal, world.now);
  updateStatus(world, set, status);
}

/** The first refusal of a series stands until one attempt succeeds. */
function failureConditions(set: Replicated, { message }: ApiError, now: number): Condition[] {
  const standing = conditionOf(set, "ReplicaFailure");
  return standing
    ? [standing]
    : withCondition([], { type: "ReplicaFailure", status: "True", reason: "FailedCreate", message }, now);
}
