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

const victimsByPod = defineMemory<Pod[]>("victims of preemption");

/** The pods that were deleted to make room for this one, as they were then. */
export function victimsOf(world: World, { metadata }: Pod): Pod[] {
  return victimsByPod.get(world, metadata.uid!) ?? [];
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
  for (const victim of victims.filter((victim) => !isTerminating(victim))) {
    victimsByPod.set(world, pod.metadata.uid!, [...victimsOf(world, pod), victim]);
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
