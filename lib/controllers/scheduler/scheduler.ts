/** The scheduler's loop: takes each pod that has no node, and binds it or says why it cannot. */
import { isTerminating, keyOf, splitKey, withCondition } from "../../api/metadata.ts";
import { isFinished, priorityOf } from "../../api/pods.ts";
import type { Node, Objects, Pod, PodStatus } from "../../api/types.ts";
import { DEFAULT_SCHEDULER } from "../../api/well_known.ts";
import { bind, updateStatus } from "../../apiserver/calls.ts";
import { equal, groupBy, without } from "../../base/records.ts";
import { volumePlanner } from "../../scheduler/claims.ts";
import type { Diagnosis, Shortage } from "../../scheduler/diagnosis.ts";
import { Placer } from "../../scheduler/placer.ts";
import { profileFor, type SchedulerProfile } from "../../scheduler/profile.ts";
import { Snapshot } from "../../scheduler/snapshot.ts";
import { SELECTED_NODE } from "../../scheduler/volume_matching.ts";
import { recordEvent } from "../../world/events.ts";
import {
  type Controller,
  defineMemory,
  enqueue,
  type Hooks,
  type Index,
  indexed,
  type Memory,
  wakeAt,
  type World,
} from "../../world/world.ts";
import { awaitsStorage, nodeOfRival } from "../storage/attachments.ts";
import { willProvision } from "../storage/provisioner.ts";
import { annotateClaim, reserveVolume } from "../storage/volumes.ts";
import { allocateDevices, driversOf } from "./devices.ts";
import { keysOf } from "./line.ts";
import { backOffEnd, forgetPreemptions, preempt, yieldsItsTurn } from "./preemption.ts";
import { FLUSH, flush, isTicket, park, waitBehind, wakeThoseHelped } from "./queue.ts";
import { holderOf, screen } from "./screening.ts";

const placers: Index<{ world: World; placer: Placer }> = {
  build(world) {
    const seat = { world };
    const objects: Objects = {
      get: (kind, namespace, name) => seat.world.store.get(kind, namespace, name),
      list: (kind, namespace) => seat.world.store.list(kind, namespace),
    };
    const snapshot = new Snapshot(objects, driversOf(world));
    return Object.assign(seat, { placer: new Placer(snapshot, world.config.scheduler.profiles, world.seed) });
  },
  update: ({ placer }, change) => placer.apply(change),
  moveTo: (seat, fork) => void (seat.world = fork),
};

const placerOf = (world: World): Placer => indexed(world, placers).placer;

/** What lies behind the PodScheduled message of each pod that was turned down, by UID. */
export const shortages: Memory<Shortage | undefined> = defineMemory("shortages");

/** The scheduler's view of the cluster as it stands. */
export function snapshotOf(world: World): Snapshot {
  return placerOf(world).snapshot;
}

/** Undefined for a pod that is left to some other scheduler. */
export function profileOf({ config }: World, pod: Pod): SchedulerProfile | undefined {
  return profileFor(pod.spec, config.scheduler.profiles);
}

/** Whether it is for this scheduler to find the pod a node now. */
export function awaitsScheduling(world: World, pod: Pod): boolean {
  const profile = pod.spec.nodeName ? undefined : profileOf(world, pod);
  return profile !== undefined && !isTerminating(pod) && !isFinished(pod) &&
    !(pod.spec.schedulingGates?.length && profile.stages.preEnqueue.includes("SchedulingGates"));
}

/** What comes of a gated pod that a profile without SchedulingGates has found a node for. */
export function bindingFailure({ metadata: { name }, spec }: Pod): string | undefined {
  return spec.schedulingGates?.length
    ? `running Bind plugin "DefaultBinder": Operation cannot be fulfilled on pods/binding "${name}": ` +
      `pod ${name} has non-empty .spec.schedulingGates`
    : undefined;
}

export const scheduler: Controller = {
  name: DEFAULT_SCHEDULER,

  watches: {
    Pod(world, change) {
      const { before, after } = change;
      const isNewQuestion = after && awaitsScheduling(world, after) &&
        (!before || !equal(before.spec, after.spec) ||
          !equal(before.metadata.labels, after.metadata.labels) ||
          before.status?.resourceClaimStatuses !== after.status?.resourceClaimStatuses);
      if (isNewQuestion) enqueue(world, DEFAULT_SCHEDULER, keyOf(after));
      if (!after) {
        shortages.delete(world, before!.metadata.uid!);
        forgetPreemptions(world, before!);
      }
      wakeThoseHelped(world, change);
    },
    Node: wakeThoseHelped,
    DeviceClass: wakeThoseHelped,
    Namespace: wakeThoseHelped,
    PersistentVolume: wakeThoseHelped,
    PersistentVolumeClaim: wakeThoseHelped,
    ResourceClaim: wakeThoseHelped,
    ResourceSlice: wakeThoseHelped,
    StorageClass: wakeThoseHelped,
    CSIDriver: wakeThoseHelped,
    CSINode: wakeThoseHelped,
    CSIStorageCapacity: wakeThoseHelped,
    VolumeAttachment: wakeThoseHelped,
  },

  // The highest priority first; among equals, the first to ask.
  order(world, keys) {
    const byPriority = groupBy(keys, (key) => {
      const pod = isTicket(key) ? holderOf(world, key) : podAt(world, key);
      return pod ? priorityOf(pod) : 0;
    });
    if (byPriority.size === 1) return keys;
    return [...byPriority].sort(([a], [b]) => b - a).flatMap(([, equals]) => equals);
  },

  reconcile(world, key) {
    if (key === FLUSH) return flush(world);
    if (!isTicket(key)) return attempt(world, key);
    screen(world, key, placerOf(world).room, (party, outlook) => {
      if (outlook !== "hopeful") return waitBehind(world, party, outlook.walls);
      for (const each of keysOf(party)) attempt(world, each);
    });
  },
};

function attempt(world: World, key: string): void {
  const pod = podAt(world, key);
  if (pod === undefined || !awaitsScheduling(world, pod)) return;
  const due = backOffEnd(world, pod);
  if (due > world.now) return wakeAt(world, DEFAULT_SCHEDULER, key, due);
  if (yieldsItsTurn(world, pod)) return enqueue(world, DEFAULT_SCHEDULER, key);
  const rival = world.hooks.partsSharers && pod.spec.volumes ? nodeOfRival(world, pod) : undefined;
  // A pod that comes while the volume is being made must follow the first, which is luck too.
  if (rival !== undefined && awaitsStorage(world, pod)) return enqueue(world, DEFAULT_SCHEDULER, key);
  const { node, diagnosis } = placerOf(world).place(pod, tieBreakerFor(world, rival));
  const failure = node && bindingFailure(pod);
  if (failure) turnDown(world, pod, { message: failure, plugins: [], isError: true });
  else if (node) assign(world, pod, node.object);
  else if (diagnosis.isGated) park(world, pod, diagnosis.plugins);
  else turnDown(world, pod, world.hooks.sparesVictims ? without(diagnosis, "preemption") : diagnosis);
}

function tieBreakerFor({ hooks: { chooseAmongTied } }: World, rival?: string): Hooks["chooseAmongTied"] {
  if (chooseAmongTied || rival === undefined) return chooseAmongTied;
  return (_, tied) => tied.find((name) => name !== rival);
}

function podAt(world: World, key: string): Pod | undefined {
  const { 0: namespace, 1: name } = splitKey(key);
  return world.store.get("Pod", namespace, name);
}

/** Whether the plugin picks volumes or devices for a pod, and writes its choice down. */
export function bindsWith(
  { stages }: SchedulerProfile,
  plugin: "VolumeBinding" | "DynamicResources",
): boolean {
  return [stages.filter, stages.reserve, stages.preBind].every((names) => names.includes(plugin));
}

function assign(world: World, pod: Pod, node: Node): void {
  const { name } = node.metadata;
  const profile = profileOf(world, pod)!;
  const plan = pod.spec.volumes && bindsWith(profile, "VolumeBinding")
    ? volumePlanner(pod, snapshotOf(world).storage).planFor(node)
    : undefined;
  // A real scheduler holds the pod's place while its volumes are made. Here that takes no time, so it binds.
  if (plan?.toProvision.some((claim) => !willProvision(world, claim))) park(world, pod, ["VolumeBinding"]);
  else {
    bind(world, pod, name);
    if (pod.spec.resourceClaims && bindsWith(profile, "DynamicResources")) {
      allocateDevices(world, snapshotOf(world), pod, node);
    }
    const message = `Successfully assigned ${pod.metadata.namespace}/${pod.metadata.name} to ${name}`;
    recordEvent(world, pod, profile.name, "Normal", "Scheduled", message);
  }
  // After the binding, so that the moment before it still shows the choice that the scheduler had.
  for (const { claim, volume } of plan?.matched ?? []) reserveVolume(world, volume, claim);
  for (const claim of plan?.toProvision ?? []) annotateClaim(world, claim, { [SELECTED_NODE]: name });
}

function turnDown(
  world: World,
  pod: Pod,
  { message, plugins, preemption, hopeless, isError, shortage, deallocate }: Diagnosis,
): void {
  recordEvent(world, pod, profileOf(world, pod)!.name, "Warning", "FailedScheduling", message);
  shortages.set(world, pod.metadata.uid!, shortage);
  const conditions = withCondition(pod.status?.conditions, {
    type: "PodScheduled",
    status: "False",
    reason: isError ? "SchedulerError" : "Unschedulable",
    message,
    observedGeneration: pod.metadata.generation,
    lastProbeTime: null,
  }, world.now);
  const status: PodStatus = {
    ...pod.status,
    conditions,
    ...preemption && { nominatedNodeName: preemption.node.name },
  };
  updateStatus(
    world,
    pod,
    hopeless && status.nominatedNodeName ? without(status, "nominatedNodeName") : status,
  );
  park(world, pod, plugins, !hopeless && status.nominatedNodeName !== undefined);
  if (deallocate) updateStatus(world, deallocate, {});
  if (preemption) preempt(world, snapshotOf(world), pod, preemption);
}
