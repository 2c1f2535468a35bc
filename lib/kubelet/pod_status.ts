/** The status that a kubelet reports for a pod. */
import { withCondition } from "../api/metadata.ts";
import { isSidecar } from "../api/resources.ts";
import { timestamp } from "../api/time.ts";
import type { Container, ContainerStatus, Pod, PodStatus } from "../api/types.ts";
import { type Rejection, REJECTION_PREFIX } from "./admit.ts";

const RUNNING_CONDITIONS = [
  "PodReadyToStartContainers",
  "Initialized",
  "Ready",
  "ContainersReady",
  "PodScheduled",
];

export function rejectedStatus(pod: Pod, { reason, message }: Rejection, now: number): PodStatus {
  return {
    phase: "Failed",
    reason,
    message: REJECTION_PREFIX + message,
    qosClass: pod.status?.qosClass,
    startTime: timestamp(now),
  };
}

export function runningStatus(
  { spec, status }: Pod,
  { hostIP, podIP }: { hostIP?: string; podIP: string },
  now: number,
): PodStatus {
  const time = timestamp(now);
  const running = ({ name, image }: Container): ContainerStatus => (
    {
      name,
      image,
      imageID: "",
      ready: true,
      started: true,
      restartCount: 0,
      state: { running: { startedAt: time } },
      lastState: {},
    }
  );
  const completed = (container: Container): ContainerStatus => ({
    ...running(container),
    started: false,
    state: { terminated: { exitCode: 0, reason: "Completed", startedAt: time, finishedAt: time } },
  });
  return {
    phase: "Running",
    qosClass: status?.qosClass,
    conditions: RUNNING_CONDITIONS.map((type) =>
      status?.conditions?.find((old) => old.type === type && old.status === "True") ??
        withCondition([], { type, status: "True", lastProbeTime: null }, now)[0]
    ),
    ...hostIP && { hostIP },
    podIP,
    podIPs: [{ ip: podIP }],
    startTime: time,
    containerStatuses: spec.containers.map(running),
    ...spec.initContainers &&
      {
        initContainerStatuses: spec.initContainers.map((each) =>
          isSidecar(each) ? running(each) : completed(each)
        ),
      },
  };
}
