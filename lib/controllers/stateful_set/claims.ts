/** The claims that a StatefulSet makes for each pod, and how long they last. */
import { ApiError, attempt } from "../../api/errors.ts";
import { controllerReference, isTerminating } from "../../api/metadata.ts";
import type { OwnerReference, Pod, StatefulSet } from "../../api/types.ts";
import { create, revise } from "../../apiserver/calls.ts";
import type { World } from "../../world/world.ts";
import { tell } from "../shared/pod_control.ts";
import { claimNameOf, isWanted, podNameOf } from "./identity.ts";

const KIND = "PersistentVolumeClaim";

/** Makes those of a pod's claims that do not exist. Throws if one is refused, or is being deleted. */
export function createClaims(world: World, set: StatefulSet, ordinal: number): void {
  const { namespace } = set.metadata;
  for (const template of set.spec.volumeClaimTemplates ?? []) {
    const name = claimNameOf(set, template, ordinal);
    const stored = world.store.get(KIND, namespace, name);
    if (stored && isTerminating(stored)) throw new ApiError("Conflict", `pvc ${name} is being deleted`);
    if (stored) continue;
    const labels = { ...template.metadata.labels, ...set.spec.selector.matchLabels };
    const refusal = attempt(() =>
      create(world, { ...template, metadata: { ...template.metadata, name, namespace, labels } })
    );
    const pod = `Pod ${podNameOf(set, ordinal)} in StatefulSet ${set.metadata.name}`;
    if (refusal) {
      const message = `create Claim ${name} for ${pod} failed error: ${refusal.message}`;
      tell(world, set, "Warning", "FailedCreate", message);
      throw new ApiError(refusal.reason, `failed to create PVC ${name}: ${refusal.message}`);
    }
    tell(world, set, "Normal", "SuccessfulCreate", `create Claim ${name} ${pod} success`);
  }
}

/** The retention policy works by ownership: a claim is collected with the set, or with a pod that is scaled away. */
export function applyRetention(world: World, set: StatefulSet, ordinal: number, pod: Pod): void {
  const { whenDeleted, whenScaled } = set.spec.persistentVolumeClaimRetentionPolicy ?? {};
  const goesWithPod = whenScaled === "Delete" && !isWanted(set, ordinal);
  const owner = goesWithPod ? pod : whenDeleted === "Delete" ? set : undefined;
  const isOurs = ({ uid }: OwnerReference): boolean => uid === set.metadata.uid || uid === pod.metadata.uid;
  for (const template of set.spec.volumeClaimTemplates ?? []) {
    const claim = world.store.get(KIND, set.metadata.namespace, claimNameOf(set, template, ordinal));
    if (!claim) continue;
    const others = (claim.metadata.ownerReferences ?? []).filter((each) => !isOurs(each));
    const owners = owner && !others.some(({ controller }) => controller)
      ? [...others, controllerReference(owner)]
      : others;
    revise(world, claim, { metadata: { ownerReferences: owners.length > 0 ? owners : undefined } });
  }
}
