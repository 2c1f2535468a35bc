/** The kubelet's own check of a pod. It is all that stands in the way of a pod that sets `nodeName`. */
import { wantsNode } from "../api/node_selector.ts";
import { hostPortsClash, hostPortsOf, isMirror } from "../api/pods.ts";
import { own } from "../api/records.ts";
import { amountIn, isExtended, requestedAmounts } from "../api/resources.ts";
import { untolerated } from "../api/taints.ts";
import type { Node, Pod } from "../api/types.ts";

export interface Rejection {
  reason: string;
  message: string;
}

export const REJECTION_PREFIX = "Pod was rejected: ";

export function wasRejected(pod: Pod): boolean {
  return pod.status?.phase === "Failed" && (pod.status.message?.startsWith(REJECTION_PREFIX) ?? false);
}

/** Gives a function that judges pods in turn. Each one that it lets in counts against those that follow. */
export function admitter(node: Node, running: Pod[]): (pod: Pod) => Rejection | undefined {
  const admitted: Pod[] = [];
  const used = new Map<string, number>();
  const take = (pod: Pod): void => {
    admitted.push(pod);
    for (const [resource, amount] of requestedAmounts(pod.spec)) {
      used.set(resource, (used.get(resource) ?? 0) + amount);
    }
    used.set("pods", admitted.length);
  };
  running.forEach(take);
  return (pod) => {
    const rejection = wrongSystem(pod, node) ?? shortage(pod, node, used) ?? mismatch(pod, node, admitted);
    if (rejection === undefined) take(pod);
    return rejection;
  };
}

function wrongSystem({ spec }: Pod, node: Node): Rejection | undefined {
  if (spec.os === undefined || spec.os.name === (own(node.metadata.labels, "kubernetes.io/os") ?? "linux")) {
    return;
  }
  return {
    reason: "PodOSNotSupported",
    message: "Failed to admit pod as the OS field doesn't match node OS",
  };
}

const FIRST_CHECKED = ["pods", "cpu", "memory", "ephemeral-storage"];

function shortage(pod: Pod, node: Node, used: Map<string, number>): Rejection | undefined {
  const allocatable = node.status?.allocatable;
  const requests = requestedAmounts(pod.spec);
  for (const resource of [...FIRST_CHECKED, ...requests.keys()]) {
    const requested = resource === "pods" ? 1 : requests.get(resource);
    // An extended resource that the node has never heard of may be one that the cluster manages.
    if (!requested || (isExtended(resource) && own(allocatable, resource) === undefined)) continue;
    const [taken, capacity] = [used.get(resource) ?? 0, amountIn(allocatable, resource)];
    if (taken + requested <= capacity) continue;
    return {
      reason: `OutOf${resource}`,
      message:
        `Node didn't have enough resource: ${resource}, requested: ${requested}, used: ${taken}, capacity: ${capacity}`,
    };
  }
}

/** NoSchedule taints and cordons are the scheduler's business, and are not looked at here. */
function mismatch(pod: Pod, node: Node, admitted: Pod[]): Rejection | undefined {
  const failed = (reason: string, why: string): Rejection => ({
    reason,
    message: `Predicate ${reason} failed: ${why}`,
  });
  if (!wantsNode(pod.spec, node)) {
    return failed("NodeAffinity", "node(s) didn't match Pod's node affinity/selector");
  }
  const clash = hostPortsOf(pod.spec).some((port) =>
    admitted.some((other) => hostPortsOf(other.spec).some((taken) => hostPortsClash(port, taken)))
  );
  if (clash) return failed("NodePorts", "node(s) didn't have free ports for the requested pod ports");
  if (!isMirror(pod) && untolerated(node.spec?.taints, pod.spec.tolerations, ["NoExecute"]).length > 0) {
    return failed("TaintToleration", "node(s) had taints that the pod didn't tolerate");
  }
}
