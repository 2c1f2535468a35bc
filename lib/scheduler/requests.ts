/** What the scheduler takes a pod to need. */
import { allContainers, type HostPort, hostPortsOf } from "../api/pods.ts";
import {
  type Amounts,
  isPodLevel,
  podRequests,
  requestedAmounts,
  sharedByReplicas,
  toAmounts,
} from "../api/resources.ts";
import type { Container, PodSpec } from "../api/types.ts";
import { without } from "../base/records.ts";

/** Millicores and bytes. */
interface Compute {
  cpu: number;
  memory: number;
}

export interface Needs extends Compute {
  /** Ephemeral storage, huge pages and extended resources. */
  others: [resource: string, amount: number][];
  /** What the pod is scored as needing while it looks for a node. */
  assumed: Compute;
  /** What it is scored as holding once it has one. */
  assumedOnNode: Compute;
  hostPorts: HostPort[];
}

/** For scoring only, a container with no request counts as this, so that such pods still spread out. */
const ASSUMED_REQUESTS = { cpu: "100m", memory: "200Mi" };

function computeIn(amounts: Amounts): Compute {
  return { cpu: amounts.get("cpu") ?? 0, memory: amounts.get("memory") ?? 0 };
}

function requestsBoth({ resources }: Container): boolean {
  return resources?.requests?.cpu !== undefined && resources.requests.memory !== undefined;
}

export const needsOf: (spec: PodSpec) => Needs = sharedByReplicas((spec) => {
  const amounts = requestedAmounts(spec);
  const { cpu, memory } = computeIn(amounts);
  const others = [...amounts].filter((each) => each[0] !== "cpu" && each[0] !== "memory" && each[1] > 0);
  // Kubernetes 1.34 overlooks pod-level requests in this one score, though the filter counts them.
  const assumed = !spec.resources && allContainers(spec).every(requestsBoth)
    ? { cpu, memory }
    : computeIn(toAmounts(podRequests({ ...spec, resources: undefined }, ASSUMED_REQUESTS)));
  // With pod-level requests, a node assumes only a resource that nothing in the pod asks for.
  const assumedOnNode = spec.resources?.requests && Object.keys(spec.resources.requests).some(isPodLevel)
    ? computeIn(toAmounts(podRequests(spec, without(ASSUMED_REQUESTS, ...amounts.keys()))))
    : assumed;
  return { cpu, memory, others, assumed, assumedOnNode, hostPorts: hostPortsOf(spec) };
});
