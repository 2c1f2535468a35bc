/** What keeps the kubelet from giving a pod its volumes. */
import type { ExclusiveDisk } from "../../api/attachment.ts";
import { formatRequirement } from "../../api/matching/selectors.ts";
import type { Pod } from "../../api/types.ts";
import { FORCED_DETACH_SECONDS } from "../../controllers/storage/attach_detach.ts";
import {
  attachments,
  multiAttachError,
  unattachedDisks,
  usersOf,
} from "../../controllers/storage/attachments.ts";
import { usedVolumes } from "../../kubelet/life/references.ts";
import { type VolumeFault, volumeFaults } from "../../kubelet/life/volumes.ts";
import { asDumped } from "../../world/restored.ts";
import type { World } from "../../world/world.ts";

export interface Conflict {
  disk: ExclusiveDisk;
  /** Where it is attached, and the pods that have it there. */
  node: string;
  holders: Pod[];
  /** When it will be detached by force. */
  forcedAt?: number;
}

export function isStarting({ status }: Pod): boolean {
  return status?.phase === "Pending" && status.containerStatuses !== undefined && status.podIP === undefined;
}

export function conflictsOf(world: World, pod: Pod): Conflict[] {
  return (isStarting(pod) ? unattachedDisks(world, pod) : []).flatMap((disk) => {
    const { node, unwantedSince } = attachments.get(world, disk.id) ?? {};
    if (node === undefined) return [];
    const holders = usersOf(world, disk.id).filter((user) => user.node === node).map(({ pod }) => pod);
    return [{ disk, node, holders, forcedAt: unwantedSince && unwantedSince + FORCED_DETACH_SECONDS }];
  });
}

export function faultsOf(world: World, pod: Pod, volumes = usedVolumes(pod.spec)): VolumeFault[] {
  return volumeFaults(
    pod,
    { objects: world.store, assumesAbsent: world.hooks.assumesAbsent ?? false },
    volumes,
  );
}

/** The rule behind each of the kubelet's faults, and each conflict with Kubernetes' words for it. */
export function whyNoVolumes(world: World, pod: Pod): string[] {
  if (!isStarting(pod)) return [];
  return [
    ...faultsOf(world, pod).map((fault) => `Volume ${fault.volume.name} ${describeFault(fault, pod)}.`),
    ...conflictsOf(world, pod).flatMap((conflict) => [
      `${multiAttachError(pod, conflict.disk, conflict.holders)}.`,
      describeConflict(world, pod, conflict),
    ]),
  ];
}

function describeConflict(world: World, pod: Pod, { disk, node, forcedAt }: Conflict): string {
  const claim = disk.persistentVolume?.spec.claimRef?.name;
  const subject = claim ? `The volume of claim ${claim}` : `The disk of volume ${disk.volume.name}`;
  const until = forcedAt === undefined
    ? `It stays on ${node} until every pod that has it there has stopped`
    : `${node} is down and cannot unmount it, so it is detached by force in ${
      Math.ceil(forcedAt - world.now)
    } s`;
  return `${subject} attaches to one node at a time, and this pod is on ${pod.spec.nodeName}. ${until}.`;
}

/** What follows the volume's name. */
function describeFault({ cause }: VolumeFault, pod: Pod): string {
  switch (cause.type) {
    case "plugin": {
      const { source, persistentVolume } = cause;
      const what = persistentVolume
        ? `leads to PersistentVolume ${persistentVolume.metadata.name}, of`
        : "is of";
      const why = source === "gitRepo"
        ? "which Kubernetes 1.34 has turned off"
        : source === "flexVolume"
        ? "and the node has no such driver"
        : "whose plugin has been removed from Kubernetes";
      return `${what} type ${source}, ${why}`;
    }
    case "missingClaim":
      return `names the claim ${cause.claim}, which is not in namespace ${pod.metadata.namespace}`;
    case "unboundClaim":
      return `names the claim ${cause.claim}, which has no volume`;
    case "foreignClaim":
      return `needs a claim ${cause.claim} of its own, and another has that name`;
    case "mode": {
      const isBlock = cause.persistentVolume.spec.volumeMode === "Block";
      return isBlock
        ? "is a block device, which goes in volumeDevices"
        : "is a file system, which goes in volumeMounts";
    }
    case "affinity": {
      const { metadata, spec } = cause.persistentVolume;
      const terms = spec.nodeAffinity!.required!.nodeSelectorTerms
        .map(({ matchExpressions = [] }) => matchExpressions.map(formatRequirement).join(" and "));
      return `leads to PersistentVolume ${metadata.name}, which needs a node with ${terms.join(", or ")}`;
    }
  }
}

/** The kubelet skips a volume that no container mounts, so the pod runs, but the manifest is still at fault. */
export function latentFaults(world: World, pod: Pod): string[] {
  const used = pod.spec.volumes && pod.spec.nodeName && !asDumped(world, pod) && usedVolumes(pod.spec);
  if (!used) return [];
  return faultsOf(world, pod, pod.spec.volumes!.filter((volume) => !used.includes(volume))).map((fault) =>
    `volume ${fault.volume.name} ${
      describeFault(fault, pod)
    }; the pod starts only because no container mounts it`
  );
}
