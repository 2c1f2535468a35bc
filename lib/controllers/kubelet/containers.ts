/** Takes containers through their steps, and reports each one. */
import { containerStatusOf, lastingContainers } from "../../api/pods.ts";
import type { Container, ContainerStatus, Pod } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import { timeOf } from "../../base/time.ts";
import { nextBackOff } from "../../kubelet/back_off.ts";
import {
  backingOffStatus,
  type Exit,
  exitedStatus,
  logName,
  nextStep,
  probedStatus,
  startedStatus,
  type Step,
} from "../../kubelet/container_status.ts";
import { endedStatus, type Ending, withContainer } from "../../kubelet/pod_status.ts";
import { type EventType, recordEvent } from "../../world/events.ts";
import { containerRestarted } from "../../world/metrics/demand.ts";
import type { World } from "../../world/world.ts";
import { recordOf, remember } from "./records.ts";

export function announceStart(world: World, pod: Pod, container: string): void {
  recordEvent(world, pod, "kubelet", "Normal", "Created", `Created container: ${container}`);
  recordEvent(world, pod, "kubelet", "Normal", "Started", `Started container ${container}`);
}

export function announceStop(world: World, pod: Pod): void {
  for (const { name } of lastingContainers(pod.spec)) {
    if (!containerStatusOf(pod, name)?.state?.running) continue;
    recordEvent(world, pod, "kubelet", "Normal", "Killing", `Stopping container ${name}`);
  }
}

/** Ends the whole pod for good, whatever its restart policy. */
export function endPod(world: World, pod: Pod, type: EventType, ending: Ending): void {
  recordEvent(world, pod, "kubelet", type, ending.reason, ending.message);
  announceStop(world, pod);
  updateStatus(world, pod, endedStatus(pod, ending, world.now));
}

export function exitContainer(world: World, pod: Pod, name: string, exit: Exit): Pod {
  const status = containerStatusOf(pod, name)!;
  const { backOffs } = recordOf(world, pod);
  const backOff = nextBackOff(
    backOffs?.get(name),
    world.now - timeOf(status.state?.running?.startedAt),
    world.config.kubelet.maxContainerRestartPeriod,
  );
  remember(world, pod, { backOffs: new Map(backOffs).set(name, backOff) });
  containerRestarted(world, pod, name);
  return report(world, pod, exitedStatus(status, exit, world.now));
}

/** Takes every step that is due, and gives the time of the next: Infinity if there is none. */
export function advanceContainers(world: World, pod: Pod): number {
  let next = Infinity;
  for (const container of lastingContainers(pod.spec)) {
    while (pod.status?.phase === "Running") {
      const status = containerStatusOf(pod, container.name);
      const step = status && nextStep(pod, container, status, backOffOf(world, pod, container));
      if (step && step.at <= world.now) pod = take(world, pod, container, step);
      else {
        next = Math.min(next, step?.at ?? Infinity);
        break;
      }
    }
  }
  return next;
}

function take(world: World, pod: Pod, container: Container, step: Step): Pod {
  const { name } = container;
  const status = containerStatusOf(pod, name)!;
  switch (step.type) {
    case "probe":
      return report(world, pod, probedStatus(container, status, world.now));
    case "exit":
      return exitContainer(world, pod, name, step.exit);
    case "backOff": {
      const message = `Back-off restarting failed container ${name} in pod ${logName(pod)}`;
      recordEvent(world, pod, "kubelet", "Warning", "BackOff", message);
      return report(world, pod, backingOffStatus(pod, status, backOffOf(world, pod, container)));
    }
    case "restart":
      announceStart(world, pod, name);
      return report(world, pod, startedStatus(container, world.now, status));
  }
}

function backOffOf(world: World, pod: Pod, { name }: Container): number {
  return recordOf(world, pod).backOffs?.get(name) ?? 0;
}

function report(world: World, pod: Pod, status: ContainerStatus): Pod {
  return updateStatus(world, pod, withContainer(pod, status, world.now));
}
