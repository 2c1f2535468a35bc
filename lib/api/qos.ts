/** A pod's quality-of-service class. Only cpu and memory count, and zero counts as unset. */
import { amountIn, isPodLevel } from "./resources.ts";
import { parseQuantity } from "./quantity.ts";
import type { PodSpec, QosClass, ResourceRequirements } from "./types.ts";

const QOS_RESOURCES = ["cpu", "memory"];

/** For a spec that has had its defaults: a limit with no request has become the request too. */
export function qosClassOf(spec: PodSpec): QosClass {
  const parts = spec.resources
    ? [spec.resources]
    : [...spec.containers, ...spec.initContainers ?? []].map((container) => container.resources);
  if (parts.every(asksForNothing)) return "BestEffort";
  return parts.every(requestsEqualLimits) ? "Guaranteed" : "Burstable";
}

export function hasPodLevelResources({ resources }: PodSpec): boolean {
  return resources !== undefined &&
    Object.keys({ ...resources.requests, ...resources.limits }).some(isPodLevel);
}

function asksForNothing({ requests, limits }: ResourceRequirements = {}): boolean {
  return QOS_RESOURCES.every((name) => amountIn(requests, name) <= 0 && amountIn(limits, name) <= 0);
}

function requestsEqualLimits({ requests, limits }: ResourceRequirements = {}): boolean {
  return QOS_RESOURCES.every((name) => {
    const limit = parseQuantity(limits?.[name] ?? 0).nanos;
    return limit > 0n && parseQuantity(requests?.[name] ?? 0).nanos === limit;
  });
}
