/** Makes the claim of each generic ephemeral volume. The pod owns it, so it goes when the pod does. */
import { attempt } from "../../api/errors.ts";
import { controllerOf, controllerReference, isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import type { Pod, Volume } from "../../api/types.ts";
import { create } from "../../apiserver/calls.ts";
import { recordEvent } from "../../world/events.ts";
import { type Controller, enqueue, type World } from "../../world/world.ts";
import { retryIfFailed } from "../shared/retries.ts";
import { podsByClaim } from "./volumes.ts";

const NAME = "ephemeral_volume";

export const ephemeralVolumes: Controller = {
  name: NAME,
  watches: {
    Pod(world, { before, after }) {
      if (!before && after?.spec.volumes?.some(({ ephemeral }) => ephemeral)) {
        enqueue(world, NAME, keyOf(after));
      }
    },
    PersistentVolumeClaim(world, { before, after }) {
      if (!after) { for (const pod of podsByClaim(world, keyOf(before!))) enqueue(world, NAME, keyOf(pod)); }
    },
  },
  reconcile(world, key) {
    const pod = world.store.get("Pod", ...splitKey(key));
    const failed = pod !== undefined && !isTerminating(pod) && !createClaims(world, pod);
    retryIfFailed(world, NAME, key, failed);
  },
};

/** Stops at the first that cannot be made, and says whether all exist. */
function createClaims(world: World, pod: Pod): boolean {
  for (const volume of pod.spec.volumes ?? []) {
    const problem = volume.ephemeral && createClaim(world, pod, volume);
    if (!problem) continue;
    recordEvent(world, pod, NAME, "Warning", "FailedBinding", `ephemeral volume ${volume.name}: ${problem}`);
    return false;
  }
  return true;
}

/** Gives the problem, if there is one. */
function createClaim(world: World, pod: Pod, volume: Volume): string | undefined {
  const { namespace, uid } = pod.metadata;
  const name = `${pod.metadata.name}-${volume.name}`;
  const existing = world.store.get("PersistentVolumeClaim", namespace, name);
  if (existing) {
    return controllerOf(existing)?.uid === uid
      ? undefined
      : `PVC ${keyOf(existing)} was not created for pod ${keyOf(pod)} (pod is not owner)`;
  }
  const template = volume.ephemeral?.volumeClaimTemplate;
  const metadata = { ...template?.metadata, name, namespace, ownerReferences: [controllerReference(pod)] };
  const claim = { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata, spec: template?.spec };
  const refusal = attempt(() => create(world, claim));
  return refusal && `create PVC ${name}: ${refusal.message}`;
}
