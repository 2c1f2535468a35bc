/** Arithmetic on requests: what a node has left after its DaemonSets, and how many nodes pods must fill. */
import { controllerOf } from "../../api/metadata.ts";
import { isActive } from "../../api/pods.ts";
import { amountIn, type Amounts, requestedAmounts } from "../../api/resources.ts";
import type { Pod } from "../../api/types.ts";
import { addCount, sum } from "../../base/numbers.ts";
import { entry } from "../../base/records.ts";
import { targetNodeOf } from "../../controllers/daemon_set/pods.ts";
import type { World } from "../../world/world.ts";
import type { Survey } from "../survey.ts";

/** So many pods that ask for the same. */
export interface Batch {
  count: number;
  amounts: Amounts;
}

/** How much of a resource a node has for pods other than its DaemonSets'. */
export type Room = (resource: string) => number;

export function isDaemon(pod: Pod | undefined): boolean {
  return pod !== undefined && controllerOf(pod)?.kind === "DaemonSet";
}

export function batchOf({ spec }: Pod, count: number): Batch {
  return { count, amounts: new Map([...requestedAmounts(spec), ["pods", 1]]) };
}

/** A DaemonSet's pod counts against its node even while it is Pending. */
export function roomsIn(world: World): Map<string, Room> {
  const held = new Map<string | undefined, Map<string, number>>();
  for (const pod of world.store.list("Pod")) {
    if (!isDaemon(pod) || !isActive(pod)) continue;
    const totals = entry(held, targetNodeOf(pod), () => new Map<string, number>());
    for (const [resource, amount] of batchOf(pod, 1).amounts) addCount(totals, resource, amount);
  }
  return new Map(
    world.store.list("Node").map(({ metadata: { name }, status }) => {
      const [allocatable, daemons] = [status?.allocatable, held.get(name)];
      return [
        name,
        (resource) => Math.max(0, amountIn(allocatable, resource) - (daemons?.get(resource) ?? 0)),
      ];
    }),
  );
}

/** How many pods of the batch a node holds, if it has no others. */
function perNode({ amounts }: Batch, room: Room): number {
  return Math.min(
    ...[...amounts].map(([name, amount]) => amount > 0 ? Math.floor(room(name) / amount) : Infinity),
  );
}

function totalsOf(batches: Batch[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { count, amounts } of batches) {
    for (const [resource, amount] of amounts) addCount(totals, resource, count * amount);
  }
  return totals;
}

/** How many such nodes the batches fill at the least, as a fraction. Pods that fit no such node are left out. */
export function nodesFilled(batches: Batch[], room: Room): number {
  const fitting = batches.filter((batch) => perNode(batch, room) > 0);
  return Math.max(
    0,
    ...[...totalsOf(fitting)].map(([resource, total]) => total > 0 ? total / room(resource) : 0),
    fitting.reduce((most, batch) => Math.max(most, batch.count / perNode(batch, room)), 0),
  );
}

/** The pods that must all run at once. Those that may end could take turns, so they are left out. */
export function lastingPods(workloads: Survey[]): Batch[] {
  return workloads.flatMap(({ object, pods, wanted }) => {
    const lasts = (pod: Pod): boolean =>
      isActive(pod) && !isDaemon(pod) && (pod.spec.restartPolicy ?? "Always") === "Always";
    const batches = object.kind === "CronJob" ? [] : pods.filter(lasts).map((pod) => batchOf(pod, wanted));
    if (batches.length === 0) return [];
    // In a rollout the pods differ, and only the least of each request is certain.
    const least = (resource: string): number =>
      batches.reduce((low, { amounts }) => Math.min(low, amounts.get(resource) ?? 0), Infinity);
    return [{
      count: wanted,
      amounts: new Map([...batches[0].amounts.keys()].map((name) => [name, least(name)])),
    }];
  });
}

/**
 * A test that is false only for counts whose nodes cannot hold the pods, however they are placed.
 * `pools` has the room on some nodes of each pool, and `others` that on each node that is there anyway.
 */
export function boundOn(batches: Batch[], pools: Room[][], others: Room[]): (counts: number[]) => boolean {
  const needOf = (wanted: number, offer: (room: Room) => number) => ({
    wanted: wanted - sum(others, offer),
    offers: pools.map((rooms) => rooms.reduce((most, room) => Math.max(most, offer(room)), 0)),
  });
  const needs = [
    ...[...totalsOf(batches)].map(([resource, total]) => needOf(total, (room) => room(resource))),
    ...batches.filter(({ count }) => count > 1).map((batch) =>
      needOf(batch.count, (room) => perNode(batch, room))
    ),
    // What no pool offers is no matter of counts, and a check says more about it.
  ].filter(({ offers }) => offers.some((offer) => offer > 0));
  return (counts) =>
    needs.every(({ wanted, offers }) => sum(offers.keys(), (i) => offers[i] * counts[i]) >= wanted);
}
