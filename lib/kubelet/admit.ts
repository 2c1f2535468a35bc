/** The kubelet's own check of a pod. It is all that stands in the way of a pod that sets `nodeName`. */
import { wantsNode } from "../api/matching/node_selector.ts";
import { untolerated } from "../api/matching/taints.ts";
import { OS_LABEL } from "../api/platform.ts";
import { hostPortsClash, hostPortsOf, isCritical, isMirror } from "../api/pods.ts";
import { qosClassOf } from "../api/qos.ts";
import {
  type Amounts,
  COMPUTE_RESOURCES,
  isExtended,
  requestedAmounts,
  sharedByReplicas,
} from "../api/resources.ts";
import type { Node, Pod } from "../api/types.ts";
import { own } from "../base/records.ts";
import { type Host, hostOf } from "./host.ts";
import { choosePreempted } from "./preemption.ts";
import { SYSCTL_FORBIDDEN, sysctlFault } from "./sysctls.ts";

export interface Rejection {
  reason: string;
  message: string;
}

/** What the kubelet knows of its node. */
export interface Occupancy {
  /** What the admitted pods request, and under "pods" their number. */
  used: Pick<Amounts, "get">;
  admitted(): Pod[];
  /** The pressure conditions that hold, such as MemoryPressure. */
  pressures: string[];
  /** The unsafe sysctls that it allows. Left out for a pod that it has admitted before. */
  unsafeSysctls?(pod: Pod): string[];
}

/** A pod is let in unless there is a rejection, once any `preempted` pods have made way. */
export interface Admission {
  rejection?: Rejection;
  preempted?: Pod[];
}

export const REJECTION_PREFIX = "Pod was rejected: ";

export function admit(pod: Pod, node: Node, occupancy: Occupancy): Admission {
  const host = hostOf(node);
  const barred = underPressure(pod, occupancy.pressures) ?? forbiddenSysctl(pod, occupancy) ??
    wrongSystem(pod, host);
  if (barred) return { rejection: barred };
  const shortfalls = shortfallsOf(pod, host, occupancy);
  if (shortfalls.length > 0 && !isCritical(pod)) return { rejection: outOf(shortfalls[0]) };
  const rejection = mismatch(pod, node, host, occupancy);
  if (rejection || shortfalls.length === 0) return { rejection };
  const missing = shortfalls.map(({ resource, requested, used, capacity }): [string, number] => [
    resource,
    used + requested - capacity,
  ]);
  const preempted = choosePreempted(pod, occupancy.admitted(), new Map(missing));
  if (typeof preempted !== "string") return { preempted };
  const message =
    `Unexpected error while attempting to recover from admission failure: preemption: ${preempted}`;
  return { rejection: { reason: "UnexpectedAdmissionError", message } };
}

const MEMORY_TAINT = { key: "node.kubernetes.io/memory-pressure", effect: "NoSchedule" };

/** Memory pressure alone keeps out only BestEffort pods. Any other keeps out all but the critical. */
function underPressure(pod: Pod, pressures: string[]): Rejection | undefined {
  if (pressures.length === 0 || isCritical(pod)) return;
  if (pressures.every((each) => each === "MemoryPressure")) {
    const tolerates = untolerated([MEMORY_TAINT], pod.spec.tolerations, ["NoSchedule"]).length === 0;
    if (tolerates || qosClassOf(pod.spec) !== "BestEffort") return;
  }
  return { reason: "Evicted", message: `The node had condition: [${pressures.join(" ")}]. ` };
}

function forbiddenSysctl(pod: Pod, { unsafeSysctls }: Occupancy): Rejection | undefined {
  const message = unsafeSysctls && pod.spec.securityContext?.sysctls &&
    sysctlFault(pod.spec, unsafeSysctls(pod));
  return message ? { reason: SYSCTL_FORBIDDEN, message } : undefined;
}

function wrongSystem({ metadata, spec }: Pod, { system }: Host): Rejection | undefined {
  if ((own(metadata.labels, OS_LABEL) ?? system) !== system) {
    return {
      reason: "PodOSSelectorNodeLabelDoesNotMatch",
      message: `Failed to admit pod as the \`${OS_LABEL}\` label doesn't match node label`,
    };
  }
  if ((spec.os?.name ?? system) !== system) {
    return {
      reason: "PodOSNotSupported",
      message: "Failed to admit pod as the OS field doesn't match node OS",
    };
  }
}

interface Shortfall {
  resource: string;
  requested: number;
  used: number;
  capacity: number;
}

/** What a pod takes, in the order in which it is checked. */
export const claimsOf: (spec: Pod["spec"]) => [resource: string, amount: number][] = sharedByReplicas((
  spec,
) => {
  const amounts = requestedAmounts(spec);
  const claims: [string, number][] = [["pods", amounts.get("pods") ?? 1]];
  for (const resource of COMPUTE_RESOURCES) claims.push([resource, amounts.get(resource) ?? 0]);
  for (const claim of amounts) {
    if (claim[0] !== "pods" && !COMPUTE_RESOURCES.includes(claim[0])) claims.push(claim);
  }
  return claims.filter((claim) => claim[1] > 0);
});

function shortfallsOf(pod: Pod, { allocatable }: Host, { used: taken }: Occupancy): Shortfall[] {
  const shortfalls: Shortfall[] = [];
  for (const { 0: resource, 1: requested } of claimsOf(pod.spec)) {
    // An extended resource that the node has never heard of may be one that the cluster manages.
    if (!allocatable.has(resource) && isExtended(resource)) continue;
    const used = taken.get(resource) ?? 0;
    const capacity = allocatable.get(resource) ?? 0;
    if (used + requested > capacity) shortfalls.push({ resource, requested, used, capacity });
  }
  return shortfalls;
}

function outOf({ resource, requested, used, capacity }: Shortfall): Rejection {
  return {
    reason: `OutOf${resource}`,
    message:
      `Node didn't have enough resource: ${resource}, requested: ${requested}, used: ${used}, capacity: ${capacity}`,
  };
}

const portsOf = sharedByReplicas(hostPortsOf);

/** NoSchedule taints and cordons are the scheduler's business, and are not looked at here. */
function mismatch(pod: Pod, node: Node, { evicting }: Host, { admitted }: Occupancy): Rejection | undefined {
  const failed = (reason: string, why: string): Rejection => ({
    reason,
    message: `Predicate ${reason} failed: ${why}`,
  });
  if (!wantsNode(pod.spec, node)) {
    return failed("NodeAffinity", "node(s) didn't match Pod's node affinity/selector");
  }
  const clash = portsOf(pod.spec).some((port) =>
    admitted().some((other) => portsOf(other.spec).some((taken) => hostPortsClash(port, taken)))
  );
  if (clash) return failed("NodePorts", "node(s) didn't have free ports for the requested pod ports");
  if (evicting && !isMirror(pod) && untolerated(evicting, pod.spec.tolerations, ["NoExecute"]).length > 0) {
    return failed("TaintToleration", "node(s) had taints that the pod didn't tolerate");
  }
}
