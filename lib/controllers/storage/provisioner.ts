/** Stands in for the CSI driver of every StorageClass: makes a volume for a claim, and deletes it afterwards. */
import { PROVISIONED_BY, STAND_IN_DRIVER } from "../../api/disks.ts";
import { attempt } from "../../api/errors.ts";
import { isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import type {
  Node,
  PersistentVolume,
  PersistentVolumeClaim,
  Requirement,
  StorageClass,
} from "../../api/types.ts";
import { ZONE_LABEL } from "../../api/well_known.ts";
import { create, remove } from "../../apiserver/calls.ts";
import { hashText } from "../../base/hash.ts";
import { entry, own } from "../../base/records.ts";
import { compareText } from "../../base/text.ts";
import { canProvision } from "../../scheduler/claims.ts";
import { classOf, NO_PROVISIONER, SELECTED_NODE, waitsForConsumer } from "../../scheduler/volume_matching.ts";
import { recordEvent } from "../../world/events.ts";
import { type Controller, enqueue, type Index, indexed, type World } from "../../world/world.ts";
import { PROVISIONER_WANTED } from "./volumes.ts";

type Claim = PersistentVolumeClaim;

const NAME = "provisioner";

/** A key with a namespace names a claim, and one without a volume. */
export const provisioner: Controller = {
  name: NAME,
  watches: {
    PersistentVolumeClaim(world, { after }) {
      if (after && isHandedOver(after)) enqueue(world, NAME, keyOf(after));
    },
    PersistentVolume(world, { after }) {
      if (after && isDisposable(after)) enqueue(world, NAME, keyOf(after));
    },
  },
  reconcile(world, key) {
    const volume = world.store.get("PersistentVolume", ...splitKey(key));
    if (volume && isDisposable(volume)) remove(world, volume);
    const claim = world.store.get("PersistentVolumeClaim", ...splitKey(key));
    if (claim && isHandedOver(claim)) provision(world, claim);
  },
};

/** Whether the claim is sure to get a volume as soon as it asks. */
export function willProvision(world: World, claim: Claim): boolean {
  return world.controllers.includes(provisioner) && !claim.spec.selector;
}

/** The volume binder marks a claim once it has found no volume for it. */
function isHandedOver(claim: Claim): boolean {
  return !claim.spec.volumeName && !isTerminating(claim) &&
    own(claim.metadata.annotations, PROVISIONER_WANTED) !== undefined;
}

function isDisposable({ metadata, spec, status }: PersistentVolume): boolean {
  return status?.phase === "Released" && spec.persistentVolumeReclaimPolicy === "Delete" &&
    own(metadata.annotations, PROVISIONED_BY) !== undefined;
}

function provision(world: World, claim: Claim): void {
  const storageClass = classOf(claim, world.store);
  const name = `pvc-${claim.metadata.uid}`;
  const node = world.store.get("Node", "", own(claim.metadata.annotations, SELECTED_NODE) ?? "");
  if (!storageClass || storageClass.provisioner === NO_PROVISIONER) return;
  if (world.store.get("PersistentVolume", "", name) || (!node && waitsForConsumer(claim, world.store))) {
    return;
  }

  const place = node ? topologyOf(node, storageClass, claim) : chooseTopology(world, storageClass, claim);
  const problem = claim.spec.selector
    ? "claim Selector is not supported"
    : attempt(() => create(world, volumeFor(claim, name, storageClass, place)))?.message;
  const failure = `failed to provision volume with StorageClass "${storageClass.metadata.name}"`;
  const [type, reason, message] = problem
    ? ["Warning", "ProvisioningFailed", `${failure}: ${problem}`] as const
    : ["Normal", "ProvisioningSucceeded", `Successfully provisioned volume ${name}`] as const;
  recordEvent(world, claim, storageClass.provisioner, type, reason, message);
}

/** A disk lives in one zone. A volume that many nodes mount is taken to be a file share, which does not. */
function topologyOf(
  { metadata }: Node,
  { allowedTopologies = [] }: StorageClass,
  claim: Claim,
): Requirement[] {
  const isShared = claim.spec.accessModes?.some((mode) => mode.endsWith("Many"));
  const named = allowedTopologies.flatMap(({ matchLabelExpressions = [] }) =>
    matchLabelExpressions.map(({ key }) => key)
  );
  return [...new Set(isShared ? named : [ZONE_LABEL, ...named])].flatMap((key) => {
    const value = own(metadata.labels, key);
    return value === undefined ? [] : [{ key, operator: "In", values: [value] }];
  });
}

/** What `placesFor` has found, until a node or a class changes. */
const knownPlaces: Index<Map<string, Requirement[][]>> = {
  build: () => new Map(),
  update(known, { kind }) {
    if (kind === "Node" || kind === "StorageClass") known.clear();
  },
};

function placesFor(world: World, storageClass: StorageClass, claim: Claim): Requirement[][] {
  return entry(indexed(world, knownPlaces), `${storageClass.metadata.name} ${claim.spec.accessModes}`, () => {
    const offered = world.store.list("Node").filter((node) => canProvision(storageClass, node))
      .map((node) => topologyOf(node, storageClass, claim)).filter((place) => place.length > 0);
    return [...new Map(offered.map((place) => [JSON.stringify(place), place]))]
      .sort(([a], [b]) => compareText(a, b)).map(([, place]) => place);
  });
}

/** With no pod to go by, the name picks a place, and claims numbered in a row take the places in turn. */
function chooseTopology(world: World, storageClass: StorageClass, claim: Claim): Requirement[] {
  const places = placesFor(world, storageClass, claim);
  if (places.length === 0) {
    const allowed = storageClass.allowedTopologies?.[0]?.matchLabelExpressions ?? [];
    return allowed.map(({ key, values }) => ({ key, operator: "In", values: values.slice(0, 1) }));
  }
  const [, series, ordinal = "0"] = /^(.*?)(?:-(\d{1,9}))?$/.exec(claim.metadata.name)!;
  // The claims `data-db-0` and `logs-db-0` serve one pod, so only the StatefulSet's part of the name counts.
  const start = hashText(series.slice(series.lastIndexOf("-") + 1), world.seed);
  return places[(start + Number(ordinal)) % places.length];
}

function volumeFor(claim: Claim, name: string, storageClass: StorageClass, place: Requirement[]): unknown {
  const { apiVersion, kind, metadata: { namespace, uid }, spec } = claim;
  return {
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: { name, annotations: { [PROVISIONED_BY]: storageClass.provisioner } },
    spec: {
      accessModes: spec.accessModes,
      capacity: { storage: spec.resources?.requests?.storage },
      claimRef: { apiVersion, kind, name: claim.metadata.name, namespace, uid },
      csi: { driver: STAND_IN_DRIVER, volumeHandle: name },
      persistentVolumeReclaimPolicy: storageClass.reclaimPolicy,
      storageClassName: storageClass.metadata.name,
      volumeMode: spec.volumeMode,
      ...spec.volumeAttributesClassName && { volumeAttributesClassName: spec.volumeAttributesClassName },
      ...storageClass.mountOptions && { mountOptions: storageClass.mountOptions },
      ...place.length > 0 &&
        { nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: place }] } } },
    },
  };
}
