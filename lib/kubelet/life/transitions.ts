/** What each step does to a container's status, and what the kubelet reports of it. */
import { isTerminating } from "../../api/metadata.ts";
import { withStatus } from "../../api/pods.ts";
import { isSidecar } from "../../api/resources.ts";
import type { Container, ContainerStatus } from "../../api/types.ts";
import { goDuration } from "../../base/time.ts";
import { reportedResources } from "../cgroup.ts";
import { newProcess, signalled } from "../processes/process.ts";
import { commandOf } from "../processes/tasks.ts";
import { nextBackOff } from "./back_off.ts";
import { exitedStatus, logName, startedStatus, waitingStatus } from "./container_status.ts";
import { withoutLayer } from "./files.ts";
import { withContainer } from "./pod_status.ts";
import { probeOf, type ProbeResult, thresholdOf } from "./probes.ts";
import { environmentOf, expanded } from "./references.ts";
import { execute, runPreStop, runProcess } from "./running.ts";
import type { Step } from "./steps.ts";
import { asAllocated, changeLife, lifeOf, type PodSync, runningIn, statusOf } from "./sync.ts";

export function take(sync: PodSync, container: Container, step: Step): void {
  const { now, tell } = sync.around;
  const status = statusOf(sync, container);
  const life = lifeOf(sync, container);
  switch (step.type) {
    case "start":
      return start(sync, container);
    case "configError":
      sync.around.pullImage(container);
      tell("Warning", "Failed", `Error: ${step.message}`, container);
      return report(sync, waitingStatus(status, "CreateContainerConfigError", step.message));
    case "run":
      return void runProcess(sync, container, step.index);
    case "probe":
      return probe(sync, container, step);
    case "stop":
      return stop(sync, container, step);
    case "term":
      return changeLife(sync, container, {
        stop: { ...life.stop!, termAt: now, isSignalled: true },
        processes: life.processes.with(0, signalled(life.processes[0])),
      });
    case "exit":
      return exit(sync, container, step.code);
    case "backOff": {
      const [name, pod] = [container.name, logName(sync.pod)];
      tell("Warning", "BackOff", `Back-off restarting failed container ${name} in pod ${pod}`, container);
      const message = `back-off ${goDuration(life.backOff!)} restarting failed container=${name} pod=${pod}`;
      return report(sync, waitingStatus(status, "CrashLoopBackOff", message));
    }
  }
}

export function report(sync: PodSync, status: ContainerStatus): void {
  sync.pod = withStatus(sync.pod, withContainer(sync.pod, status, sync.around.now));
  sync.around.onStatus(sync);
}

export function announceStart(
  container: Container,
  { pullImage, tell }: Pick<PodSync["around"], "pullImage" | "tell">,
): void {
  pullImage(container);
  tell("Normal", "Created", `Created container: ${container.name}`, container);
  tell("Normal", "Started", `Started container ${container.name}`, container);
}

function start(sync: PodSync, container: Container): void {
  const { now, objects } = sync.around;
  const given = commandOf(container);
  const environment = given.length > 0 ? environmentOf(sync.pod, container, objects) : undefined;
  const filled = given.map((word) => expanded(word, environment!) ?? word);
  const command = filled.every((word, i) => word === given[i]) ? given : filled;
  const { log, endedAt } = lifeOf(sync, container);
  sync.runtime = withoutLayer(sync.runtime, container.name);
  changeLife(sync, container, {
    startedAt: now,
    image: container.image,
    processes: [newProcess(command, container.workingDir)],
    environment,
    log: { text: "", isWhole: true },
    previousLog: endedAt === undefined ? undefined : log,
    streaks: {},
    stop: undefined,
    oomScoreAdj: undefined,
  });
  announceStart(container, sync.around);
  const resources = reportedResources(sync.pod.spec, asAllocated(sync, container));
  report(
    sync,
    startedStatus({ ...container, resources }, now, statusOf(sync, container), isPlainInit(sync, container)),
  );
  const hook = container.lifecycle?.postStart?.exec?.command;
  const result = hook && execute(sync, container, hook, false);
  if (result?.state.type === "ended" && result.code !== 0) {
    sync.around.tell("Warning", "FailedPostStartHook", "PostStartHook failed", container);
    stop(sync, container, { message: "FailedPostStartHook" });
  }
}

function isPlainInit({ pod }: PodSync, container: Container): boolean {
  return !isSidecar(container) && Boolean(pod.spec.initContainers?.includes(container));
}

function probe(sync: PodSync, container: Container, { kind, failure }: ProbeResult): void {
  const { now, tell } = sync.around;
  const passed = failure === undefined;
  const { streaks } = lifeOf(sync, container);
  const count = streaks[kind]?.passed === passed ? streaks[kind].count + 1 : 1;
  changeLife(sync, container, { streaks: { ...streaks, [kind]: { passed, count, at: now } } });
  if (!passed) {
    tell(
      "Warning",
      "Unhealthy",
      `${kind[0].toUpperCase()}${kind.slice(1)} probe failed: ${failure}`,
      container,
    );
  }
  const settings = probeOf(container, kind)!;
  if (count < thresholdOf(settings, passed)) return;
  const status = statusOf(sync, container);
  if (kind === "readiness") {
    if (status.ready !== passed) report(sync, { ...status, ready: passed });
  } else if (!passed && endsItsPod(sync, container)) stop(sync, container, {});
  else if (!passed) {
    const sequel = sync.pod.spec.restartPolicy === "Never" || isSidecar(container)
      ? ""
      : ", will be restarted";
    const message = `${
      isSidecar(container) ? "Init container" : "Container"
    } ${container.name} failed ${kind} probe${sequel}`;
    stop(sync, container, { message, grace: settings.terminationGracePeriodSeconds });
  } else if (kind === "startup") report(sync, { ...status, started: true, ready: !container.readinessProbe });
}

/** With no other main container to keep or restart, the kubelet stops the whole pod, and names no probe. */
function endsItsPod(sync: PodSync, container: Container): boolean {
  const { restartPolicy, containers } = sync.pod.spec;
  return restartPolicy === "Never" && !isSidecar(container) &&
    runningIn(sync, containers).every((each) => each.name === container.name || lifeOf(sync, each).stop);
}

/** `restarts` starts it again whatever the pod's policy, and with no back-off. */
export function stop(
  sync: PodSync,
  container: Container,
  { message, restarts, grace }: { message?: string; restarts?: boolean; grace?: number },
): void {
  const { pod: { metadata, spec }, around: { now, tell } } = sync;
  tell("Normal", "Killing", message ?? `Stopping container ${container.name}`, container);
  const seconds = metadata.deletionGracePeriodSeconds ?? grace ?? spec.terminationGracePeriodSeconds ?? 30;
  const hook = runPreStop(sync, container);
  if (hook.hasFailed && hook.seconds <= seconds) {
    tell("Warning", "FailedPreStopHook", "PreStopHook failed", container);
  }
  const termAt = now + hook.seconds;
  changeLife(sync, container, { stop: { termAt, deadline: now + seconds, restarts } });
}

/** Its other processes die with PID 1. */
export function exit(
  sync: PodSync,
  container: Container,
  exitCode: number,
  reason = exitCode ? "Error" : "Completed",
): void {
  const { now, config } = sync.around;
  const { backOff, startedAt, stop } = lifeOf(sync, container);
  changeLife(sync, container, {
    processes: [],
    endedAt: now,
    backOff: stop?.restarts
      ? undefined
      : nextBackOff(backOff, now - startedAt, config.maxContainerRestartPeriod),
  });
  const ready = exitCode === 0 && isPlainInit(sync, container);
  report(sync, { ...exitedStatus(statusOf(sync, container), { exitCode, reason }, now), ready });
  if (stop?.restarts && !isTerminating(sync.pod) && !sync.runtime.ending) start(sync, container);
}
