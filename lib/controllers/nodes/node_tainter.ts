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

/** When a node was last tainted, by zone. Only zones that have had a node down are here. */
const lastTainted = defineMemory<number>("last tainted");

const isManaged = ({ key, effect }: Taint): boolean =>
  effect === "NoExecute" && [...TAINT_KEYS.values()].includes(key);
const isTainted = (node: Node): boolean => node.spec?.taints?.some(isManaged) ?? false;
const keyFor = (node: Node): string | undefined => TAINT_KEYS.get(conditionOf(node, "Ready")?.status ?? "");
const downSince = (node: Node): number => timeOf(conditionOf(node, "Ready")?.lastTransitionTime);

/** One key stands for all nodes, since each node's fate depends on the health of the others. */
export const nodeTainter: Controller = {
  name: NAME,
  watches: {
    Node(world, { before, after }) {
      const isTroubled = [before, after].some((node) => node && (keyFor(node) || isTainted(node)));
      if (isTroubled || lastTainted.all(world).size > 0) enqueue(world, NAME, ALL_NODES);
    },
  },
  reconcile(world) {
    const nodes = world.store.list("Node");
    const hasGivenUp = isFullDisruption(nodes);
    // Taking a taint off, or swapping it for the other, does not wait its turn.
    for (const node of nodes.filter(isTainted)) setTaint(world, node, hasGivenUp ? undefined : keyFor(node));
    for (const [zone, members] of groupBy(nodes, zoneOf)) {
      if (members.every(isNodeReady)) lastTainted.delete(world, zone);
      else taintNext(world, zone, members, hasGivenUp);
    }
  },
};

function taintNext(world: World, zone: string, members: Node[], hasGivenUp: boolean): void {
  const interval = hasGivenUp ? Infinity : taintInterval(members, world.config.controllers);
  const last = lastTainted.get(world, zone) ?? -Infinity;
  lastTainted.set(world, zone, last);
  const [next] = members.filter((node) => keyFor(node) && !isTainted(node))
    .sort((a, b) => downSince(a) - downSince(b) || byKey(a, b));
  if (next === undefined || interval === Infinity) return;
  if (last + interval > world.now) return wakeAt(world, NAME, ALL_NODES, last + interval);
  lastTainted.set(world, zone, world.now);
  setTaint(world, next, keyFor(next));
}

function setTaint(world: World, node: Node, key: string | undefined): void {
  const taints = (node.spec?.taints ?? []).filter((taint) => !isManaged(taint) || taint.key === key);
  if (taints.length === node.spec?.taints?.length && taints.some(isManaged)) return;
  if (key && !taints.some(isManaged)) {
    taints.push({ key, effect: "NoExecute", timeAdded: timestamp(world.now) });
  }
  revise(world, node, { spec: { ...node.spec, taints: taints.length > 0 ? taints : undefined } });
}
