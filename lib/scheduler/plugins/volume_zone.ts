/** The older way to tie a volume to a place: zone and region labels on the PersistentVolume. */
import { volumeOf } from "../../api/disks.ts";
import type { PersistentVolume } from "../../api/types.ts";
import { own } from "../../base/records.ts";
import { changesStorage, changesTopology, everyPod } from "../changes.ts";
import { claimsOf, volumeFailure } from "../claims.ts";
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
    const claim = claimsOf(pod, objects).find((claim) => claim.spec.volumeName && !volumeOf(claim, objects));
    if (claim === undefined) return undefined;
    const [name, volume] = [claim.metadata.name, claim.spec.volumeName!];
    const detail = `claim ${name} names a volume that does not exist`;
    return {
      refusal: volumeFailure(`persistentvolume "${volume}" not found`, detail, {
        claims: [name],
        volumes: [volume],
      }),
    };
  },

  filter({ pod, snapshot: { objects } }) {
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
