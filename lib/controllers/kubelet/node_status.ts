/** The conditions that a kubelet reports for its node. */
import { conditionOf, withCondition } from "../../api/metadata.ts";
import type { Change, Condition, Node } from "../../api/types.ts";
import { replace, updateStatus } from "../../apiserver/calls.ts";
import { timestamp } from "../../base/time.ts";
import { recordEvent } from "../../world/events.ts";
import type { World } from "../../world/world.ts";
import { isNodeReady } from "../nodes/zones.ts";

type Report = [reason: string, message: string];

const PRESSURES = new Map<string, Record<"False" | "True", Report>>([
  ["MemoryPressure", {
    False: ["HasSufficientMemory", "has sufficient memory available"],
    True: ["HasInsufficientMemory", "has insufficient memory available"],
  }],
  ["DiskPressure", {
    False: ["HasNoDiskPressure", "has no disk pressure"],
    True: ["HasDiskPressure", "has disk pressure"],
  }],
  ["PIDPressure", {
    False: ["HasSufficientPID", "has sufficient PID available"],
    True: ["HasInsufficientPID", "has insufficient PID available"],
  }],
]);

function condition(type: string, status: string, [reason, message]: Report): Condition {
  return { type, status, reason: `Kubelet${reason}`, message: `kubelet ${message}` };
}

const HEALTHY: Condition[] = [
  ...[...PRESSURES].map(([type, reports]) => condition(type, "False", reports.False)),
  condition("Ready", "True", ["Ready", "is posting ready status"]),
];

/** Fills in the conditions that a new node leaves out. */
export function reportHealthy(world: World, node: Node): void {
  const missing = HEALTHY.filter(({ type }) => !conditionOf(node, type));
  const conditions = missing.reduce(
    (all, each) => withCondition(all, each, world.now),
    node.status?.conditions ?? [],
  );
  updateStatus(world, node, { ...node.status, conditions });
}

export function reportPressure(world: World, name: string, type: string, holds: boolean): void {
  const node = world.store.get("Node", "", name)!;
  const status = holds ? "True" : "False";
  if (conditionOf(node, type)?.status === status) return;
  const report = PRESSURES.get(type)![status];
  const reason = `Node${report[0]}`;
  recordEvent(world, node, "kubelet", "Normal", reason, `Node ${name} status is now: ${reason}`);
  const conditions = withCondition(node.status?.conditions, condition(type, status, report), world.now);
  updateStatus(world, node, { ...node.status, conditions });
}

/** Replaces whatever was said of the node while its kubelet was away. It always writes, as a heartbeat does. */
export function reportRecovery(world: World, node: Node): void {
  const { name } = node.metadata;
  const conditions = HEALTHY.reduce(
    (all, each) => withCondition(all, { ...each, lastHeartbeatTime: timestamp(world.now) }, world.now),
    node.status?.conditions ?? [],
  );
  replace(world, {
    ...node,
    metadata: { ...node.metadata },
    status: { ...node.status, conditions },
  });
  if (isNodeReady(node)) return;
  recordEvent(world, node, "kubelet", "Normal", "NodeReady", `Node ${name} status is now: NodeReady`);
}

/** Whether this write is a Ready kubelet's report, after which it may have work to catch up on. */
export function cameUp({ before, after }: Change<Node>): boolean {
  return isNodeReady(after) && conditionOf(after!, "Ready") !== conditionOf(before ?? {}, "Ready");
}
