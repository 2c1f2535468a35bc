/** Attaches a single-node volume to the node of its pods, and lets no other node have it until they have stopped. */
import { attachmentIdOf, exclusiveDisksOf } from "../../api/attachment.ts";
import { diskOf, STAND_IN_DRIVER, volumeOf } from "../../api/disks.ts";
import { byKey } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import type { Node, PersistentVolume, Pod } from "../../api/types.ts";
import { remove } from "../../apiserver/calls.ts";
import { equal } from "../../base/records.ts";
import { absent, assumed } from "../../world/caveats.ts";
import { type EventType, recordEvent } from "../../world/events.ts";
import { defineLookup, podsOnNode } from "../../world/lookups.ts";
import { isNodeUp } from "../../world/metrics/usage.ts";
import { type Controller, enqueue, wakeAt, type World } from "../../world/world.ts";
import { cameUp } from "../kubelet/node_status.ts";
import { lookAgain } from "../kubelet/pod_worker.ts";
import {
  ATTACH_DETACH as NAME,
  type Attachment,
  attachments,
  multiAttachError,
  type User,
  usersOf,
  volumesOfDisk,
} from "./attachments.ts";

/** How long a node that is down is given to unmount a volume that no pod wants there. */
export const FORCED_DETACH_SECONDS = 360;

const recordsOnNode = defineLookup("VolumeAttachment", ({ spec }) => [spec.nodeName]);

const nodeWantedBy = (pod: Pod | undefined): string | undefined =>
  pod?.spec.volumes && !isFinished(pod) ? pod.spec.nodeName : undefined;

const isOutOfService = (node: Node | undefined): boolean =>
  node?.spec?.taints?.some(({ key }) => key === "node.kubernetes.io/out-of-service") ?? false;

function wakeDisksOf(world: World, pod: Pod): void {
  for (const { id } of exclusiveDisksOf(pod, world.store)) enqueue(world, NAME, id);
}

function wakeVolume(world: World, volume: PersistentVolume | undefined): void {
  const id = volume && attachmentIdOf(volume);
  if (id !== undefined) enqueue(world, NAME, id);
}

/** A key is the id of a disk. */
export const attachDetach: Controller = {
  name: NAME,
  watches: {
    Pod(world, { before, after }) {
      if (nodeWantedBy(before) !== nodeWantedBy(after)) wakeDisksOf(world, (after ?? before)!);
    },
    PersistentVolumeClaim(world, { before, after }) {
      if (before?.status?.phase === after?.status?.phase) return;
      wakeVolume(world, volumeOf((after ?? before)!, world.store));
    },
    PersistentVolume(world, { before, after }) {
      if (!equal(before?.spec.accessModes, after?.spec.accessModes)) wakeVolume(world, after ?? before);
    },
    CSIDriver(world) {
      for (const pod of world.store.list("Pod")) wakeDisksOf(world, pod);
      for (const id of attachments.all(world).keys()) enqueue(world, NAME, id);
    },
    Node(world, change) {
      if (!cameUp(change) && !isOutOfService(change.after)) return;
      const { name } = change.after!.metadata;
      for (const pod of podsOnNode(world, name)) wakeDisksOf(world, pod);
      for (const [id, { node }] of attachments.all(world)) if (node === name) enqueue(world, NAME, id);
    },
  },
  reconcile(world, id) {
    const users = usersOf(world, id);
    const before = attachments.get(world, id);
    const held = (before && keepOrDetach(world, id, before, users)) ?? attach(world, users);
    if (held) attachments.set(world, id, { ...held, told: tellOthers(world, held, users) });
    else attachments.delete(world, id);
    if (held?.node === before?.node) return;
    for (const { pod } of users) if (isWaiting(pod)) lookAgain(world, pod, world.now);
  },
};

function isWaiting({ status }: Pod): boolean {
  return status?.phase === "Pending" && status.containerStatuses !== undefined;
}

function keepOrDetach(world: World, id: string, held: Attachment, users: User[]): Attachment | undefined {
  const { node, told, isMounted, unwantedSince = world.now } = held;
  const isUp = isNodeUp(world, node);
  if (users.some((user) => user.node === node)) return { node, told, isMounted: isMounted || isUp };
  const forcedAt = unwantedSince + FORCED_DETACH_SECONDS;
  if (isMounted && !isUp && world.now < forcedAt && !isOutOfService(world.store.get("Node", "", node))) {
    wakeAt(world, NAME, id, forcedAt);
    return { ...held, unwantedSince };
  }
  // Podlab makes no such objects, but a dump may have brought some.
  const names = volumesOfDisk(world, id).map(({ metadata }) => metadata.name);
  for (const record of recordsOnNode(world, node)) {
    if (names.includes(record.spec.source.persistentVolumeName ?? "")) remove(world, record);
  }
}

/** A dump's pod that runs has the volume already. Otherwise the pod that has waited longest gets it. */
function attach(world: World, users: User[]): Attachment | undefined {
  const rank = ({ pod }: User): number =>
    pod.status?.phase === "Running" ? -1 : Number(pod.metadata.resourceVersion);
  const [first] = users.filter(({ node }) => world.store.get("Node", "", node))
    .sort((a, b) => rank(a) - rank(b) || byKey(a.pod, b.pod));
  if (!first) return undefined;
  const isInUse = first.pod.status?.phase === "Running";
  for (const { pod, disk } of users.filter(({ node }) => node === first.node && !isInUse)) {
    tell(
      world,
      pod,
      "Normal",
      "SuccessfulAttachVolume",
      `AttachVolume.Attach succeeded for volume "${disk.name}" `,
    );
  }
  return { node: first.node, isMounted: isInUse || isNodeUp(world, first.node), told: [] };
}

/** Kubernetes reports the conflict once for each node, so a pod that comes there later gets no event. */
function tellOthers(world: World, held: Attachment, users: User[]): string[] {
  const holders = users.filter(({ node }) => node === held.node).map(({ pod }) => pod);
  const others = users.filter(({ node }) => node !== held.node && world.store.get("Node", "", node));
  for (const { pod, disk } of others.filter(({ node }) => !held.told.includes(node))) {
    tell(world, pod, "Warning", "FailedAttachVolume", multiAttachError(pod, disk, holders));
    const driver = disk.persistentVolume && diskOf(disk.persistentVolume)?.driver;
    if (driver && driver !== STAND_IN_DRIVER && !world.store.get("CSIDriver", undefined, driver)) {
      assumed(world, absent("CSIDriver", driver), "not in the input, so taken to attach its volumes", {
        object: pod,
      });
    }
  }
  return [...new Set(others.map(({ node }) => node))];
}

function tell(world: World, pod: Pod, type: EventType, reason: string, message: string): void {
  recordEvent(world, pod, NAME, type, reason, message);
}
