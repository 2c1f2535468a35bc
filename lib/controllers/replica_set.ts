/** Keeps a ReplicaSet, or a ReplicationController, at its number of pods. */
import type { ApiError } from "../api/errors.ts";
import { hasLabels, matchesSelector } from "../api/matching/selectors.ts";
import { byLabels, conditionOf, isTerminating, splitKey, withCondition } from "../api/metadata.ts";
import { isActive, isReady } from "../api/pods.ts";
import type { Condition, Pod, ReplicaSet, ReplicationController } from "../api/types.ts";
import { selectorOf } from "../api/workloads.ts";
import { updateStatus } from "../apiserver/calls.ts";
import { ownerOf, podsBelow } from "../world/workloads.ts";
import type { Controller, World } from "../world/world.ts";
import { headcountOf } from "./shared/headcounts.ts";
import { claim, hasOrphanFor, watchOwned, watchSpec } from "./shared/ownership.ts";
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
      const { counts, refusal } = syncByCounts(world, set) ?? syncByPods(world, set);
      retryIfFailed(world, kind, key, refusal !== undefined);
      const status: NonNullable<ReplicaSet["status"]> = nonZero(counts);
      status.replicas = counts.replicas;
      status.observedGeneration = set.metadata.generation;
      if (refusal) status.conditions = failureConditions(set, refusal, world.now);
      updateStatus(world, set, status);
    },
  };
}

/** The counts are of the pods that the sync found, and leave out what it then did. */
interface Sync {
  counts: Record<"replicas" | "fullyLabeledReplicas" | "readyReplicas" | "availableReplicas", number>;
  refusal?: ApiError;
}

/** Undefined if some pod needs a look: to be adopted, released, waited for, cleared away or given up. */
function syncByCounts(world: World, set: Replicated): Sync | undefined {
  const { all, active, ready, failed, labels, unlike } = headcountOf(world, set);
  const { replicas = 1, minReadySeconds, template } = set.spec;
  if (unlike + failed > 0 || active > replicas || minReadySeconds || isTerminating(set)) return undefined;
  if ((all > 0 && !matchesSelector(selectorOf(set), labels)) || hasOrphanFor(world, set, () => true)) {
    return undefined;
  }
  const fullyLabeledReplicas = hasLabels(template.metadata?.labels, labels) ? active : 0;
  return {
    counts: { replicas: active, fullyLabeledReplicas, readyReplicas: ready, availableReplicas: ready },
    refusal: active < replicas ? createPods(world, set, template, replicas - active) : undefined,
  };
}

function syncByPods(world: World, set: Replicated): Sync {
  const pods = claim(world, set, "Pod");
  const active = pods.filter(isActive);
  const refusal = isTerminating(set) ? undefined : scale(world, set, pods, active);
  const labels = set.spec.template.metadata?.labels;
  const counts = {
    replicas: active.length,
    fullyLabeledReplicas: active.filter(byLabels((own) => hasLabels(labels, own))).length,
    readyReplicas: active.filter(isReady).length,
    availableReplicas: availablePods(world, set, active, set.spec.minReadySeconds).length,
  };
  return { counts, refusal };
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

/** The first refusal of a series stands until one attempt succeeds. */
function failureConditions(set: Replicated, { message }: ApiError, now: number): Condition[] {
  const standing = conditionOf(set, "ReplicaFailure");
  return standing
    ? [standing]
    : withCondition([], { type: "ReplicaFailure", status: "True", reason: "FailedCreate", message }, now);
}
