/** What keeps a pod that its kubelet has taken on from being Ready. */
import { conditionOf } from "../../api/metadata.ts";
import { allContainers, containerStatusOf, isFinished } from "../../api/pods.ts";
import { isSidecar } from "../../api/resources.ts";
import type { Container, ContainerStatus, Pod } from "../../api/types.ts";
import { probeOf } from "../../kubelet/life/probes.ts";
import type { Life } from "../../kubelet/life/sync.ts";
import { runtimeOf } from "../../world/runtimes.ts";
import type { World } from "../../world/world.ts";
import { whyNoVolumes } from "./volumes.ts";

/** Such a pod's phase is Running, although it does not run. */
export function isCrashLooping(pod: Pod): boolean {
  const { phase, containerStatuses, initContainerStatuses } = pod.status ?? {};
  const isBackingOff = ({ state }: ContainerStatus): boolean => state?.waiting?.reason === "CrashLoopBackOff";
  return Boolean(
    containerStatuses?.some(isBackingOff) ||
      (phase === "Running" && initContainerStatuses?.some(isBackingOff)),
  );
}

export function containerStatusesOf({ status }: Pod): ContainerStatus[] {
  return [...status?.initContainerStatuses ?? [], ...status?.containerStatuses ?? []];
}

/** A sentence for each volume and container that holds the pod back, or one for the readiness gates. */
export function whyUnready(world: World, pod: Pod): string[] {
  if (isFinished(pod)) return [];
  const ready = conditionOf(pod, "Ready");
  if (ready?.reason === "ReadinessGatesNotReady") return [`It is not Ready: ${ready.message}`];
  const { mountFaults = [], lives } = runtimeOf(world, pod);
  const volumes = [...mountFaults.map((fault) => `${fault}.`), ...whyNoVolumes(world, pod)];
  if (volumes.length > 0) return volumes;
  return allContainers(pod.spec).flatMap((container) => {
    const status = containerStatusOf(pod, container.name);
    if (!status || status.ready || status.state?.waiting?.reason === "PodInitializing") return [];
    const isInit = !isSidecar(container) && !pod.spec.containers.includes(container);
    const state = isInit && status.state?.running
      ? "is still running, and the containers after it wait for it"
      : describeState(container, status, lives.get(container.name));
    return [`${isInit ? "Init container" : "Container"} ${container.name} ${state}.`];
  });
}

function describeState(
  container: Container,
  { state, lastState, started }: ContainerStatus,
  life?: Life,
): string {
  if (state?.running) {
    const kind = started === false ? "startup" : "readiness";
    const probe = probeOf(container, kind);
    return life?.streaks[kind]?.passed === false
      ? `fails its ${kind} probe, "${probe?.exec?.command?.join(" ")}"`
      : `is not ready until its ${kind} probe passes, which first runs ${
        probe?.initialDelaySeconds ?? 0
      } s after its start`;
  }
  const last = state?.terminated ?? lastState?.terminated;
  const { reason, message } = state?.waiting ?? {};
  if (!last) return `is waiting: ${reason}${message ? `: ${message}` : ""}`;
  const exit = `exited with code ${last.exitCode} (${last.reason})`;
  return state?.waiting ? `${exit}, and is in ${reason}` : exit;
}
