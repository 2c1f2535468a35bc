/**
 * Notices that a kubelet has fallen silent, and stops vouching for its node and its pods. This folder follows
 * pkg/controller/nodelifecycle, as read in OpenShift's copy. The conformance cases `scene-node-failure` and
 * `node-too-many-lost` compare what happens, but not how many seconds each step takes.
 */
import { conditionOf, withCondition } from "../../api/metadata.ts";
import { isReady } from "../../api/pods.ts";
import type { KubeObject, Node } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import { type EventType, recordEvent } from "../../world/events.ts";
import { podsOnNode } from "../../world/lookups.ts";
import { silentSince } from "../../world/metrics/usage.ts";
import { type Controller, enqueue, wakeAt, type World } from "../../world/world.ts";
import { isNodeReady } from "./zones.ts";

export const NODE_MONITOR = "node-controller";

const REPORTED_BY_KUBELET = ["Ready", "MemoryPressure", "DiskPressure", "PIDPressure"];
const UNKNOWN = {
  status: "Unknown",
  reason: "NodeStatusUnknown",
  message: "Kubelet stopped posting node status.",
};

/** A key is the name of a node. */
export const nodeMonitor: Controller = {
  name: NODE_MONITOR,
  watches: {
    Node(world, { before, after }) {
      if (after === undefined) silentSince.delete(world, before!.metadata.name);
      else if (isNodeReady(before) && !isNodeReady(after)) enqueue(world, NODE_MONITOR, after.metadata.name);
    },
  },
  reconcile(world, name) {
    const node = world.store.get("Node", "", name);
    if (node === undefined) return;
    const due = (silentSince.get(world, name) ?? Infinity) + world.config.controllers.nodeMonitorGracePeriod;
    if (due <= world.now) markUnknown(world, node);
    else if (due < Infinity) wakeAt(world, NODE_MONITOR, name, due);
    if (!isNodeReady(world.store.get("Node", "", name))) markPodsNotReady(world, name);
  },
};

function markUnknown(world: World, node: Node): void {
  const conditions = REPORTED_BY_KUBELET.reduce(
    (all, type) => withCondition(all, { ...conditionOf(node, type), type, ...UNKNOWN }, world.now),
    node.status?.conditions ?? [],
  );
  updateStatus(world, node, { ...node.status, conditions });
  if (isNodeReady(node)) {
    tell(world, node, "Normal", `Node ${node.metadata.name} status is now: NodeNotReady`);
  }
}

/** Only the Ready condition changes, so `kubectl get pods` still shows 1/1 and Running. */
function markPodsNotReady(world: World, node: string): void {
  for (const pod of podsOnNode(world, node).filter(isReady)) {
    const unready = { ...conditionOf(pod, "Ready")!, status: "False" };
    const conditions = withCondition(pod.status?.conditions, unready, world.now);
    updateStatus(world, pod, { ...pod.status, conditions });
    tell(world, pod, "Warning", "Node is not ready");
  }
}

function tell(world: World, object: KubeObject, type: EventType, message: string): void {
  recordEvent(world, object, NODE_MONITOR, type, "NodeNotReady", message);
}
