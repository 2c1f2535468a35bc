/** The seconds that a container takes to start and to stop. Every probe succeeds. */
import { lastingContainers } from "../api/pods.ts";
import type { Container, PodSpec, Probe } from "../api/types.ts";
import { outcomeOf } from "./commands.ts";

/** The first probe runs as soon as it may. Both kinds count their delay from the container's start. */
function timeToPass(probe: Probe | undefined, notBefore: number): number {
  const { initialDelaySeconds = 0, periodSeconds = 10, successThreshold = 1 } = probe ?? {};
  return Math.max(notBefore, initialDelaySeconds) + (successThreshold - 1) * periodSeconds;
}

export function startupDelay({ startupProbe }: Container): number {
  return timeToPass(startupProbe, 0);
}

/** Readiness is not probed until the startup probe has passed. */
export function readinessDelay(container: Container): number {
  return timeToPass(container.readinessProbe, startupDelay(container));
}

/** The containers' preStop hooks run side by side. The grace period may cut them short. */
export function stoppingDelay(spec: PodSpec): number {
  return lastingContainers(spec).reduce((longest, { lifecycle }) => {
    const { sleep, exec } = lifecycle?.preStop ?? {};
    return Math.max(longest, sleep?.seconds ?? (exec?.command && outcomeOf(exec.command)?.seconds) ?? 0);
  }, 0);
}
