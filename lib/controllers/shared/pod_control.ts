/** How a workload's controller creates, deletes and counts its pods. */
import { podSpecFromTemplate } from "../../api/defaults/defaults.ts";
import { type ApiError, attempt } from "../../api/errors.ts";
import { conditionOf, controllerReference, keyOf } from "../../api/metadata.ts";
import { isReady } from "../../api/pods.ts";
import type { KubeObject, ObjectMeta, Pod, PodTemplate } from "../../api/types.ts";
import { createBuilt, remove } from "../../apiserver/calls.ts";
import { timeOf } from "../../base/time.ts";
import { type EventType, recordEvent } from "../../world/events.ts";
import { wakeAt, type World } from "../../world/world.ts";
import { wasRejected } from "../kubelet/records.ts";
import { refusals, type Refused } from "./retries.ts";

/** The name under which a workload's controller reports events. */
function eventSource({ kind }: KubeObject): string {
  return kind === "ReplicationController" ? "replication-controller" : `${kind.toLowerCase()}-controller`;
}

export function tell(
  world: World,
  owner: KubeObject,
  type: EventType,
  reason: string,
  message: string,
): void {
  recordEvent(world, owner, eventSource(owner), type, reason, message);
}

/** A pod as a controller sends it to the API server. */
export function podFromTemplate(owner: KubeObject, { metadata = {}, spec }: PodTemplate): Pod {
  const { name, namespace } = owner.metadata;
  const own: ObjectMeta = { name: "", generateName: `${name}-`, namespace };
  if (metadata.labels) own.labels = metadata.labels;
  if (metadata.annotations) own.annotations = metadata.annotations;
  if (metadata.finalizers) own.finalizers = metadata.finalizers;
  own.ownerReferences = [controllerReference(owner)];
  return { apiVersion: "v1", kind: "Pod", metadata: own, spec: podSpecFromTemplate(spec) };
}

/**
 * Creates up to `count` pods, and stops at the first refusal, which it returns.
 * `vary` may set each apart in ways that need no check.
 */
export function createPods(
  world: World,
  owner: KubeObject,
  template: PodTemplate,
  count: number,
  vary?: (pod: Pod, index: number) => Pod,
): ApiError | undefined {
  const source = eventSource(owner);
  const onStored = ({ metadata }: KubeObject): void =>
    recordEvent(world, owner, source, "Normal", "SuccessfulCreate", `Created pod: ${metadata.name}`);
  const refusal = attempt(() =>
    createBuilt(world, podFromTemplate(owner, template), { count, vary, onStored })
  );
  if (refusal) reportRefusal(world, owner, "FailedCreate", refusal, "Error creating: ");
  return refusal;
}

/** Records the event, whose message is `lead` and then the error's, and remembers the error. */
export function reportRefusal(
  world: World,
  owner: KubeObject,
  reason: Refused["reason"],
  error: ApiError,
  lead = "",
): void {
  const message = lead + error.message;
  refusals.delete(world, owner.metadata.uid!);
  refusals.set(world, owner.metadata.uid!, { owner, reason, message, error });
  tell(world, owner, "Warning", reason, message);
}

export function deletePod(world: World, owner: KubeObject, pod: Pod): void {
  remove(world, pod);
  tell(world, owner, "Normal", "SuccessfulDelete", `Deleted pod: ${pod.metadata.name}`);
}

export const LONGEST_HOLD = 300;
const REJECTED_PODS_KEPT = 100;

/**
 * A real controller replaces the pods that a kubelet rejects as fast as it can, without end. Here that would
 * take no time and never settle, so each attempt waits twice as long as the last, and old rejects are cleared.
 */
export function isHeldByRejections(world: World, owner: KubeObject, pods: Pod[]): boolean {
  // Evictions take time, so they need no hold, but they too can go on without end.
  const evicted = pods.filter((pod) => pod.status?.reason === "Evicted" && !wasRejected(world, pod));
  for (const pod of evicted.slice(0, -REJECTED_PODS_KEPT)) remove(world, pod);
  const rejected = pods.filter((pod) => wasRejected(world, pod));
  if (rejected.length === 0) return false;
  const attempts = [...new Set(rejected.map((pod) => timeOf(pod.status?.startTime)))];
  const next = Math.max(...attempts) + Math.min(2 ** (attempts.length - 1), LONGEST_HOLD);
  if (next > world.now) wakeAt(world, owner.kind, keyOf(owner), next);
  else for (const pod of rejected.slice(0, -REJECTED_PODS_KEPT)) remove(world, pod);
  return next > world.now;
}

/** The pods that have been Ready for `minReadySeconds`. The owner is woken when the next one will have been. */
export function availablePods(world: World, owner: KubeObject, pods: Pod[], minReadySeconds = 0): Pod[] {
  return pods.filter((pod) => {
    if (!isReady(pod)) return false;
    if (minReadySeconds === 0) return true;
    const from = timeOf(conditionOf(pod, "Ready")!.lastTransitionTime) + minReadySeconds;
    if (from > world.now) wakeAt(world, owner.kind, keyOf(owner), from);
    return from <= world.now;
  });
}

/** The API leaves most counts out of a status when they are zero. */
export function nonZero<K extends string>(counts: Record<K, number>): Partial<Record<K, number>> {
  const shown: Partial<Record<K, number>> = {};
  for (const key in counts) if (counts[key] !== 0) shown[key] = counts[key];
  return shown;
}
