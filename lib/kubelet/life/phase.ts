/** How far a pod has come, by the statuses of its containers. */
import { containerStatusOf } from "../../api/pods.ts";
import { isSidecar } from "../../api/resources.ts";
import type { Container, Pod, PodSpec } from "../../api/types.ts";

export function isRestarted(spec: PodSpec, container: Container, exitCode: number): boolean {
  if (isSidecar(container)) return true;
  const policy = spec.restartPolicy ?? "Always";
  if (exitCode !== 0) return policy !== "Never";
  return policy === "Always" && !spec.initContainers?.includes(container);
}

const exitCodeOf = (pod: Pod, { name }: Container): number | undefined =>
  containerStatusOf(pod, name)?.state?.terminated?.exitCode;

/** Whether it runs, or has run. */
export function hasBegun(pod: Pod, { name }: Container): boolean {
  const { state, lastState } = containerStatusOf(pod, name) ?? {};
  return !state?.waiting || lastState?.terminated !== undefined;
}

/** Once a main container has begun, a sidecar that restarts holds nothing back. */
export function hasInitialized(pod: Pod, inits = pod.spec.initContainers ?? []): boolean {
  return pod.spec.containers.some((container) => hasBegun(pod, container)) ||
    inits.every((each) =>
      isSidecar(each) ? containerStatusOf(pod, each.name)?.started : exitCodeOf(pod, each) === 0
    );
}

function hasFailedToInitialize(pod: Pod): boolean {
  return pod.spec.restartPolicy === "Never" &&
    (pod.spec.initContainers ?? []).some((each) => !isSidecar(each) && exitCodeOf(pod, each));
}

/** Only its sidecars, if any, are left to stop. */
export function isDone(pod: Pod): boolean {
  return hasFailedToInitialize(pod) || pod.spec.containers.every((container) => {
    const code = exitCodeOf(pod, container);
    return code !== undefined && !isRestarted(pod.spec, container, code);
  });
}

/** A pod is Running once each main container has begun, even in a crash loop. */
export function livePhase(pod: Pod): string {
  return pod.spec.containers.every((container) => hasBegun(pod, container)) ? "Running" : "Pending";
}

/** Sidecars have no say in it. */
export function finalPhase(pod: Pod): string {
  return pod.spec.containers.every((container) => exitCodeOf(pod, container) === 0) ? "Succeeded" : "Failed";
}
