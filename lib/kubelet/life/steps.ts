/**
 * A container's life as a state machine: what happens to it next, in each of its states.
 *
 *   waiting --start--> running --exit--> terminated --backOff--> waiting (CrashLoopBackOff) --start--> ...
 *
 * While it runs, its processes go on and its probes fire. It is stopped in three steps: stop, term and exit.
 */
import { isTerminating } from "../../api/metadata.ts";
import { isSidecar } from "../../api/resources.ts";
import type { Container, Pod, PodSpec } from "../../api/types.ts";
import { timeOf } from "../../base/time.ts";
import { logName } from "./container_status.ts";
import { isQuiet } from "./files.ts";
import { hasInitialized, isDone, isRestarted } from "./phase.ts";
import { nextProbes, type ProbeResult } from "./probes.ts";
import { configFault } from "./references.ts";
import { nextProcess, TERMINATED } from "./running.ts";
import { type Life, lifeOf, type PodSync, runningIn, statusOf } from "./sync.ts";

export type Step =
  & { at: number }
  & (
    | { type: "start" | "backOff" | "term" }
    | { type: "configError"; message: string }
    | { type: "run"; index: number }
    | { type: "probe" } & ProbeResult
    | { type: "stop"; message?: string; restarts?: boolean }
    | { type: "exit"; code: number }
  );

/** 128, plus 9 for SIGKILL. */
export const KILLED = 137;

/** However late SIGTERM comes, a container has this long before SIGKILL. */
const LEAST_GRACE = 2;

const AT_ONCE = -Infinity;

export function nextStep(sync: PodSync, container: Container): Step | undefined {
  const steps = statusOf(sync, container).state?.running
    ? whileRunning(sync, container)
    : whileDown(sync, container);
  const { now } = sync.around;
  return steps.find(({ at }) => at <= now) ?? steps.sort((a, b) => a.at - b.at)[0];
}

/** Nothing starts in such a pod, and whatever runs is stopped. */
export function isWindingDown({ pod, runtime }: PodSync): boolean {
  return isTerminating(pod) || runtime.ending !== undefined || isDone(pod);
}

function whileDown(sync: PodSync, container: Container): Step[] {
  const { pod, around } = sync;
  const { state, lastState } = statusOf(sync, container);
  const last = state?.terminated ?? lastState?.terminated;
  if (!state || isWindingDown(sync)) return [];
  const { backOff = 0, endedAt = timeOf(last?.finishedAt) } = lifeOf(sync, container);
  if (
    last ? !isRestarted(pod.spec, container, last.exitCode) : !isItsTurn(sync, container)
  ) return [];
  if (state.terminated && backOff > 0) return [{ type: "backOff", at: AT_ONCE }];
  const at = last ? endedAt + backOff : AT_ONCE;
  const message = configFault(pod, container, around) ?? userFault(pod, container);
  if (message === undefined) return [{ type: "start", at }];
  return state.waiting?.message === message ? [] : [{ type: "configError", message, at }];
}

/** An image's own user is unknown, so only one that the spec names can be at fault. */
function userFault(pod: Pod, { name, securityContext }: Container): string | undefined {
  const { runAsNonRoot, runAsUser } = { ...pod.spec.securityContext, ...securityContext };
  if (!runAsNonRoot || runAsUser !== 0) return;
  return `container's runAsUser breaks non-root policy (pod: "${logName(pod)}", container: ${name})`;
}

/** Init containers go one by one. A sidecar lets the next begin once it has started. */
function isItsTurn({ pod }: PodSync, container: Container): boolean {
  const inits = pod.spec.initContainers ?? [];
  const place = inits.indexOf(container);
  return hasInitialized(pod, place < 0 ? inits : inits.slice(0, place));
}

function whileRunning(sync: PodSync, container: Container): Step[] {
  const life = lifeOf(sync, container);
  const code = exitCodeOf(sync.pod.spec, container, life);
  if (code !== undefined) return [{ type: "exit", code, at: AT_ONCE }];
  const { index, at } = nextProcess(sync, container);
  return [
    { type: "run", index, at },
    ...stopping(sync, container, life),
    ...finishing(sync, container, life),
    ...nextProbes(sync, container).map((probe): Step => ({ type: "probe", ...probe })),
  ];
}

function finishing(sync: PodSync, container: Container, { processes: [first] }: Life): Step[] {
  const { unknownTaskPeriod } = sync.around.config;
  if (unknownTaskPeriod === undefined || first.state.type !== "unknown") return [];
  if (isSidecar(container) || isRestarted(sync.pod.spec, container, 0)) return [];
  const startedAt = timeOf(statusOf(sync, container).state?.running?.startedAt);
  return [{ type: "exit", code: 0, at: startedAt + unknownTaskPeriod }];
}

/** Undefined while PID 1 lives. */
function exitCodeOf(
  spec: PodSpec,
  container: Container,
  { processes: [first], stop }: Life,
): number | undefined {
  if (first.state.type === "ended") return first.code;
  if (first.state.type !== "unknown") return;
  const isPlainInit = !isSidecar(container) && spec.initContainers?.includes(container);
  return isPlainInit ? 0 : stop?.isSignalled ? codeOnTerm(spec, container) : undefined;
}

/** A program that Podlab does not know is taken to heed SIGTERM: a server ends well, and a task is cut short. */
export function codeOnTerm(spec: PodSpec, container: Container): number {
  return isRestarted(spec, container, 0) || isQuiet(container) ? 0 : TERMINATED;
}

function stopping(sync: PodSync, container: Container, { stop, image }: Life): Step[] {
  if (!stop) {
    if (isWindingDown(sync)) return [{ type: "stop", at: AT_ONCE }];
    const message = sync.pod.spec.initContainers?.includes(container)
      ? `Init container ${container.name} definition changed`
      : `Container ${container.name} definition changed, will be restarted`;
    return image === container.image ? [] : [{ type: "stop", at: AT_ONCE, message, restarts: true }];
  }
  const { deletionTimestamp } = sync.pod.metadata;
  const deadline = Math.min(stop.deadline, deletionTimestamp ? timeOf(deletionTimestamp) : Infinity);
  if (stop.isSignalled) {
    return [{ type: "exit", code: KILLED, at: Math.max(deadline, stop.termAt + LEAST_GRACE) }];
  }
  return [{ type: "term", at: outlives(sync, container) ? deadline : Math.min(stop.termAt, deadline) }];
}

/** When a pod ends, its sidecars go last, in reverse order. */
function outlives(sync: PodSync, container: Container): boolean {
  const { initContainers = [], containers } = sync.pod.spec;
  const place = initContainers.indexOf(container);
  return place >= 0 && isWindingDown(sync) &&
    runningIn(sync, [...initContainers.slice(place + 1), ...containers]).length > 0;
}
