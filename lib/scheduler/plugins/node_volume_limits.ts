/** A node takes only as many volumes of a CSI driver as its CSINode allows. */
import {
  claimNameOf,
  claimOf,
  type Disk,
  diskOf,
  idOf,
  inTreeDisk,
  provisionedDisk,
  volumeOf,
} from "../../api/disks.ts";
import { keyOf } from "../../api/metadata.ts";
import type { CSINode, Objects, Pod, Volume } from "../../api/types.ts";
import { groupBy, own } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { departedPod, everyPod } from "../changes.ts";
import type { Failure, Plugin } from "../framework.ts";
import { classOf } from "../volume_matching.ts";

export const nodeVolumeLimits = (): Plugin => ({
  filter({ pod, snapshot: { objects } }) {
    if (!pod.spec.volumes?.some((volume) => claimNameOf(pod, volume) || inTreeDisk(volume))) return undefined;
    const wanted = disksOf(pod, objects);
    let attachments: Map<string, { disk: Disk }[]> | undefined;
    return (node) => {
      const limits = objects.get("CSINode", undefined, node.name);
      if (!limits) return undefined;
      const counted = (disks: Disk[]): Map<string, Disk> =>
        new Map(disks.filter((disk) => counts(disk, limits)).map((disk) => [idOf(disk), disk]));
      const inUse = counted(node.pods.flatMap((other) => disksOf(other, objects)));
      const added = [...counted(wanted).values()].filter((disk) => !inUse.has(idOf(disk)));
      // A volume that no pod uses any more counts until it is detached, even if it is the one that is wanted.
      attachments ??= attachmentsByNode(objects);
      for (const { disk } of attachments.get(node.name) ?? []) inUse.set(idOf(disk), disk);
      for (const { name, allocatable } of limits.spec.drivers ?? []) {
        const [more, used] = [added, [...inUse.values()]].map((disks) =>
          disks.filter(({ driver }) => driver === name).length
        );
        const limit = allocatable?.count ?? Infinity;
        if (more > 0 && used + more > limit) return [tooMany(node.name, name, more, used, limit)];
      }
    };
  },

  retry(change) {
    const { kind, before, after } = change;
    const helps = kind === "CSINode" || (kind === "VolumeAttachment" && !after) ||
      (kind === "PersistentVolumeClaim" && !before) || departedPod(change)?.spec.volumes;
    return helps ? everyPod : undefined;
  },
});

function disksOf(pod: Pod, objects: Objects): Disk[] {
  return (pod.spec.volumes ?? []).flatMap((volume) => diskBehind(pod, volume, objects) ?? []);
}

/** A claim with no volume yet will get one from the provisioner of its class. */
function diskBehind(pod: Pod, volume: Volume, objects: Objects): Disk | undefined {
  const claim = claimOf(pod, volume, objects);
  if (!claim) return inTreeDisk(volume);
  const bound = volumeOf(claim, objects);
  if (bound) return diskOf(bound);
  const provisioner = classOf(claim, objects)?.provisioner;
  return provisioner === undefined ? undefined : provisionedDisk(provisioner, `claim ${keyOf(claim)}`);
}

/** Kubernetes leaves two in-tree types out of the count, and a third unless the node says that it has migrated. */
function counts({ plugin }: Disk, { metadata }: CSINode): boolean {
  if (plugin !== "kubernetes.io/portworx-volume") {
    return plugin !== "kubernetes.io/vsphere-volume" && plugin !== "kubernetes.io/azure-file";
  }
  const migrated = own(metadata.annotations, "storage.alpha.kubernetes.io/migrated-plugins") ?? "";
  return migrated.split(",").includes(plugin);
}

function attachmentsByNode(objects: Objects): Map<string, { disk: Disk }[]> {
  const all = objects.list("VolumeAttachment").flatMap(({ spec: { attacher, nodeName, source } }) => {
    const csi = objects.get("PersistentVolume", undefined, source.persistentVolumeName ?? "")?.spec.csi;
    return csi ? [{ nodeName, disk: { driver: attacher, handle: csi.volumeHandle } }] : [];
  });
  return groupBy(all, ({ nodeName }) => nodeName);
}

function tooMany(node: string, driver: string, requested: number, used: number, limit: number): Failure {
  return {
    reason: "node(s) exceed max volume count",
    evictionMayHelp: true,
    explain: () => ({
      detail: `needs ${
        plural(requested, "more volume")
      } of ${driver}; CSINode ${node} allows ${limit}, with ${used} in use`,
      facts: { type: "volumeCount", driver, requested, used, limit },
      rule: {
        id: "volume.limit",
        text:
          "A node takes only as many volumes of a driver as its CSINode allows. A shared volume counts once.",
        by: [{ kind: "CSINode", name: node, path: "spec.drivers" }],
      },
    }),
  };
}
