/** The eviction manager. It looks every 10 s, but only while there is something to see. */
import type { Node } from "../../api/types.ts";
import { timestamp } from "../../base/time.ts";
import { evictionMessage, rankForEviction, type Shortage, STARVABLE } from "../../kubelet/eviction.ts";
import { endPod } from "../../kubelet/life/sync_pod.ts";
import type { PodLoad } from "../../kubelet/load.ts";
import { transitionPeriodOf } from "../../kubelet/node_settings.ts";
import { shortagesOf } from "../../kubelet/pressure.ts";
import { storageViolation, violationMessage } from "../../kubelet/storage_limits.ts";
import { recordEvent } from "../../world/events.ts";
import { defineMemory, type World } from "../../world/world.ts";
import { reportPressure } from "./node_status.ts";
import { actOn } from "./pod_worker.ts";
import { remember } from "./records.ts";

/** After an eviction for pressure, the kubelet looks again as soon as it sees that the pod has gone. */
const CLEANUP_SECONDS = 1;

/** When each node's kubelet looks next. */
const nextLooks = defineMemory<number>("next look for pressure");

/** When each of a node's pressure conditions ends: Infinity while its threshold is met. */
const pressureEnds = defineMemory<ReadonlyMap<string, number>>("pressure conditions");

export function pressuresOn(world: World, node: string): string[] {
  const ends = pressureEnds.get(world, node);
  return ends ? [...ends.keys()] : [];
}

export function forgetPressure(world: World, node: string): void {
  nextLooks.delete(world, node);
  pressureEnds.delete(world, node);
}

/** Gives the time at which to come back: Infinity if only a change can call for that. */
export function manageEvictions(world: World, node: Node, loads: PodLoad[]): number {
  const { name } = node.metadata;
  const shortages = shortagesOf(node, loads, world.config.kubelet);
  const due = nextLooks.get(world, name);
  const isLooking = due !== undefined && due <= world.now;
  const conditionsEnd = updateConditions(world, node, shortages, isLooking);
  if (isLooking) {
    nextLooks.delete(world, name);
    const reclaimed = !evictOverLimit(world, loads) && shortages.length > 0 &&
      reclaim(world, node, loads, shortages[0]);
    if (reclaimed) nextLooks.set(world, name, world.now + CLEANUP_SECONDS);
  } else if (due === undefined && (shortages.length > 0 || loads.some(storageViolation))) {
    const period = world.config.kubelet.evictionMonitoringPeriod;
    nextLooks.set(world, name, (Math.floor(world.now / period) + 1) * period);
  }
  return Math.min(conditionsEnd, nextLooks.get(world, name) ?? Infinity);
}

/** A condition begins when the kubelet sees a shortage. Gives the time at which the first one ends. */
function updateConditions(world: World, node: Node, shortages: Shortage[], isLooking: boolean): number {
  const { name } = node.metadata;
  if (shortages.length === 0 && !pressureEnds.get(world, name)) return Infinity;
  const ends = new Map(pressureEnds.get(world, name));
  for (const [resource, { condition }] of Object.entries(STARVABLE)) {
    const isShort = shortages.some((each) => each.resource === resource);
    if (isShort && isLooking) ends.set(condition, Infinity);
    else if (!isShort && ends.get(condition) === Infinity) {
      ends.set(condition, world.now + transitionPeriodOf(node, world.config.kubelet));
    }
    if (!ends.has(condition)) continue;
    if (ends.get(condition)! <= world.now) ends.delete(condition);
    reportPressure(world, name, condition, ends.has(condition));
  }
  if (ends.size > 0) pressureEnds.set(world, name, ends);
  else pressureEnds.delete(world, name);
  return Math.min(...ends.values());
}

function evictOverLimit(world: World, loads: PodLoad[]): boolean {
  const offenders = loads.filter(storageViolation);
  for (const load of offenders) {
    const violation = storageViolation(load)!;
    remember(world, load.pod, { lastKill: { ...violation, time: timestamp(world.now) } });
    actOn(
      world,
      load.pod,
      (sync) => endPod(sync, { reason: "Evicted", message: violationMessage(violation) }),
    );
  }
  return offenders.length > 0;
}

/** Evicts one pod at most. */
function reclaim(world: World, node: Node, loads: PodLoad[], shortage: Shortage): boolean {
  recordEvent(
    world,
    node,
    "kubelet",
    "Warning",
    "EvictionThresholdMet",
    `Attempting to reclaim ${shortage.resource}`,
  );
  const ranking = rankForEviction(loads, shortage.resource);
  const first = ranking.find(({ critical }) => !critical);
  if (first === undefined) return false;
  const victim = loads.find(({ pod }) =>
    pod.metadata.name === first.pod && pod.metadata.namespace === first.namespace
  )!;
  const message = evictionMessage(victim, shortage);
  remember(world, victim.pod, {
    lastKill: { type: "eviction", time: timestamp(world.now), ...shortage, ranking },
  });
  actOn(world, victim.pod, (sync) => endPod(sync, { reason: "Evicted", message, disruption: message }));
  return true;
}
