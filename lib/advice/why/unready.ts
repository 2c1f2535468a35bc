/** What keeps a running pod from being Ready. */
import { conditionOf } from "../../api/metadata.ts";
import { containerStatusOf, lastingContainers } from "../../api/pods.ts";
import type { Container, ContainerStatus, Pod } from "../../api/types.ts";
import { readinessDelay } from "../../kubelet/delays.ts";

/** Such a pod's phase is Running, although it does not run. */
export function isCrashLooping({ status }: Pod): boolean {
  return status?.containerStatuses?.some(({ state }) => state?.waiting?.reason === "CrashLoopBackOff") ??
    false;
}

/** A sentence for each container that is not ready, or one for the readiness gates. */
export function whyUnready(pod: Pod): string[] {
  if (pod.status?.phase !== "Running") return [];
  const ready = conditionOf(pod, "Ready");
  if (ready?.reason === "ReadinessGatesNotReady") return [`It is not Ready: ${ready.message}`];
  return lastingContainers(pod.spec).flatMap((container) => {
    const status = containerStatusOf(pod, container.name);
    return !status || status.ready
      ? []
      : [`Container ${container.name} ${describeState(container, status)}.`];
  });
}

function describeState(container: Container, { state, lastState }: ContainerStatus): string {
  if (state?.running) {
    return `is not ready until its probes pass, ${readinessDelay(container)} s after its start`;
  }
  const { exitCode, reason } = state?.terminated ?? lastState?.terminated ?? {};
  const exit = `exited with code ${exitCode} (${reason})`;
  return state?.waiting ? `${exit}, and is in ${state.waiting.reason}` : exit;
}
