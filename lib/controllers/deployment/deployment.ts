/** Drives a Deployment's ReplicaSets towards its template and its number of replicas. */
import { attempt } from "../../api/errors.ts";
import { controllerOf, isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import { REVISION, revisionOf } from "../../api/revisions.ts";
import type { Deployment, ReplicaSet } from "../../api/types.ts";
import { remove, revise } from "../../apiserver/calls.ts";
import { topOwnerOf } from "../../world/workloads.ts";
import { type Controller, enqueue, type World } from "../../world/world.ts";
import { watchOwned, watchSpec } from "../shared/ownership.ts";
import { reportRefusal } from "../shared/pod_control.ts";
import { retryIfFailed } from "../shared/retries.ts";
import { refreshReplicaSet, type ReplicaSets, replicaSetsOf, sizeOf } from "./replica_sets.ts";
import { stepRecreate, stepRollingUpdate } from "./rollout.ts";
import { rescale, wasRescaled } from "./scaling.ts";
import { isComplete, isResumed, report, type Step } from "./status.ts";

const KIND = "Deployment";

export const deploymentController: Controller = {
  name: KIND,
  watches: {
    Deployment: watchSpec(KIND),
    ReplicaSet: watchOwned(KIND),
    // Recreate waits for the last old pod to be gone, which no ReplicaSet reports.
    Pod(world, { before, after }) {
      const owner = !after && controllerOf(before!)?.kind === "ReplicaSet" && topOwnerOf(world, before!);
      if (owner && owner.kind === KIND) enqueue(world, KIND, keyOf(owner));
    },
  },
  reconcile(world, key) {
    const deployment = world.store.get(KIND, ...splitKey(key));
    if (deployment === undefined || isTerminating(deployment)) return;
    const found = replicaSetsOf(world, deployment);
    const { head } = world.store;
    const { rescaled, refusal } = advance(world, deployment, found);
    retryIfFailed(world, KIND, key, refusal !== undefined);
    const sets = world.store.head === head ? found : replicaSetsOf(world, deployment);
    const step = { rescaled, refusal, created: !rescaled && !found.current && sets.current !== undefined };
    const revision = sets.current && String(revisionOf(sets.current));
    if (revision && revision !== deployment.metadata.annotations?.[REVISION]) {
      revise(world, deployment, {
        metadata: { annotations: { ...deployment.metadata.annotations, [REVISION]: revision } },
      });
    }
    const reported = report(world, deployment, sets, step);
    if (sets.old.length > 0 && (isComplete(reported) || reported.spec.paused)) {
      trimHistory(world, reported, sets.old);
    }
    // Resuming may change no ReplicaSet, and then nothing else would bring the sync that judges progress.
    if (isResumed(reported) && !isResumed(deployment)) enqueue(world, KIND, key);
  },
};

function advance(world: World, deployment: Deployment, sets: ReplicaSets): Omit<Step, "created"> {
  sets.current &&= refreshReplicaSet(world, deployment, sets.current, sets.old);
  if (deployment.spec.paused || wasRescaled(deployment, sets)) {
    rescale(world, deployment, sets);
    return { rescaled: true };
  }
  const step = deployment.spec.strategy?.type === "Recreate" ? stepRecreate : stepRollingUpdate;
  const refusal = attempt(() => step(world, deployment, sets));
  if (refusal) reportRefusal(world, deployment, "ReplicaSetCreateError", refusal);
  return { rescaled: false, refusal };
}

function trimHistory(world: World, deployment: Deployment, sets: ReplicaSet[]): void {
  const old = sets.filter((set) => !isTerminating(set));
  const excess = Math.max(0, old.length - (deployment.spec.revisionHistoryLimit ?? 10));
  for (const set of old.toSorted((a, b) => revisionOf(a) - revisionOf(b)).slice(0, excess)) {
    if (sizeOf(set) === 0 && !set.status?.replicas) remove(world, set);
  }
}
