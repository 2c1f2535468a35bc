/** The columns of `kubectl get pods`. STATUS is no field: it sums up the phase and the containers. */
import { conditionOf, isTerminating } from "../../../api/metadata.ts";
import { isFinished, isReady, lastingContainers } from "../../../api/pods.ts";
import { isSidecar } from "../../../api/resources.ts";
import type { ContainerState, ContainerStatus, Pod } from "../../../api/types.ts";
import { sum } from "../../../base/numbers.ts";
import { ageSince } from "../age.ts";
import { AGE, type Column, column, NAME, NONE, wide } from "./column.ts";

function isSidecarOf(pod: Pod, status: ContainerStatus): boolean {
  return pod.spec.initContainers?.some((each) => each.name === status.name && isSidecar(each)) ?? false;
}

/** The position of the init container that the pod waits for; -1 for none. */
function blockingInit(pod: Pod): number {
  return (pod.status?.initContainerStatuses ?? []).findIndex((status) =>
    status.state?.terminated?.exitCode !== 0 && !(status.started && isSidecarOf(pod, status))
  );
}

function isInitialized(pod: Pod): boolean {
  return blockingInit(pod) < 0 || conditionOf(pod, "Initialized")?.status === "True";
}

/** The init containers up to the one that the pod waits for. */
function initsReached(pod: Pod): ContainerStatus[] {
  return (pod.status?.initContainerStatuses ?? []).slice(0, blockingInit(pod) + 1 || undefined);
}

function troubleOf({ waiting, terminated }: ContainerState = {}): string | undefined {
  if (waiting?.reason) return waiting.reason;
  if (!terminated) return undefined;
  return terminated.reason ||
    (terminated.signal ? `Signal:${terminated.signal}` : `ExitCode:${terminated.exitCode}`);
}

const isServing = ({ ready, state }: ContainerStatus): boolean => ready && state?.running !== undefined;

function initStatus(pod: Pod): string | undefined {
  const position = blockingInit(pod);
  if (position < 0) return undefined;
  const trouble = troubleOf(pod.status!.initContainerStatuses![position].state);
  const progress = `${position}/${pod.spec.initContainers?.length ?? 0}`;
  return `Init:${trouble && trouble !== "PodInitializing" ? trouble : progress}`;
}

function containersStatus(pod: Pod): string | undefined {
  const statuses = pod.status?.containerStatuses ?? [];
  const trouble = statuses.map(({ state }) => troubleOf(state)).find(Boolean);
  if (trouble !== "Completed") return trouble;
  const serving = statuses.some(isServing);
  if (serving && isReady(pod)) return "Running";
  const failed = statuses.find(({ state }) => state?.terminated?.exitCode);
  return failed ? troubleOf(failed.state) : serving ? "NotReady" : trouble;
}

/** The STATUS column: `Running`, `Init:0/2`, `OOMKilled`, `Terminating`. */
function podStatus(pod: Pod): string {
  const { phase = "", reason } = pod.status ?? {};
  if (isTerminating(pod) && reason === "NodeLost") return "Unknown";
  if (isTerminating(pod) && !isFinished(pod)) return "Terminating";
  const gated = conditionOf(pod, "PodScheduled")?.reason === "SchedulingGated";
  return (isInitialized(pod) ? containersStatus(pod) : undefined) ?? initStatus(pod) ??
    (gated ? "SchedulingGated" : reason || phase);
}

function readyCount(pod: Pod): string {
  const sidecars = initsReached(pod).filter((each) => each.started && each.ready && isSidecarOf(pod, each));
  const serving = isInitialized(pod) ? pod.status?.containerStatuses?.filter(isServing) ?? [] : [];
  return `${sidecars.length + serving.length}/${lastingContainers(pod.spec).length}`;
}

/** Once a pod is initialized, the restarts of its ordinary init containers no longer count. */
function restarts(pod: Pod, now: number): string {
  const counted = isInitialized(pod)
    ? [...initsReached(pod).filter((each) => isSidecarOf(pod, each)), ...pod.status?.containerStatuses ?? []]
    : initsReached(pod);
  const count = sum(counted, ({ restartCount }) => restartCount ?? 0);
  const last = counted.map(({ lastState }) => lastState?.terminated?.finishedAt ?? "").sort().at(-1);
  return count > 0 && last ? `${count} (${ageSince(last, now)} ago)` : String(count);
}

function readinessGates(pod: Pod): string {
  const gates = pod.spec.readinessGates ?? [];
  const open = gates.filter(({ conditionType }) => conditionOf(pod, conditionType)?.status === "True");
  return gates.length > 0 ? `${open.length}/${gates.length}` : NONE;
}

export const POD_COLUMNS: Column<Pod>[] = [
  NAME,
  column("Ready", readyCount),
  column("Status", podStatus),
  column("Restarts", restarts),
  AGE,
  wide("IP", ({ status }) => status?.podIPs?.[0]?.ip ?? status?.podIP ?? NONE),
  wide("Node", ({ spec }) => spec.nodeName || NONE),
  wide("Nominated Node", ({ status }) => status?.nominatedNodeName || NONE),
  wide("Readiness Gates", readinessGates),
];
