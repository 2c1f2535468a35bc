/** Mirrors a node's state in its taints, which is how the scheduler learns of it. */
import { conditionOf } from "../../api/metadata.ts";
import type { Node, Taint } from "../../api/types.ts";
import { revise } from "../../apiserver/calls.ts";
import { timestamp } from "../../base/time.ts";
import { type Controller, enqueue } from "../../world/world.ts";

const NAME = "node-lifecycle";

const has = (type: string, status: string) => (node: Node): boolean =>
  conditionOf(node, type)?.status === status;

/** When each NoSchedule taint applies. */
const TAINTS = new Map<string, (node: Node) => boolean>([
  ["node.kubernetes.io/not-ready", has("Ready", "False")],
  ["node.kubernetes.io/unreachable", has("Ready", "Unknown")],
  ["node.kubernetes.io/memory-pressure", has("MemoryPressure", "True")],
  ["node.kubernetes.io/disk-pressure", has("DiskPressure", "True")],
  ["node.kubernetes.io/pid-pressure", has("PIDPressure", "True")],
  ["node.kubernetes.io/network-unavailable", has("NetworkUnavailable", "True")],
  ["node.kubernetes.io/unschedulable", (node) => node.spec?.unschedulable === true],
]);

export const nodeLifecycle: Controller = {
  name: NAME,
  watches: { Node: (world, { after }) => after && enqueue(world, NAME, after.metadata.name) },
  reconcile(world, name) {
    const node = world.store.get("Node", "", name);
    if (node === undefined) return;
    const isManaged = ({ key, effect }: Taint): boolean => effect === "NoSchedule" && TAINTS.has(key);
    const wanted = [...TAINTS].filter(([, applies]) => applies(node)).map(([key]) => key);
    const kept = (node.spec?.taints ?? []).filter((taint) => !isManaged(taint) || wanted.includes(taint.key));
    const added = wanted.filter((key) => !kept.some((taint) => isManaged(taint) && taint.key === key));
    const taints = [
      ...kept,
      ...added.map((key) => ({ key, effect: "NoSchedule", timeAdded: timestamp(world.now) })),
    ];
    revise(world, node, { spec: { ...node.spec, taints: taints.length > 0 ? taints : undefined } });
  },
};
