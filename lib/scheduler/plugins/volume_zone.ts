/** The older way to tie a volume to a place: zone and region labels on the PersistentVolume. */
import { volumeOf } from "../../api/disks.ts";
import type { Objects, PersistentVolume, PersistentVolumeClaim } from "../../api/types.ts";
import { own } from "../../base/records.ts";
import { changesStorage, changesTopology, everyPod } from "../changes.ts";
import { claimsOf, isDelayed, volumeFailure } from "../claims.ts";
import type { Plugin } from "../framework.ts";

/** Each label, and the one that a node may carry in its place. */
const PLACE_LABELS = ["zone", "region"].flatMap((place) =>
  ["failure-domain.beta", "topology"].map((prefix) => ({
    key: `${prefix}.kubernetes.io/${place}`,
    successor: `topology.kubernetes.io/${place}`,
  }))
);

export const volumeZone = (): Plugin => ({
  preFilter({ pod, snapshot: { objects } }) {
    for (const claim of claimsOf(pod, objects)) {
      const { metadata: { name }, spec: { volumeName } } = claim;
      if (!volumeName) {
        const reason = whyUnplaced(claim, objects);
        if (!reason) continue;
        return { refusal: volumeFailure(reason, `no volume is bound to claim ${name}`, { claims: [name] }) };
      }
      if (volumeOf(claim, objects)) continue;
      const detail = `claim ${name} names a volume that does not exist`;
      const facts = { claims: [name], volumes: [volumeName] };
      return { refusal: volumeFailure(`persistentvolume "${volumeName}" not found`, detail, facts) };
    }
    return undefined;
  },

  filter({ pod, snapshot: { objects } }) {
    if (!pod.spec.volumes) return undefined;
    const ties = claimsOf(pod, objects).flatMap((claim) => volumeOf(claim, objects) ?? []).flatMap(tiesOf);
    if (ties.length === 0) return undefined;
    return ({ object: { metadata: { labels } } }) => {
      // A node with none of the labels is taken to be in a cluster of one zone.
      if (PLACE_LABELS.every(({ key }) => own(labels, key) === undefined)) return undefined;
      const broken = ties.find(({ key, successor, values }) =>
        !values.includes(own(labels, key) ?? own(labels, successor) ?? "")
      );
      if (broken === undefined) return undefined;
      const detail = `volume ${broken.volume} is in ${broken.key}=${broken.values.join(" or ")}`;
      return [volumeFailure("node(s) had no available volume zone", detail, { volumes: [broken.volume] })];
    };
  },

  retry: (change) => changesStorage(change) || changesTopology(change) ? everyPod : undefined,
});

/** For a claim with no volume. VolumeBinding refuses such a claim first, unless a profile leaves it out. */
function whyUnplaced(claim: PersistentVolumeClaim, objects: Objects): string | undefined {
  if (isDelayed(claim, objects)) return undefined;
  const name = claim.spec.storageClassName;
  if (!name) return "PersistentVolumeClaim had no pv name and storageClass name";
  return objects.get("StorageClass", "", name)
    ? "PersistentVolume had no name"
    : `storageclass.storage.k8s.io "${name}" not found`;
}

/** A volume in several zones joins them with "__". A label with an empty part is ignored. */
function tiesOf(
  { metadata }: PersistentVolume,
): { volume: string; key: string; successor: string; values: string[] }[] {
  return PLACE_LABELS
    .map((label) => ({
      ...label,
      volume: metadata.name,
      values: (own(metadata.labels, label.key) ?? "").split("__"),
    }))
    .filter(({ values }) => !values.includes(""));
}
