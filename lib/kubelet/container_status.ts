/** A container's life: it starts, passes its probes, exits, backs off and starts again. */
import { isTerminating } from "../api/metadata.ts";
import type { Container, ContainerStatus, Pod, PodSpec } from "../api/types.ts";
import { goDuration, timeOf, timestamp } from "../base/time.ts";
import { type Outcome, outcomeOf } from "./commands.ts";
import { readinessDelay, startupDelay } from "./delays.ts";

export interface Exit {
  exitCode: number;
  reason: string;
}

export const COMPLETED: Exit = { exitCode: 0, reason: "Completed" };

/** 128, plus 9 for SIGKILL. */
export const OOM_KILLED: Exit = { exitCode: 137, reason: "OOMKilled" };

export type Step =
  & { at: number }
  & ({ type: "probe" | "backOff" | "restart" } | { type: "exit"; exit: Exit });

/** What happens to the container next, if it is left alone. `backOff` is the wait after its last crash. */
export function nextStep(
  pod: Pod,
  container: Container,
  { state, lastState, started, ready }: ContainerStatus,
  backOff: number,
): Step | undefined {
  if (state?.running) {
    const start = timeOf(state.running.startedAt);
    const probed = ready ? Infinity : (started ? readinessDelay : startupDelay)(container);
    const { seconds = Infinity, exitCode = 0 } = plannedOutcome(pod.spec, container) ?? {};
    if (probed < seconds) return { type: "probe", at: start + probed };
    const exit = exitCode === 0 ? COMPLETED : { exitCode, reason: "Error" };
    return seconds < Infinity ? { type: "exit", at: start + seconds, exit } : undefined;
  }
  const last = state?.terminated ?? lastState?.terminated;
  if (!last || isTerminating(pod) || !isRestarted(pod.spec, container, last.exitCode)) return undefined;
  const end = timeOf(last.finishedAt);
  return state?.terminated && backOff > 0
    ? { type: "backOff", at: end }
    : { type: "restart", at: end + backOff };
}

/** A container that would always be restarted is taken for a server, whatever its command. */
function plannedOutcome(spec: PodSpec, container: Container): Outcome | undefined {
  if (isRestarted(spec, container, 0)) return undefined;
  return outcomeOf([...container.command ?? [], ...container.args ?? []]);
}

export function isRestarted(spec: PodSpec, container: Container, exitCode: number): boolean {
  const policy = container.restartPolicy ?? spec.restartPolicy ?? "Always";
  return policy === "Always" || (policy === "OnFailure" && exitCode !== 0);
}

export function startedStatus(container: Container, now: number, last?: ContainerStatus): ContainerStatus {
  return {
    name: container.name,
    image: container.image,
    imageID: "",
    ...probeResults(container, 0),
    restartCount: last ? last.restartCount + 1 : 0,
    state: { running: { startedAt: timestamp(now) } },
    lastState: (last?.state?.terminated ? last.state : last?.lastState) ?? {},
  };
}

export function probedStatus(container: Container, status: ContainerStatus, now: number): ContainerStatus {
  return { ...status, ...probeResults(container, now - timeOf(status.state?.running?.startedAt)) };
}

function probeResults(container: Container, age: number): { ready: boolean; started: boolean } {
  return { ready: age >= readinessDelay(container), started: age >= startupDelay(container) };
}

export function exitedStatus(status: ContainerStatus, exit: Exit, now: number): ContainerStatus {
  const terminated = { ...exit, startedAt: status.state?.running?.startedAt, finishedAt: timestamp(now) };
  return { ...status, ready: false, started: false, state: { terminated } };
}

export function backingOffStatus(pod: Pod, status: ContainerStatus, backOff: number): ContainerStatus {
  const message = `back-off ${goDuration(backOff)} restarting failed container=${status.name} pod=${
    logName(pod)
  }`;
  return { ...status, state: { waiting: { reason: "CrashLoopBackOff", message } }, lastState: status.state };
}

/** How the kubelet names a pod in its messages. */
export function logName({ metadata }: Pod): string {
  return `${metadata.name}_${metadata.namespace}(${metadata.uid})`;
}
