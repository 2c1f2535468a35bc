/** Which pod the kubelet evicts from a node under pressure. The QoS class plays no part. */
import { byKey } from "../api/metadata.ts";
import { isCritical, priorityOf } from "../api/pods.ts";
import { qosClassOf } from "../api/qos.ts";
import { formatQuantity, fromUnits, type QuantityFormat } from "../api/quantity.ts";
import { specInForce } from "../api/resize.ts";
import { amountIn, requestedAmounts } from "../api/resources.ts";
import type { PodSpec, QosClass } from "../api/types.ts";
import { own } from "../base/records.ts";
import { type PodLoad, runningContainers, totalOf } from "./load.ts";

/** The resources that a pod can be evicted for, in the order in which the kubelet reclaims them. */
export const STARVABLE = {
  "memory": { usage: "memory", condition: "MemoryPressure" },
  "ephemeral-storage": { usage: "ephemeralStorage", condition: "DiskPressure" },
  "pids": { usage: "pids", condition: "PIDPressure" },
} as const;

export type Starvable = keyof typeof STARVABLE;

/** A threshold that is met. Amounts are bytes, or a number of process IDs. */
export interface Shortage {
  resource: Starvable;
  threshold: number;
  /** The kind of suffix that the threshold was given with. */
  thresholdFormat: QuantityFormat;
  available: number;
}

/** A pod's place in the order of eviction. */
export interface EvictionCandidate {
  /** The pod's namespace. */
  namespace: string;
  /** The pod's name. */
  pod: string;
  /** For the reader: it plays no part in the order. */
  qosClass: QosClass;
  /** The pod's `spec.priority`. */
  priority: number;
  /** Bytes of the resource that is short, or a number of process IDs. */
  usage: number;
  /** What it requests of the resource that is short. */
  request: number;
  /** A critical pod is ranked like any other, and then passed over. */
  critical: boolean;
}

export interface Eviction extends Shortage {
  type: "eviction";
  /** The victim is the first that is not critical. */
  ranking: EvictionCandidate[];
}

/**
 * First those that use more than they request, then the lowest priority, then the furthest over.
 * Nobody can request process IDs, so for those the first question is not asked.
 */
export function rankForEviction(loads: PodLoad[], resource: Starvable): EvictionCandidate[] {
  const excess = ({ usage, request }: EvictionCandidate): number => usage - request;
  const isOver = (row: EvictionCandidate): number => Number(resource !== "pids" && excess(row) > 0);
  return loads.toSorted((a, b) => byKey(a.pod, b.pod)).map((load) => candidate(load, resource)).sort((a, b) =>
    isOver(b) - isOver(a) ||
    a.priority - b.priority ||
    excess(b) - excess(a)
  );
}

function candidate(load: PodLoad, resource: Starvable): EvictionCandidate {
  const { pod } = load;
  return {
    namespace: pod.metadata.namespace ?? "",
    pod: pod.metadata.name,
    qosClass: qosClassOf(pod.spec),
    priority: priorityOf(pod),
    usage: totalOf(load, STARVABLE[resource].usage),
    request: requestOf(specInForce(pod), resource),
    critical: isCritical(pod),
  };
}

/**
 * Overhead counts only where there is a request to add it to. Once a pod has resources of its own, its containers'
 * requests are passed over, even those for disk, which the pod cannot make itself.
 */
export function requestOf(spec: PodSpec, resource: string): number {
  const { requests, limits } = spec.resources ?? {};
  const isPooled = Object.keys({ ...requests, ...limits }).length > 0;
  if (isPooled && own(requests, resource) === undefined) return 0;
  const request = requestedAmounts(spec).get(resource) ?? 0;
  return request > amountIn(spec.overhead, resource) ? request : 0;
}

export function evictionMessage(load: PodLoad, shortage: Shortage): string {
  const { resource, threshold, thresholdFormat, available } = shortage;
  const bytes = (amount: number): string => formatQuantity(fromUnits(amount, "binary"));
  const blame = (who: string, used: number, request = "0"): string =>
    `${who} was using ${bytes(used)}, request is ${request}, has larger consumption of ${resource}. `;
  const left = fromUnits(available, resource === "pids" ? "decimal" : "binary");
  const opening = `The node was low on resource: ${resource}. Threshold quantity: ${
    formatQuantity(fromUnits(threshold, thresholdFormat))
  }, available: ${formatQuantity(left)}. `;
  if (resource === "pids") return opening;
  const { usage } = STARVABLE[resource];
  const { metadata, spec } = load.pod;
  const podRequest = own(spec.resources?.requests, resource);
  return [
    opening,
    podRequest === undefined ? "" : blame(`Pod ${metadata.name}`, totalOf(load, usage), podRequest),
    ...runningContainers(load)
      .filter(([{ resources }, used]) => used[usage] > amountIn(resources?.requests, resource))
      .map(([{ name, resources }, used]) =>
        blame(`Container ${name}`, used[usage], resources?.requests?.[resource])
      ),
  ].join("");
}
