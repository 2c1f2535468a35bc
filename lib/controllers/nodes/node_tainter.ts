/** Puts a NoExecute taint on each node that is not Ready, one node at a time in each zone. */
import { byKey, conditionOf } from "../../api/metadata.ts";
import type { Node, Taint } from "../../api/types.ts";
import { revise } from "../../apiserver/calls.ts";
import { groupBy } from "../../base/records.ts";
import { timeOf, timestamp } from "../../base/time.ts";
import { type Controller, defineMemory, enqueue, wakeAt, type World } from "../../world/world.ts";
import { isFullDisruption, isNodeReady, taintInterval, zoneOf } from "./zones.ts";

const NAME = "node-tainter";
const ALL_NODES = "";

/** By the status of the Ready condition. */
const TAINT_KEYS = new Map([
  ["False", "node.kubernetes.io/not-ready"],
  ["Unknown", "node.kubernetes.io/unreachable"],
]);

/** A zone's nodes that wait for their taint, from `next` on, and when the one before got it. */
interface Queue {
  names: string[];
  next: number;
  interval: number;
  lastTainted: number;
}

/** By zone. Only zones that have had a node down are here. */
const queues = defineMemory<Queue>("taint queues");

const isManaged = ({ key, effect }: Taint): boolean =>
  effect === "NoExecute" && [...TAINT_KEYS.values()].includes(key);
const isTainted = (node: Node): boolean => node.spec?.taints?.some(isManaged) ?? false;
const keyFor = (node: Node): string | undefined => TAINT_KEYS.get(conditionOf(node, "Ready")?.status ?? "");
const downSince = (node: Node): number => timeOf(conditionOf(node, "Ready")?.lastTransitionTime);

/** A key is a zone, or stands for all nodes, since each node's fate depends on the health of the others. */
export const nodeTainter: Controller = {
  name: NAME,
  watches: {
    Node(world, { before, after }) {
      const isTroubled = [before, after].some((node) => node && (keyFor(node) || isTainted(node)));
      if (!isTroubled && queues.all(world).size === 0) return;
      // A node that has just had its turn changes no queue, and a large zone has many turns.
      const queue = before && after && !isTainted(before) && isTainted(after)
        ? queues.get(world, zoneOf(after))
        : undefined;
      const hadTurn = queue?.lastTainted === world.now &&
        queue.names[queue.next - 1] === after!.metadata.name;
      if (!hadTurn) enqueue(world, NAME, ALL_NODES);
    },
  },
  // The queues are brought up to date before any is served.
  order: (_, keys) => keys.toSorted(),
  reconcile: (world, key) => key === ALL_NODES ? formQueues(world) : taintNext(world, key),
};

function formQueues(world: World): void {
  const nodes = world.store.list("Node");
  const hasGivenUp = isFullDisruption(nodes);
  // Taking a taint off, or swapping it for the other, does not wait its turn.
  for (const node of nodes.filter(isTainted)) setTaint(world, node, hasGivenUp ? undefined : keyFor(node));
  const zones = groupBy(nodes, zoneOf);
  for (const zone of [...queues.all(world).keys()]) {
    if (zones.get(zone)?.every(isNodeReady) ?? true) queues.delete(world, zone);
  }
  for (const [zone, members] of zones) {
    if (members.every(isNodeReady)) continue;
    const waiting = members.filter((node) => keyFor(node) && !isTainted(node))
      .sort((a, b) => downSince(a) - downSince(b) || byKey(a, b));
    queues.set(world, zone, {
      names: waiting.map(({ metadata }) => metadata.name),
      next: 0,
      interval: hasGivenUp ? Infinity : taintInterval(members, world.config.controllers),
      lastTainted: queues.get(world, zone)?.lastTainted ?? -Infinity,
    });
    taintNext(world, zone);
  }
}

function taintNext(world: World, zone: string): void {
  const queue = queues.get(world, zone);
  const node = queue && world.store.get("Node", "", queue.names[queue.next] ?? "");
  if (!queue || !node || queue.interval === Infinity) return;
  const due = queue.lastTainted + queue.interval;
  if (due > world.now) return wakeAt(world, NAME, zone, due);
  queues.set(world, zone, { ...queue, next: queue.next + 1, lastTainted: world.now });
  setTaint(world, node, keyFor(node));
  enqueue(world, NAME, zone);
}

function setTaint(world: World, node: Node, key: string | undefined): void {
  const taints = (node.spec?.taints ?? []).filter((taint) => !isManaged(taint) || taint.key === key);
  if (taints.length === node.spec?.taints?.length && taints.some(isManaged)) return;
  if (key && !taints.some(isManaged)) {
    taints.push({ key, effect: "NoExecute", timeAdded: timestamp(world.now) });
  }
  revise(world, node, { spec: { ...node.spec, taints: taints.length > 0 ? taints : undefined } });
}
