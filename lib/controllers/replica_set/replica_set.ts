/** Keeps a ReplicaSet, or a ReplicationController, at its number of pods. */
import type { ApiError } from "../../api/errors.ts";
import { conditionOf, isTerminating, splitKey, withCondition } from "../../api/metadata.ts";
import type { Condition, ReplicaSet } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import type { Controller, World } from "../../world/world.ts";
import { watchOwned, watchSpec } from "../shared/ownership.ts";
import { createPods, deletePod, isHeldByRejections, nonZero } from "../shared/pod_control.ts";
import { retryIfFailed } from "../shared/retries.ts";
import { availableIn, type Books, booksOf, type Replicated } from "./books.ts";
import { surplusOf } from "./surplus.ts";

export const replicaSetController: Controller = controllerFor("ReplicaSet");
export const replicationController: Controller = controllerFor("ReplicationController");

function controllerFor(kind: "ReplicaSet" | "ReplicationController"): Controller {
  return {
    name: kind,
    watches: { [kind]: watchSpec(kind), Pod: watchOwned(kind) },
    reconcile(world, key) {
      const set = world.store.get(kind, ...splitKey(key));
      if (set === undefined) return retryIfFailed(world, kind, key, false);
      const books = booksOf(world, set);
      const refusal = isTerminating(set) ? undefined : scale(world, set, books);
      // The counts are of the pods that the sync found, and leave out what it then did.
      const status: NonNullable<ReplicaSet["status"]> = nonZero({
        replicas: books.active,
        fullyLabeledReplicas: books.fullyLabeled,
        readyReplicas: books.ready,
        availableReplicas: availableIn(world, set, books),
      });
      retryIfFailed(world, kind, key, refusal !== undefined);
      status.replicas = books.active;
      status.observedGeneration = set.metadata.generation;
      if (refusal) status.conditions = failureConditions(set, refusal, world.now);
      updateStatus(world, set, status);
    },
  };
}

function scale(world: World, set: Replicated, { roster, active, failed }: Books): ApiError | undefined {
  const missing = (set.spec.replicas ?? 1) - active;
  if (missing < 0) {
    for (const pod of surplusOf(world, set, roster, -missing)) deletePod(world, set, pod);
  } else if (missing > 0 && !(failed > 0 && isHeldByRejections(world, set, [...roster.pods.values()]))) {
    return createPods(world, set, set.spec.template, missing);
  }
}

/** The first refusal of a series stands until one attempt succeeds. */
function failureConditions(set: Replicated, { message }: ApiError, now: number): Condition[] {
  const standing = conditionOf(set, "ReplicaFailure");
  return standing
    ? [standing]
    : withCondition([], { type: "ReplicaFailure", status: "True", reason: "FailedCreate", message }, now);
}
