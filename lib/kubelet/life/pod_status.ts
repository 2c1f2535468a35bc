/** The status that a kubelet reports for a pod. */
import { withCondition } from "../../api/metadata.ts";
import { RESIZE_IN_PROGRESS, RESIZE_PENDING } from "../../api/resize.ts";
import type { ContainerStatus, Pod, PodStatus } from "../../api/types.ts";
import { compareText } from "../../base/text.ts";
import { timestamp } from "../../base/time.ts";
import { type Rejection, REJECTION_PREFIX } from "../admit.ts";
import { podConditions } from "./conditions.ts";
import { firstStatus, lostStatus } from "./container_status.ts";
import { finalPhase, hasInitialized, livePhase } from "./phase.ts";
import type { Ending } from "./sync.ts";

export function rejectedStatus(pod: Pod, { reason, message }: Rejection, now: number): PodStatus {
  return {
    phase: "Failed",
    reason,
    message: REJECTION_PREFIX + message,
    observedGeneration: pod.metadata.generation,
    qosClass: pod.status?.qosClass,
    ...claimsMadeFor(pod),
    startTime: timestamp(now),
  };
}

/** A controller's part of the status, which the kubelet leaves as it is. */
function claimsMadeFor({ status }: Pod): PodStatus | undefined {
  return status?.resourceClaimStatuses && { resourceClaimStatuses: status.resourceClaimStatuses };
}

/** Taken on, with no container made yet. Main containers are listed by name, and not in the spec's order. */
export function admittedStatus(pod: Pod, hostIP: string | undefined, now: number): PodStatus {
  const { containers, initContainers } = pod.spec;
  const reason = initContainers ? "PodInitializing" : "ContainerCreating";
  return withConditions(pod, now, {
    phase: "Pending",
    qosClass: pod.status?.qosClass,
    conditions: pod.status?.conditions,
    ...claimsMadeFor(pod),
    startTime: timestamp(now),
    containerStatuses: containers.map((container) => firstStatus(container, reason))
      .sort((a, b) => compareText(a.name, b.name)),
    ...initContainers &&
      { initContainerStatuses: initContainers.map((container) => firstStatus(container, reason)) },
    ...hostIP && { hostIP, hostIPs: [{ ip: hostIP }] },
  });
}

export function withConditions(pod: Pod, now: number, status: PodStatus | undefined = pod.status): PodStatus {
  return {
    ...status,
    observedGeneration: pod.metadata.generation,
    conditions: podConditions({ ...pod, status }, now),
  };
}

function mapContainers(
  status: PodStatus | undefined,
  change: (old: ContainerStatus) => ContainerStatus,
): PodStatus {
  const inits = status?.initContainerStatuses?.map(change);
  return {
    ...status,
    containerStatuses: status?.containerStatuses?.map(change),
    ...inits && { initContainerStatuses: inits },
  };
}

/** The pod's status once one container's has changed. */
export function withContainer(pod: Pod, changed: ContainerStatus, now: number): PodStatus {
  const status = mapContainers(pod.status, (old) => old.name === changed.name ? changed : old);
  status.phase = livePhase({ ...pod, status });
  return withConditions(pod, now, status);
}

/** Nothing runs any more, and the pod stays behind as a record. */
export function finalStatus(pod: Pod, ending: Ending | undefined, now: number): PodStatus {
  const status = mapContainers(pod.status, (old) => {
    if (old.state?.terminated?.reason === "ContainerStatusUnknown") return old;
    // The kubelet keeps one dead container of each name, so the run before the last is forgotten.
    if (old.state?.terminated) return { ...old, lastState: {} };
    if (old.lastState?.terminated) return { ...old, state: old.lastState, lastState: {} };
    // A container whose turn never came goes on waiting.
    return hasInitialized(pod) ? lostStatus(old) : old;
  });
  status.conditions = status.conditions?.filter(({ type }) =>
    type !== RESIZE_PENDING && type !== RESIZE_IN_PROGRESS
  );
  status.phase = ending ? "Failed" : finalPhase({ ...pod, status });
  if (ending) Object.assign(status, { reason: ending.reason, message: ending.message });
  if (ending?.disruption !== undefined) {
    status.conditions = withCondition(status.conditions, {
      type: "DisruptionTarget",
      status: "True",
      reason: "TerminationByKubelet",
      message: ending.disruption,
      lastProbeTime: null,
      observedGeneration: pod.metadata.generation,
    }, now);
  }
  return withConditions(pod, now, status);
}
