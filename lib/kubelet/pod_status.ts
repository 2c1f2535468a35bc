/** The status that a kubelet reports for a pod. */
import { withCondition } from "../api/metadata.ts";
import { containerStatusOf } from "../api/pods.ts";
import { isSidecar, sharedByReplicas } from "../api/resources.ts";
import type { ContainerStatus, Pod, PodStatus } from "../api/types.ts";
import { equal, without } from "../base/records.ts";
import { timestamp } from "../base/time.ts";
import { type Rejection, REJECTION_PREFIX } from "./admit.ts";
import { podConditions } from "./conditions.ts";
import { COMPLETED, exitedStatus, isRestarted, startedStatus } from "./container_status.ts";

export function rejectedStatus(pod: Pod, { reason, message }: Rejection, now: number): PodStatus {
  return {
    phase: "Failed",
    reason,
    message: REJECTION_PREFIX + message,
    qosClass: pod.status?.qosClass,
    startTime: timestamp(now),
  };
}

const lastStarted = sharedByReplicas((): { pod?: Pod; status?: PodStatus } => ({}));

/** Replicas that start in the same second share all of their status but the addresses. */
export function runningStatus(
  pod: Pod,
  { hostIP, podIP }: { hostIP?: string; podIP: string },
  now: number,
): PodStatus {
  const last = lastStarted(pod.spec);
  const isAlike = last.status?.startTime === timestamp(now) &&
    last.pod!.spec.readinessGates === pod.spec.readinessGates && equal(last.pod!.status, pod.status);
  if (!isAlike) Object.assign(last, { pod, status: firstStatus(pod, now) });
  const { phase, qosClass, conditions, startTime, containerStatuses, initContainerStatuses } = last.status!;
  const status: PodStatus = {
    phase,
    qosClass,
    conditions,
    podIP,
    podIPs: [{ ip: podIP }],
    startTime,
    containerStatuses,
  };
  if (hostIP) status.hostIP = hostIP;
  if (initContainerStatuses) status.initContainerStatuses = initContainerStatuses;
  return status;
}

/** Init containers finish at once. */
function firstStatus(pod: Pod, now: number): PodStatus {
  return withConditions(pod, now, {
    ...pod.status,
    phase: "Running",
    startTime: timestamp(now),
    containerStatuses: pod.spec.containers.map((container) => startedStatus(container, now)),
    initContainerStatuses: pod.spec.initContainers?.map((container) => {
      const started = startedStatus(container, now);
      return isSidecar(container) ? started : { ...exitedStatus(started, COMPLETED, now), ready: true };
    }),
  });
}

export function withConditions(pod: Pod, now: number, status: PodStatus | undefined = pod.status): PodStatus {
  return { ...status, conditions: podConditions({ ...pod, status }, now) };
}

/** The pod's status once one container's has changed. Sidecars stop when the main containers are done. */
export function withContainer(pod: Pod, changed: ContainerStatus, now: number): PodStatus {
  const replace = (old: ContainerStatus): ContainerStatus => old.name === changed.name ? changed : old;
  const status = { ...pod.status, containerStatuses: pod.status?.containerStatuses?.map(replace) };
  status.phase = phaseOf({ ...pod, status });
  if (status.initContainerStatuses) {
    status.initContainerStatuses = status.initContainerStatuses.map(replace).map((each) =>
      status.phase !== "Running" && each.state?.running ? exitedStatus(each, COMPLETED, now) : each
    );
  }
  return withConditions(pod, now, status);
}

/** A pod is Running for as long as a main container runs or will run again, even in a crash loop. */
function phaseOf(pod: Pod): string {
  let phase = "Succeeded";
  for (const container of pod.spec.containers) {
    const exitCode = containerStatusOf(pod, container.name)?.state?.terminated?.exitCode;
    if (exitCode === undefined || isRestarted(pod.spec, container, exitCode)) return "Running";
    if (exitCode !== 0) phase = "Failed";
  }
  return phase;
}

/** Why the kubelet ends a whole pod. `disruption` is the message of its DisruptionTarget condition. */
export interface Ending extends Rejection {
  disruption?: string;
}

/** The containers are gone, and the pod stays behind as a record. */
export function endedStatus(pod: Pod, { reason, message, disruption }: Ending, now: number): PodStatus {
  const status = {
    ...without(pod.status ?? {}, "containerStatuses", "initContainerStatuses"),
    reason,
    message,
  };
  if (disruption !== undefined) {
    const target = { type: "DisruptionTarget", status: "True", reason: "TerminationByKubelet" };
    status.conditions = withCondition(status.conditions, {
      ...target,
      message: disruption,
      lastProbeTime: null,
    }, now);
  }
  return withConditions(pod, now, { ...status, phase: "Failed" });
}
