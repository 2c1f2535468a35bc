/** The status that a kubelet reports for a pod. */
import { withCondition } from "../../api/metadata.ts";
import { withStatus } from "../../api/pods.ts";
import { RESIZE_IN_PROGRESS, RESIZE_PENDING } from "../../api/resize.ts";
import type { ContainerStatus, Pod, PodStatus } from "../../api/types.ts";
import { shallowCopy } from "../../base/records.ts";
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
  const status: PodStatus = {
    phase: "Pending",
    qosClass: pod.status?.qosClass,
    conditions: pod.status?.conditions,
    startTime: timestamp(now),
    containerStatuses: containers.map((container) => firstStatus(container, reason))
      .sort((a, b) => compareText(a.name, b.name)),
  };
  Object.assign(status, claimsMadeFor(pod));
  if (initContainers) status.initContainerStatuses = initContainers.map((each) => firstStatus(each, reason));
  if (hostIP) status.hostIPs = [{ ip: status.hostIP = hostIP }];
  return withConditions(pod, now, status);
}

export function withConditions(pod: Pod, now: number, status: PodStatus | undefined = pod.status): PodStatus {
  const reported = shallowCopy(status ?? {});
  reported.observedGeneration = pod.metadata.generation;
  reported.conditions = podConditions(withStatus(pod, status), now);
  return reported;
}

function mapContainers(
  status: PodStatus = {},
  change: (old: ContainerStatus) => ContainerStatus,
): PodStatus {
  const changed = shallowCopy(status);
  changed.containerStatuses = status.containerStatuses?.map(change);
  if (status.initContainerStatuses) changed.initContainerStatuses = status.initContainerStatuses.map(change);
  return changed;
}

/** The pod's status once one container's has changed. */
export function withContainer(pod: Pod, changed: ContainerStatus, now: number): PodStatus {
  const status = mapContainers(pod.status, (old) => old.name === changed.name ? changed : old);
  status.phase = livePhase(withStatus(pod, status));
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
