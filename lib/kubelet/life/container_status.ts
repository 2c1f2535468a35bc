/** A container's status in each of its states. */
import type { Container, ContainerState, ContainerStatus, Pod } from "../../api/types.ts";
import { timestamp } from "../../base/time.ts";

export function firstStatus({ name, image, volumeMounts }: Container, reason: string): ContainerStatus {
  const mounts = volumeMounts?.map(({ name, mountPath, readOnly }) => ({
    name,
    mountPath,
    ...readOnly && { readOnly, recursiveReadOnly: "Disabled" },
  }));
  return {
    name,
    image,
    imageID: "",
    ready: false,
    started: false,
    restartCount: 0,
    state: { waiting: { reason } },
    lastState: {},
    ...mounts && { volumeMounts: mounts },
  };
}

function lastRun({ state, lastState }: ContainerStatus): ContainerState {
  return (state?.terminated ? state : lastState) ?? {};
}

export function waitingStatus(status: ContainerStatus, reason: string, message: string): ContainerStatus {
  return { ...status, state: { waiting: { reason, message } }, lastState: lastRun(status) };
}

/** An init container is not ready until it has done its work. */
export function startedStatus(
  container: Container,
  now: number,
  before: ContainerStatus,
  isInit = false,
): ContainerStatus {
  const { image, resources = {}, startupProbe, readinessProbe } = container;
  const lastState = lastRun(before);
  return {
    ...before,
    image,
    started: !startupProbe,
    ready: !startupProbe && !readinessProbe && !isInit,
    restartCount: before.restartCount + Number(lastState.terminated !== undefined),
    state: { running: { startedAt: timestamp(now) } },
    lastState,
    resources,
    ...resources.requests && { allocatedResources: resources.requests },
  };
}

export function exitedStatus(
  status: ContainerStatus,
  exit: { exitCode: number; reason: string },
  now: number,
): ContainerStatus {
  const terminated = { ...exit, startedAt: status.state?.running?.startedAt, finishedAt: timestamp(now) };
  return { ...status, ready: false, started: false, state: { terminated } };
}

function lost(message: string): ContainerState {
  const times = { startedAt: null, finishedAt: null } as object;
  return { terminated: { exitCode: 137, reason: "ContainerStatusUnknown", message, ...times } };
}

/**
 * For a container that never ran, or that was removed before the kubelet saw how it ended.
 * It then counts a restart that did not happen.
 */
export function lostStatus(status: ContainerStatus): ContainerStatus {
  const { resources: _, allocatedResources: __, ...rest } = status;
  const state = lost("The container could not be located when the pod was terminated");
  const wasRunning = status.state?.running && {
    restartCount: status.restartCount + 1,
    lastState: lost(
      "The container could not be located when the pod was deleted.  The container used to be Running",
    ),
  };
  return { ...rest, ready: false, started: false, state, ...wasRunning };
}

/** How the kubelet names a pod in its messages. */
export function logName({ metadata }: Pod): string {
  return `${metadata.name}_${metadata.namespace}(${metadata.uid})`;
}
