/** Binds PersistentVolumeClaims to the volumes that exist, and releases them. Nothing here makes a volume. */
import { volumeOf } from "../../api/disks.ts";
import { defaultStorageClass } from "../../admission/storage.ts";
import { isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import { claimNamesOf, isFinished } from "../../api/pods.ts";
import { classNameOf } from "../../api/storage.ts";
import type { Labels, PersistentVolume, PersistentVolumeClaim, Pod } from "../../api/types.ts";
import { revise, updateStatus } from "../../apiserver/calls.ts";
import { own, without } from "../../base/records.ts";
import { timestamp } from "../../base/time.ts";
import { claimsOf, isDelayed } from "../../scheduler/claims.ts";
import { claimKeyOf, VolumeCatalog } from "../../scheduler/volume_catalog.ts";
import {
  BIND_COMPLETED,
  BOUND_BY_CONTROLLER,
  classOf,
  isReservedFor,
  mismatches,
  NO_PROVISIONER,
  reservedVolume,
  SELECTED_NODE,
  waitsForConsumer,
} from "../../scheduler/volume_matching.ts";
import { type EventType, recordEvent } from "../../world/events.ts";
import { defineLookup } from "../../world/lookups.ts";
import {
  type Controller,
  defineLazyIndex,
  enqueue,
  type Index,
  indexed,
  wakeAt,
  type World,
} from "../../world/world.ts";

type Claim = PersistentVolumeClaim;

/** On a claim that no volume suits: who is to make one. */
export const PROVISIONER_WANTED = "volume.kubernetes.io/storage-provisioner";

const NAME = "persistentvolume-controller";

const catalogOf = defineLazyIndex<VolumeCatalog>({
  kind: "PersistentVolume",
  build: ({ store }) => new VolumeCatalog(store.list("PersistentVolume")),
  update: (catalog, change) => catalog.apply(change),
});

/** By the claim's key. A claim that waits for its pod needs no more than this, and so no catalog. */
const volumesNaming = defineLookup(
  "PersistentVolume",
  (volume) => volume.spec.claimRef ? [claimKeyOf(volume)] : [],
);

const isPending = ({ status }: Claim): boolean => (status?.phase ?? "Pending") === "Pending";

/** The keys of the pending claims, less those known to be in the queue, so that many new volumes wake each once. */
const sleepingClaims: Index<Set<string>> = {
  kind: "PersistentVolumeClaim",
  build: ({ store }) => new Set(store.list("PersistentVolumeClaim").filter(isPending).map(keyOf)),
  update(keys, { before, after }) {
    if (after && isPending(after as Claim)) keys.add(keyOf(after));
    else keys.delete(keyOf((after ?? before)!));
  },
};

/** The pods that mount a claim, by its key. */
export const podsByClaim: (world: World, claim: string) => Pod[] = defineLookup(
  "Pod",
  (pod) => pod.spec.volumes ? claimNamesOf(pod).map((name) => `${pod.metadata.namespace}/${name}`) : [],
);

/** A volume has no namespace, so its key starts with the slash and cannot be a claim's. */
export const volumeBinder: Controller = {
  name: NAME,
  watches: {
    PersistentVolume(world, { before, after }) {
      const volume = (after ?? before)!;
      enqueue(world, NAME, keyOf(volume));
      const { claimRef } = volume.spec;
      if (claimRef) enqueue(world, NAME, `${claimRef.namespace}/${claimRef.name}`);
      else if (after?.status?.phase === "Available") retryPendingClaims(world);
    },
    PersistentVolumeClaim(world, { before, after }) {
      const claim = (after ?? before)!;
      if (!after && claim.spec.volumeName) enqueue(world, NAME, `/${claim.spec.volumeName}`);
      // Binding writes to the claim too, but those writes need no second look.
      if (after && after.status?.phase !== "Bound") enqueue(world, NAME, keyOf(claim));
    },
    StorageClass: retryPendingClaims,
    // A waiting claim learns of its pod only at the real controller's next periodic pass.
    Pod(world, { before, after }) {
      if (before || !after?.spec.volumes) return;
      for (const claim of claimsOf(after, world.store)) {
        if (isDelayed(claim, world.store)) {
          wakeAt(world, NAME, keyOf(claim), world.now + world.config.controllers.pvClaimBinderSyncPeriod);
        }
      }
    },
  },
  // Volumes first, so that a claim sees all that were created with it.
  order: (_world, keys) => keys.toSorted((a, b) => Number(b[0] === "/") - Number(a[0] === "/")),
  reconcile(world, key) {
    const [namespace, name] = splitKey(key);
    const volume = namespace === "" ? world.store.get("PersistentVolume", undefined, name) : undefined;
    if (volume) return reconcileVolume(world, volume);
    const claim = world.store.get("PersistentVolumeClaim", namespace, name);
    if (claim === undefined) return;
    if (isPending(claim)) indexed(world, sleepingClaims).add(key);
    if (own(claim.metadata.annotations, BIND_COMPLETED) !== undefined) checkBinding(world, claim);
    else if (claim.spec.volumeName) bindToNamedVolume(world, claim);
    else if (!isTerminating(claim)) findVolume(world, claim);
  },
};

function retryPendingClaims(world: World): void {
  const keys = indexed(world, sleepingClaims);
  for (const key of [...keys].sort()) enqueue(world, NAME, key);
  keys.clear();
}

function tell(world: World, claim: Claim, type: EventType, reason: string, message: string): void {
  recordEvent(world, claim, NAME, type, reason, message);
}

function setPhase(world: World, volume: PersistentVolume, phase: string): void {
  if (volume.status?.phase !== phase) {
    updateStatus(world, volume, { phase, lastPhaseTransitionTime: timestamp(world.now) });
  }
}

function reconcileVolume(world: World, volume: PersistentVolume): void {
  const { claimRef } = volume.spec;
  if (!claimRef?.uid) return setPhase(world, volume, "Available");
  const claim = world.store.get("PersistentVolumeClaim", claimRef.namespace, claimRef.name ?? "");
  // A released volume keeps the name of its claim, so no other can have the data until someone clears it.
  if (claim?.metadata.uid !== claimRef.uid) setPhase(world, volume, "Released");
}

function findVolume(world: World, claim: Claim): void {
  const waits = waitsForConsumer(claim, world.store);
  const volume = waits
    ? reservedVolume(claim, volumesNaming(world, keyOf(claim)))
    : catalogOf(world).bestFor(claim);
  if (volume) return bindTogether(world, volume, claim);
  // A claim that named no class takes the default, even one that came after it.
  const adopted = claim.spec.storageClassName === undefined && classNameOf(claim) === "" &&
    defaultStorageClass(world.store);
  if (adopted) {
    return void revise(world, claim, { spec: { ...claim.spec, storageClassName: adopted.metadata.name } });
  }
  if (waits && own(claim.metadata.annotations, SELECTED_NODE) === undefined) {
    return reportWaiting(world, claim);
  }
  if (classNameOf(claim) !== "") return askProvisioner(world, claim);
  const message = "no persistent volumes available for this claim and no storage class is set";
  tell(world, claim, "Normal", "FailedBinding", message);
}

function reportWaiting(world: World, claim: Claim): void {
  const pods = podsByClaim(world, keyOf(claim)).filter((pod) => !pod.spec.nodeName && !isFinished(pod));
  const names = pods.map(({ metadata }) => metadata.name).sort().join(",");
  const [reason, message] = pods.length === 0
    ? ["WaitForFirstConsumer", "waiting for first consumer to be created before binding"]
    : ["WaitForPodScheduled", `waiting for ${pods.length > 1 ? "pods" : "pod"} ${names} to be scheduled`];
  tell(world, claim, "Normal", reason, message);
}

function askProvisioner(world: World, claim: Claim): void {
  const provisioner = classOf(claim, world.store)?.provisioner;
  if (provisioner === undefined || provisioner === NO_PROVISIONER) {
    const problem = provisioner
      ? `no volume plugin matched name: ${provisioner}`
      : `storageclass.storage.k8s.io "${classNameOf(claim)}" not found`;
    return tell(world, claim, "Warning", "ProvisioningFailed", problem);
  }
  // The annotations wake this controller again, and the event is left to that turn.
  if (own(claim.metadata.annotations, PROVISIONER_WANTED) !== provisioner) {
    return annotateClaim(world, claim, {
      "volume.beta.kubernetes.io/storage-provisioner": provisioner,
      [PROVISIONER_WANTED]: provisioner,
    });
  }
  const message =
    `Waiting for a volume to be created either by the external provisioner '${provisioner}' or manually by the ` +
    "system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.";
  tell(world, claim, "Normal", "ExternalProvisioning", message);
}

function bindToNamedVolume(world: World, claim: Claim): void {
  const volume = volumeOf(claim, world.store);
  if (volume === undefined) return;
  const { name } = volume.metadata;
  if (isReservedFor(volume, claim)) return bindTogether(world, volume, claim);
  if (volume.spec.claimRef) {
    const message = `volume "${name}" already bound to a different claim.`;
    return tell(world, claim, "Warning", "FailedBinding", message);
  }
  const [problem] = mismatches(volume, claim);
  if (problem) {
    tell(world, claim, "Warning", "VolumeMismatch", `Cannot bind to requested volume "${name}": ${problem}`);
  } else bindTogether(world, volume, claim);
}

function checkBinding(world: World, claim: Claim): void {
  const volume = volumeOf(claim, world.store);
  if (volume && (!volume.spec.claimRef || isReservedFor(volume, claim))) {
    return bindTogether(world, volume, claim);
  }
  if (claim.status?.phase === "Lost") return;
  updateStatus(world, claim, { ...without(claim.status ?? {}, "accessModes", "capacity"), phase: "Lost" });
  const [reason, message] = volume
    ? ["ClaimMisbound", "Two claims are bound to the same volume, this one is bound incorrectly"]
    : ["ClaimLost", "Bound claim has lost its PersistentVolume. Data on the volume is lost!"];
  tell(world, claim, "Warning", reason, message);
}

function bindTogether(world: World, volume: PersistentVolume, claim: Claim): void {
  reserveVolume(world, volume, claim);
  setPhase(world, volume, "Bound");
  const chosenHere: Labels = claim.spec.volumeName ? {} : { [BOUND_BY_CONTROLLER]: "yes" };
  revise(world, claim, {
    metadata: { annotations: { ...claim.metadata.annotations, ...chosenHere, [BIND_COMPLETED]: "yes" } },
    spec: { ...claim.spec, volumeName: volume.metadata.name },
  });
  const { accessModes, capacity } = volume.spec;
  updateStatus(world, claim, { ...claim.status, phase: "Bound", accessModes, capacity });
}

/** Writes the claim's name on the volume, which is the first half of a binding. */
export function reserveVolume(world: World, volume: PersistentVolume, claim: Claim): void {
  const { name, namespace, uid, resourceVersion } = claim.metadata;
  if (volume.spec.claimRef?.uid === uid) return;
  const { metadata, spec } = volume;
  revise(world, volume, {
    metadata: spec.claimRef
      ? metadata
      : { ...metadata, annotations: { ...metadata.annotations, [BOUND_BY_CONTROLLER]: "yes" } },
    spec: {
      ...spec,
      claimRef: { apiVersion: "v1", kind: claim.kind, name, namespace, uid, resourceVersion },
    },
  });
}

export function annotateClaim(world: World, claim: Claim, annotations: Labels): void {
  revise(world, claim, { metadata: { annotations: { ...claim.metadata.annotations, ...annotations } } });
}
