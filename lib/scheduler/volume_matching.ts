/** Which PersistentVolume a claim gets. The volume binder and the scheduler follow the same rule. */
import { byKey, isTerminating } from "../api/metadata.ts";
import { amountIn } from "../api/resources.ts";
import { classNameOf } from "../api/storage.ts";
import type { Objects, PersistentVolume, PersistentVolumeClaim, StorageClass } from "../api/types.ts";
import { own, repeatedJson } from "../base/records.ts";

/** On a claim, once both it and its volume name each other. */
export const BIND_COMPLETED = "pv.kubernetes.io/bind-completed";
/** On a claim or volume whose partner Kubernetes chose, and not the user. */
export const BOUND_BY_CONTROLLER = "pv.kubernetes.io/bound-by-controller";
/** On a claim: the node that the scheduler wants its volume made for. */
export const SELECTED_NODE = "volume.kubernetes.io/selected-node";
/** The provisioner of a class whose volumes are all made by hand. */
export const NO_PROVISIONER = "kubernetes.io/no-provisioner";

export function classOf(
  claim: PersistentVolumeClaim,
  objects: Pick<Objects, "get">,
): StorageClass | undefined {
  return objects.get("StorageClass", undefined, classNameOf(claim));
}

/** Whether binding waits until the scheduler has chosen a node for a pod that uses the claim. */
export function waitsForConsumer(claim: PersistentVolumeClaim, objects: Objects): boolean {
  return classOf(claim, objects)?.volumeBindingMode === "WaitForFirstConsumer";
}

export function isBound({ metadata, spec }: PersistentVolumeClaim): boolean {
  return !!spec.volumeName && own(metadata.annotations, BIND_COMPLETED) !== undefined;
}

/** Whether the volume names this claim, and not an earlier one of the same name. */
export function isReservedFor(
  { spec: { claimRef } }: PersistentVolume,
  { metadata }: PersistentVolumeClaim,
): boolean {
  return claimRef?.name === metadata.name && claimRef.namespace === metadata.namespace &&
    (!claimRef.uid || claimRef.uid === metadata.uid);
}

export const sizeWanted = (claim: PersistentVolumeClaim): number =>
  amountIn(claim.spec.resources?.requests, "storage");
export const sizeOf = (volume: PersistentVolume): number => amountIn(volume.spec.capacity, "storage");
const modeOf = ({ spec }: PersistentVolume | PersistentVolumeClaim): string =>
  spec.volumeMode ?? "Filesystem";
const TOO_SMALL = "requested PV is too small";
const WRONG_CLASS = "storageClassName does not match";

/** Every way in which a volume cannot serve a claim, in Kubernetes' words. */
export function mismatches(volume: PersistentVolume, claim: PersistentVolumeClaim): string[] {
  const { accessModes = [], volumeAttributesClassName = "" } = volume.spec;
  return [
    isTerminating(volume) && `the volume is marked for deletion "${volume.metadata.name}"`,
    sizeOf(volume) < sizeWanted(claim) && TOO_SMALL,
    classNameOf(volume) !== classNameOf(claim) && WRONG_CLASS,
    volumeAttributesClassName !== (claim.spec.volumeAttributesClassName ?? "") &&
    "volumeAttributesClassName does not match",
    modeOf(volume) !== modeOf(claim) && "incompatible volumeMode",
    claim.spec.accessModes?.some((mode) => !accessModes.includes(mode)) && "incompatible accessMode",
  ].filter((problem) => typeof problem === "string");
}

/** The volume that was set aside for the claim. Its class and labels need not match. */
export function reservedVolume(
  claim: PersistentVolumeClaim,
  volumes: PersistentVolume[],
): PersistentVolume | undefined {
  return volumes.filter((volume) =>
    isReservedFor(volume, claim) && mismatches(volume, claim).every((problem) => problem === WRONG_CLASS)
  ).sort(byKey)[0];
}

/** Whether any claim may take it. */
export function isFree(volume: PersistentVolume): boolean {
  return !volume.spec.claimRef && volume.status?.phase === "Available" && !isTerminating(volume);
}

const typeKey = repeatedJson();

/** All that `mismatches` reads of a free volume, except its size. */
export function typeOf(volume: PersistentVolume): string {
  const { accessModes, volumeAttributesClassName } = volume.spec;
  return typeKey([classNameOf(volume), volumeAttributesClassName, modeOf(volume), accessModes]);
}

export function isOfTypeFor(volume: PersistentVolume, claim: PersistentVolumeClaim): boolean {
  return classNameOf(volume) === classNameOf(claim) &&
    mismatches(volume, claim).every((problem) => problem === TOO_SMALL);
}
