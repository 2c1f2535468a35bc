/** Brings a pod's containers to the resources that the kubelet has allocated: in place, or by a restart. */
import { aggregate } from "../../api/errors.ts";
import { conditionOf } from "../../api/metadata.ts";
import { lastingContainers } from "../../api/pods.ts";
import { RESIZE_IN_PROGRESS, RESIZE_PENDING, sameResources, specInForce } from "../../api/resize.ts";
import { amountIn, podLimits, toAmounts } from "../../api/resources.ts";
import type { Container, PodSpec } from "../../api/types.ts";
import { sum } from "../../base/numbers.ts";
import { goJson } from "../../base/records.ts";
import { timestamp } from "../../base/time.ts";
import type { Postponement } from "../allocation.ts";
import { limitOf } from "../load.ts";
import { oomScoreAdj } from "../oom_score.ts";
import { withConditions, withContainer } from "./pod_status.ts";
import { allocatedSpec, asAllocated, changeLife, lifeOf, type PodSync, runningIn, statusOf } from "./sync.ts";
import { stop } from "./transitions.ts";

/** With no `detail`, the condition is taken away. */
function setCondition(sync: PodSync, type: string, detail?: { reason?: string; message?: string }): void {
  const { pod, around: { now } } = sync;
  const old = conditionOf(pod, type);
  const generation = type === RESIZE_IN_PROGRESS && old ? old.observedGeneration : pod.metadata.generation;
  const isSame = old && detail && old.message === detail.message && old.observedGeneration === generation;
  if (isSame || (!old && !detail)) return;
  const others = (pod.status?.conditions ?? []).filter((each) => each !== old);
  const condition = detail && {
    type,
    status: "True",
    ...detail,
    lastProbeTime: timestamp(now),
    lastTransitionTime: old && old.reason === detail.reason ? old.lastTransitionTime : timestamp(now),
    observedGeneration: generation,
  };
  const conditions = !condition
    ? others
    : type === RESIZE_PENDING
    ? [condition, ...others]
    : [...others, condition];
  sync.pod = { ...pod, status: withConditions(pod, now, { ...pod.status, conditions }) };
}

/** With no reason, the resize has been taken back. */
export function postpone(sync: PodSync, why: Postponement | undefined): void {
  setCondition(sync, RESIZE_PENDING, why);
}

/** Grants what the spec asks. */
export function allocate(sync: PodSync): void {
  sync.runtime = { ...sync.runtime, allocated: sync.pod.spec };
  setCondition(sync, RESIZE_PENDING);
  setCondition(sync, RESIZE_IN_PROGRESS);
  setCondition(sync, RESIZE_IN_PROGRESS, {});
  for (const container of lastingContainers(sync.pod.spec)) {
    const status = statusOf(sync, container);
    if (!status.resources) continue;
    const resources = status.state?.running ? status.resources : container.resources;
    const requests = container.resources?.requests;
    const changed = { ...status, resources, ...requests && { allocatedResources: requests } };
    sync.pod = { ...sync.pod, status: withContainer(sync.pod, changed, sync.around.now) };
  }
  sync.around.onStatus(sync);
}

const isInProgress = ({ pod, runtime }: PodSync): boolean =>
  runtime.allocated !== undefined && conditionOf(pod, RESIZE_IN_PROGRESS) !== undefined;

/** The running containers that do not have what is allocated to them. */
function behind(sync: PodSync): Container[] {
  return runningIn(sync, lastingContainers(sync.pod.spec)).filter((container) =>
    !sameResources(statusOf(sync, container).resources, asAllocated(sync, container).resources)
  );
}

function needsRestart(sync: PodSync, container: Container): boolean {
  const [has, gets] = [statusOf(sync, container).resources, asAllocated(sync, container).resources];
  return (container.resizePolicy ?? []).some(({ resourceName, restartPolicy }) =>
    restartPolicy === "RestartContainer" &&
    (["requests", "limits"] as const).some((side) =>
      amountIn(has?.[side], resourceName) !== amountIn(gets?.[side], resourceName)
    )
  );
}

/** If one memory limit cannot be lowered, no container is changed in place. */
export function actuate(sync: PodSync): void {
  if (!isInProgress(sync)) return;
  const inPlace: Container[] = [];
  for (const container of behind(sync).filter((each) => !lifeOf(sync, each).stop)) {
    const message = `Container ${container.name} resize requires restart`;
    if (needsRestart(sync, container)) stop(sync, container, { message, restarts: true });
    else inPlace.push(container);
  }
  if (inPlace.length === 0) return;
  const faults = limitsBelowUse(sync, inPlace);
  if (faults.length > 0) {
    const message = `cannot decrease memory limits: ${aggregate(faults)}`;
    return setCondition(sync, RESIZE_IN_PROGRESS, { reason: "Error", message });
  }
  const { now, machine } = sync.around;
  const before = { ...sync.pod, spec: specInForce(sync.pod) };
  for (const container of inPlace) {
    const status = statusOf(sync, container);
    const adjustment = lifeOf(sync, container).oomScoreAdj ??
      oomScoreAdj(before, { ...container, resources: status.resources }, machine().memory || Infinity);
    changeLife(sync, container, { oomScoreAdj: adjustment });
    const { resources } = asAllocated(sync, container);
    sync.pod = { ...sync.pod, status: withContainer(sync.pod, { ...status, resources }, now) };
  }
}

/** The pod's cgroup has a memory limit only if each of its containers has one. */
function podMemoryLimit(spec: PodSpec): number {
  const isLimited = [...spec.initContainers ?? [], ...spec.containers]
    .every((each) => limitOf(each, "memory") < Infinity);
  return isLimited ? toAmounts(podLimits(spec)).get("memory")! : Infinity;
}

/** Kubernetes 1.34 quotes the whole pod's use in a container's message too. */
function limitsBelowUse(sync: PodSync, inPlace: Container[]): string[] {
  const staying = runningIn(sync).filter((each) => !lifeOf(sync, each).stop);
  const podUse = sum(staying, sync.around.memoryOf);
  const fault = (whose: string, from: number, to: number, use: number): string[] =>
    to < from && use >= to
      ? [`attempting to set ${whose} memory limit (${to}) below current usage (${podUse})`]
      : [];
  const [from, to] = [specInForce(sync.pod), allocatedSpec(sync.pod, sync.runtime)].map(podMemoryLimit);
  return [
    ...fault("pod", from, to, podUse),
    ...inPlace.flatMap((container) =>
      fault(
        `container "${container.name}"`,
        limitOf(statusOf(sync, container), "memory"),
        limitOf(asAllocated(sync, container), "memory"),
        sync.around.memoryOf(container),
      )
    ),
  ];
}

export function completeResize(sync: PodSync): void {
  if (!isInProgress(sync) || behind(sync).length > 0) return;
  setCondition(sync, RESIZE_IN_PROGRESS);
  const spec = allocatedSpec(sync.pod, sync.runtime);
  const lists = (["initContainers", "containers"] as const).flatMap((list) =>
    spec[list]
      ? `"${list}":${goJson(spec[list].map(({ name, resources = {} }) => ({ name, resources })))}`
      : []
  );
  sync.around.tell("Normal", "ResizeCompleted", `Pod resize completed: {${lists.join(",")}}`);
}
