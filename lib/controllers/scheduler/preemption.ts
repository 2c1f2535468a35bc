/** Carries out a preemption that the dry run has planned. */
import { isTerminating, keyOf } from "../../api/metadata.ts";
import { priorityOf } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { DEFAULT_SCHEDULER } from "../../api/well_known.ts";
import { disrupt, updateStatus } from "../../apiserver/calls.ts";
import { without } from "../../base/records.ts";
import { type Candidate, PREEMPTION_REASON } from "../../scheduler/preemption.ts";
import type { Snapshot } from "../../scheduler/snapshot.ts";
import { recordEvent } from "../../world/events.ts";
import { defineMemory, enqueue, type World } from "../../world/world.ts";

/** A pod's victims, how many times it has preempted, and when it last did. */
const records = defineMemory<{ victims: Pod[]; times: number; at: number }>("preemptions");

/** The pods whose next try must come after that of their victims' replacements. */
const yielding = defineMemory<true>("yielding to replacements");

const TIMES_AT_ONCE = 10;
/** The longest back-off of a real scheduler, by default. */
const BACK_OFF_SECONDS = 10;

/** The pods that were deleted to make room for this one, as they were then. */
export function victimsOf(world: World, { metadata }: Pod): Pod[] {
  return records.get(world, metadata.uid!)?.victims ?? [];
}

/**
 * True once after a preemption in which the pod or a victim minds other pods. A victim may stop at once here, but
 * in Kubernetes its replacement is placed while it stops. A nomination keeps the pod's room, and not its spread.
 */
export function yieldsItsTurn(world: World, { metadata }: Pod): boolean {
  const yields = yielding.get(world, metadata.uid!) ?? false;
  yielding.delete(world, metadata.uid!);
  return yields;
}

function mindsOtherPods({ spec: { affinity, topologySpreadConstraints = [] } }: Pod): boolean {
  return affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution !== undefined ||
    topologySpreadConstraints.some(({ whenUnsatisfiable }) => whenUnsatisfiable === "DoNotSchedule");
}

/** Its victims' replacements can undo a pod's work without end, as by skewing its spread. */
export function keepsPreempting(world: World, { metadata }: Pod): boolean {
  return (records.get(world, metadata.uid!)?.times ?? 0) >= TIMES_AT_ONCE;
}

/** When the pod may be tried again. Each preemption takes a real cluster time, so after a few it does here too. */
export function backOffEnd(world: World, pod: Pod): number {
  return keepsPreempting(world, pod)
    ? records.get(world, pod.metadata.uid!)!.at + BACK_OFF_SECONDS
    : -Infinity;
}

export function forgetPreemptions(world: World, { metadata }: Pod): void {
  records.delete(world, metadata.uid!);
  yielding.delete(world, metadata.uid!);
}

/** The victims are deleted, not evicted: they get their grace period, but no budget can refuse. */
export function preempt(world: World, snapshot: Snapshot, pod: Pod, { node, victims }: Candidate): void {
  const { schedulerName = DEFAULT_SCHEDULER } = pod.spec;
  const outranked = [...snapshot.nominated.get(node.name) ?? []].filter((other) =>
    priorityOf(other) < priorityOf(pod)
  );
  for (const other of outranked) {
    updateStatus(world, other, without(other.status!, "nominatedNodeName"));
    enqueue(world, DEFAULT_SCHEDULER, keyOf(other));
  }
  const fresh = victims.filter((victim) => !isTerminating(victim));
  if (fresh.length === 0) return;
  const { victims: earlier = [], times = 0 } = records.get(world, pod.metadata.uid!) ?? {};
  records.set(world, pod.metadata.uid!, { victims: [...earlier, ...fresh], times: times + 1, at: world.now });
  if ([pod, ...fresh].some(mindsOtherPods)) yielding.set(world, pod.metadata.uid!, true);
  for (const victim of fresh) {
    disrupt(world, victim, {
      reason: PREEMPTION_REASON,
      message: `${schedulerName}: preempting to accommodate a higher priority pod`,
      observedGeneration: victim.metadata.generation,
    });
    recordEvent(
      world,
      victim,
      schedulerName,
      "Normal",
      "Preempted",
      `Preempted by pod ${pod.metadata.uid} on node ${node.name}`,
    );
  }
}
