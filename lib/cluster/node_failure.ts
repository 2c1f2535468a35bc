/** A node that falls silent, and comes back. Its containers are as they were, as after a network fault. */
import { updateStatus } from "../apiserver/calls.ts";
import { getObject } from "../apiserver/reading.ts";
import { reportRecovery } from "../controllers/kubelet/node_status.ts";
import { NODE_MONITOR } from "../controllers/nodes/node_monitor.ts";
import { withConditions } from "../kubelet/life/pod_status.ts";
import { podsOnNode } from "../world/lookups.ts";
import { isNodeUp, silentSince } from "../world/metrics/usage.ts";
import { wakeAt, type World } from "../world/world.ts";

/** Stops the node's kubelet. The control plane notices after its grace period. False if it had failed already. */
export function failNode(world: World, name: string): boolean {
  getObject(world, "Node", "", name);
  if (silentSince.get(world, name) !== undefined) return false;
  silentSince.set(world, name, world.now);
  wakeAt(world, NODE_MONITOR, name, world.now + world.config.controllers.nodeMonitorGracePeriod);
  return true;
}

/** The kubelet reports again, and catches up on its pods. False if nothing was wrong. */
export function recoverNode(world: World, name: string): boolean {
  const node = getObject(world, "Node", "", name);
  if (isNodeUp(world, name)) return false;
  silentSince.delete(world, name);
  reportRecovery(world, node);
  for (const pod of podsOnNode(world, name)) {
    if (pod.status?.phase === "Running") updateStatus(world, pod, withConditions(pod, world.now));
  }
  return true;
}
