/** Which pods' samples the HPA trusts, and what those pods request. */
import { conditionOf, isTerminating } from "../api/metadata.ts";
import { lastingContainers } from "../api/pods.ts";
import { parseQuantity, toMillis } from "../api/quantity.ts";
import { isPodLevel, podRequests, sharedByReplicas } from "../api/resources.ts";
import type { Pod } from "../api/types.ts";
import { own } from "../base/records.ts";
import { timeOf } from "../base/time.ts";

/** For this long after a pod starts, its CPU use counts only while it is Ready. */
const CPU_INITIALIZATION_SECONDS = 300;

/** A pod that has been unready since this soon after its start is taken never to have been Ready. */
const INITIAL_READINESS_SECONDS = 30;

type Standing = "measured" | "missing" | "unready" | "ignored";

export function standingOf(pod: Pod, hasSample: boolean, isCpu: boolean, now: number): Standing {
  if (isTerminating(pod) || pod.status?.phase === "Failed") return "ignored";
  if (pod.status?.phase === "Pending") return "unready";
  if (!hasSample) return "missing";
  return isCpu && isWarmingUp(pod, now) ? "unready" : "measured";
}

/** A program often burns CPU while it starts, which says nothing about its load. */
function isWarmingUp(pod: Pod, now: number): boolean {
  const ready = conditionOf(pod, "Ready");
  if (!ready || !pod.status?.startTime) return true;
  const neverReady = ready.status === "False" &&
    timeOf(ready.lastTransitionTime) < timeOf(pod.status.startTime) + INITIAL_READINESS_SECONDS;
  return neverReady || isInitializing(pod, now);
}

/** Not Ready, and young enough for that to be its start-up. */
export function isInitializing(pod: Pod, now: number): boolean {
  return now < timeOf(pod.status?.startTime) + CPU_INITIALIZATION_SECONDS &&
    conditionOf(pod, "Ready")?.status === "False";
}

const requestsByContainer = sharedByReplicas((spec) =>
  lastingContainers(spec).map(({ name, resources }) => ({
    name,
    requests: new Map(
      Object.entries(resources?.requests ?? {}).map(([key, text]) => [key, toMillis(parseQuantity(text))]),
    ),
  }))
);

/** What a pod, or one container of it, requests in thousandths; or the complaint if a request is missing. */
export function requestOf(pod: Pod, resource: string, container?: string): number | string {
  if (!container && Object.keys(pod.spec.resources?.requests ?? {}).some(isPodLevel)) {
    const request = podRequests(pod.spec).get(resource);
    return request
      ? toMillis(request)
      : `missing pod-level request for ${resource} in Pod ${pod.metadata.name}`;
  }
  let sum = 0;
  for (const { name, requests } of requestsByContainer(pod.spec)) {
    if (container && name !== container) continue;
    const request = requests.get(resource);
    if (request === undefined) {
      return `missing request for ${resource} in container ${name} of Pod ${pod.metadata.name}`;
    }
    sum += request;
  }
  return sum;
}

/** What each container uses: millicores and bytes. */
export type PodUsage = ReadonlyMap<string, { cpu: number; memory: number }>;

/** The metrics API gives whole nanocores and bytes. The HPA rounds each container up to a millicore. */
const IN_THOUSANDTHS: Record<string, (usage: { cpu: number; memory: number }) => number> = {
  cpu: ({ cpu }) => Math.ceil(Math.floor(cpu * 1e6) / 1e6),
  memory: ({ memory }) => Math.floor(memory) * 1000,
};

/** What a pod, or one container of it, uses in thousandths. Only CPU and memory are measured. */
export function sampleOf(
  usage: PodUsage | undefined,
  resource: string,
  container?: string,
): number | undefined {
  const read = own(IN_THOUSANDTHS, resource);
  if (!read || !usage) return undefined;
  let sum: number | undefined;
  for (const [name, used] of usage) if (!container || name === container) sum = (sum ?? 0) + read(used);
  return sum;
}
