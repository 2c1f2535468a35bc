/** Where each single-node volume is attached, and which pods want it. */
import { attachmentIdOf, type ExclusiveDisk, exclusiveDisksOf } from "../../api/attachment.ts";
import { idOf, inTreeDisk } from "../../api/disks.ts";
import { keyOf } from "../../api/metadata.ts";
import { claimNamesOf, isFinished } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { usedVolumes } from "../../kubelet/life/references.ts";
import { claimsOf } from "../../scheduler/claims.ts";
import { defineLookup } from "../../world/lookups.ts";
import { defineMemory, type Memory, type World } from "../../world/world.ts";
import { ephemeralVolumes } from "./ephemeral_volumes.ts";
import { provisioner } from "./provisioner.ts";
import { podsByClaim, volumeBinder } from "./volumes.ts";

export const ATTACH_DETACH = "attachdetach-controller";

export interface Attachment {
  node: string;
  /** Whether the node's kubelet has had the chance to mount it. */
  isMounted: boolean;
  /** When the last pod that wanted it there went, if the node was down by then. */
  unwantedSince?: number;
  /** The other nodes whose pods have been told that they must wait. */
  told: readonly string[];
}

/** By the disk's id. */
export const attachments: Memory<Attachment> = defineMemory("volume attachments");

export const volumesOfDisk = defineLookup("PersistentVolume", (volume) => {
  const id = attachmentIdOf(volume);
  return id === undefined ? [] : [id];
});

const inlineUsers = defineLookup(
  "Pod",
  ({ spec }) => spec.volumes?.flatMap((volume) => inTreeDisk(volume) ?? []).map(idOf) ?? [],
);

export interface User {
  pod: Pod;
  node: string;
  disk: ExclusiveDisk;
}

/** The pods that have a node and have not ended, whether or not a container mounts the disk. */
export function usersOf(world: World, id: string): User[] {
  const claimants = volumesOfDisk(world, id).flatMap(({ spec: { claimRef } }) =>
    claimRef ? podsByClaim(world, `${claimRef.namespace}/${claimRef.name}`) : []
  );
  return [...new Set([...claimants, ...inlineUsers(world, id)])].flatMap((pod) => {
    const node = pod.spec.nodeName;
    const disk = node && !isFinished(pod) &&
      exclusiveDisksOf(pod, world.store).find((disk) => disk.id === id);
    return disk ? [{ pod, node, disk }] : [];
  });
}

const STORAGE_CONTROLLERS = [ephemeralVolumes.name, volumeBinder.name, provisioner.name, ATTACH_DETACH];

/** Whether the controllers may still bind or attach one of the pod's volumes in this instant. */
export function awaitsStorage(world: World, pod: Pod): boolean {
  return claimNamesOf(pod).length > 0 && STORAGE_CONTROLLERS.some((name) => world.queues.get(name)?.size);
}

/** The disks that the pod's kubelet waits for. */
export function unattachedDisks(world: World, pod: Pod): ExclusiveDisk[] {
  if (!pod.spec.volumes || !world.queues.has(ATTACH_DETACH)) return [];
  return exclusiveDisksOf(pod, world.store).filter(({ id, volume }) =>
    attachments.get(world, id)?.node !== pod.spec.nodeName && usedVolumes(pod.spec).includes(volume)
  );
}

/** The message of a FailedAttachVolume event. It names only the holders in the pod's own namespace. */
export function multiAttachError(pod: Pod, { name }: ExclusiveDisk, holders: Pod[]): string {
  const near = holders.filter(({ metadata }) => metadata.namespace === pod.metadata.namespace);
  const users = [
    near.length > 0 && `pod(s) ${near.map(({ metadata }) => metadata.name).sort().join(", ")}`,
    near.length < holders.length && `${holders.length - near.length} pod(s) in different namespaces`,
  ].filter(Boolean).join(" and ");
  return `Multi-Attach error for volume "${name}" Volume is already ${
    users ? `used by ${users}` : "exclusively attached to one node and can't be attached to another"
  }`;
}

/** The node of another pod that has one of this pod's claims or disks, if that may be a single-node volume. */
export function nodeOfRival(world: World, pod: Pod): string | undefined {
  // A claim that is still unbound leads to no disk yet.
  const unbound = claimsOf(pod, world.store).filter(({ spec }) =>
    !spec.volumeName && !spec.accessModes?.some((mode) => mode.endsWith("Many"))
  );
  return [
    ...exclusiveDisksOf(pod, world.store).flatMap(({ id }) => usersOf(world, id).map((user) => user.pod)),
    ...unbound.flatMap((claim) => podsByClaim(world, keyOf(claim))),
  ].find((other) => other.spec.nodeName && !isFinished(other))?.spec.nodeName;
}
