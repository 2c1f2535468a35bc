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
import type { CSINode, Pod, Volume } from "../../api/types.ts";
import { addCount } from "../../base/numbers.ts";
import { own } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { departedPod, everyPod } from "../changes.ts";
import type { Failure, Plugin } from "../framework.ts";
import type { NodeInfo } from "../node_info.ts";
import type { Reader, Storage } from "../storage.ts";
import { classOf } from "../volume_matching.ts";

export const nodeVolumeLimits = (): Plugin => ({
  filter({ pod, snapshot }) {
    if (!pod.spec.volumes?.some((volume) => claimNameOf(pod, volume) || inTreeDisk(volume))) return undefined;
    const { objects, storage } = snapshot;
    if (!storage.hasLimits) return undefined;
    const wanted = disksOf(pod, objects);
    return (node) => {
      const usage = storage.mountedOn(node, usageOf);
      if (!usage || wanted.length <= usage.leastRoom) return undefined;
      const { limits, mounted, usedByDriver } = usage;
      const added = [...counted(wanted, limits)].filter(([id]) => !mounted.has(id));
      for (const { name, allocatable } of limits.spec.drivers ?? []) {
        const more = added.filter(([, { driver }]) => driver === name).length;
        const used = usedByDriver.get(name) ?? 0;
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

function disksOf(pod: Pod, objects: Reader): Disk[] {
  return (pod.spec.volumes ?? []).flatMap((volume) => diskBehind(pod, volume, objects) ?? []);
}

/** A claim with no volume yet will get one from the provisioner of its class. */
function diskBehind(pod: Pod, volume: Volume, objects: Reader): Disk | undefined {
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

function counted(disks: Disk[], limits: CSINode): Map<string, Disk> {
  return new Map(disks.filter((disk) => counts(disk, limits)).map((disk) => [idOf(disk), disk]));
}

interface Usage {
  limits: CSINode;
  /** The ids of the disks that the node's pods have. */
  mounted: Set<string>;
  usedByDriver: Map<string, number>;
  /** How many more disks it takes, whatever their driver. */
  leastRoom: number;
}

function usageOf(node: NodeInfo, objects: Reader, storage: Storage): Usage | undefined {
  const limits = objects.get("CSINode", undefined, node.name);
  if (!limits) return undefined;
  const inUse = counted(node.pods.flatMap((pod) => disksOf(pod, objects)), limits);
  const mounted = new Set(inUse.keys());
  // A volume that no pod uses any more counts until it is detached, even if it is the one that is wanted.
  for (const { spec: { attacher, source } } of storage.attachmentsOn(node.name)) {
    const csi = objects.get("PersistentVolume", undefined, source.persistentVolumeName ?? "")?.spec.csi;
    const disk = csi && { driver: attacher, handle: csi.volumeHandle };
    if (disk) inUse.set(idOf(disk), disk);
  }
  const usedByDriver = new Map<string, number>();
  for (const { driver } of inUse.values()) addCount(usedByDriver, driver);
  const rooms = (limits.spec.drivers ?? []).map(({ name, allocatable }) =>
    (allocatable?.count ?? Infinity) - (usedByDriver.get(name) ?? 0)
  );
  return { limits, mounted, usedByDriver, leastRoom: Math.min(...rooms) };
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
