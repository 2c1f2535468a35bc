/** Sees an admitted pod through: its volumes, its containers' steps, its deadline and its end. */
import { allContainers, isFinished, withStatus } from "../../api/pods.ts";
import { shallowCopy } from "../../base/records.ts";
import { timeOf } from "../../base/time.ts";
import { lostStatus } from "./container_status.ts";
import { deviceFault } from "./devices.ts";
import { finalStatus, withConditions } from "./pod_status.ts";
import { mountFaults } from "./references.ts";
import { actuate, completeResize } from "./resizing.ts";
import { codeOnTerm, isWindingDown, KILLED, nextStep } from "./steps.ts";
import { changeLife, type Ending, lifeOf, type PodSync, runningIn, statusOf } from "./sync.ts";
import { exit, report, take } from "./transitions.ts";
import { faultMessages, volumeFaults } from "./volumes.ts";

const PAST_DEADLINE = {
  reason: "DeadlineExceeded",
  message: "Pod was active on the node longer than the specified deadline",
};

export const PREEMPTED = {
  reason: "Preempting",
  message: "Preempted in order to admit critical pod",
  disruption: "Pod was preempted by Kubelet to accommodate a critical pod.",
};

/** Processes that wake each other without end go on a second later. */
const MOST_STEPS_AT_ONCE = 1000;

/** Takes every step that is due, and gives the time of the next: Infinity if there is none. */
export function syncPod(sync: PodSync): number {
  const { now, tell } = sync.around;
  const { spec, status } = sync.pod;
  if (isFinished(sync.pod)) return Infinity;
  let deadline = timeOf(status?.startTime) + (spec.activeDeadlineSeconds ?? Infinity);
  if (deadline <= now && isSpared(sync)) deadline = Infinity;
  if (deadline <= now && !isWindingDown(sync)) {
    tell("Normal", PAST_DEADLINE.reason, PAST_DEADLINE.message);
    sync.runtime = { ...sync.runtime, ending: PAST_DEADLINE };
  }
  if (!isWindingDown(sync)) actuate(sync);
  const next = isWindingDown(sync) || hasSandbox(sync) ? takeSteps(sync) : Infinity;
  completeResize(sync);
  if (!isWindingDown(sync)) return Math.min(next, deadline);
  if (runningIn(sync).length > 0) return next;
  finish(sync, sync.runtime.ending);
  return Infinity;
}

function isSpared(sync: PodSync): boolean {
  return sync.around.sparesUnknown &&
    runningIn(sync, sync.pod.spec.containers).some((each) =>
      lifeOf(sync, each).processes[0]?.state.type === "unknown"
    );
}

function takeSteps(sync: PodSync): number {
  const { now } = sync.around;
  const containers = allContainers(sync.pod.spec);
  for (let count = 0; count < MOST_STEPS_AT_ONCE * containers.length; count++) {
    const steps = containers.map((container) => nextStep(sync, container));
    // Containers that start together all do so before any of them runs a command.
    const isDue = (step: typeof steps[number]): boolean => step !== undefined && step.at <= now;
    const first = steps.findIndex((step) => isDue(step) && (step!.type === "start" || step!.type === "stop"));
    const due = first >= 0 ? first : steps.findIndex(isDue);
    if (due < 0) return Math.min(...steps.map((step) => step?.at ?? Infinity));
    take(sync, containers[due], steps[due]!);
  }
  return now + 1;
}

/** A pod gets its sandbox, and with it an address, once every volume is mounted and every device prepared. */
function hasSandbox(sync: PodSync): boolean {
  const { pod, runtime, around } = sync;
  if (pod.status?.podIP !== undefined || pod.status?.phase === "Running") return true;
  const faults = pod.spec.volumes
    ? [...mountFaults(pod, around), ...faultMessages(volumeFaults(pod, around))]
    : [];
  const unprepared = faults.length > 0 ? undefined : deviceFault(pod, around.objects);
  if (unprepared) faults.push(unprepared);
  if (faults.length > 0 || runtime.mountFaults) sync.runtime = { ...runtime, mountFaults: faults };
  for (const fault of faults) {
    if (!runtime.mountFaults?.includes(fault)) {
      around.tell("Warning", unprepared ? "FailedPrepareDynamicResources" : "FailedMount", fault);
    }
  }
  if (faults.length > 0 || around.awaitsAttachment()) return false;
  const ip = around.newAddress();
  const status = Object.assign(shallowCopy(pod.status ?? {}), { podIP: ip, podIPs: [{ ip }] });
  sync.pod = withStatus(pod, withConditions(pod, around.now, status));
  return true;
}

function finish(sync: PodSync, ending: Ending | undefined): void {
  sync.pod = { ...sync.pod, status: finalStatus(sync.pod, ending, sync.around.now) };
  sync.around.onStatus(sync);
}

/**
 * Ends the whole pod at once, whatever its restart policy. After an eviction the kubelet removes the containers,
 * which races with its own look at how they ended. It usually wins, and so it does here.
 */
export function endPod(sync: PodSync, ending: Ending): void {
  const { tell } = sync.around;
  tell("Warning", ending.reason, ending.message);
  for (const container of runningIn(sync)) {
    tell("Normal", "Killing", `Stopping container ${container.name}`, container);
    const heeds = lifeOf(sync, container).processes[0].state.type === "unknown";
    if (ending.reason !== "Evicted") {
      exit(sync, container, heeds ? codeOnTerm(sync.pod.spec, container) : KILLED);
    } else {
      changeLife(sync, container, { processes: [] });
      report(sync, lostStatus(statusOf(sync, container)));
    }
  }
  finish(sync, ending);
}
