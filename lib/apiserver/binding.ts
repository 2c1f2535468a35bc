/** The binding subresource, which puts a pod on a node once and for good. */
import { conflict, unforeseen } from "../api/errors.ts";
import { isTerminating, nextVersionOf, withCondition } from "../api/metadata.ts";
import type { Pod, PodStatus } from "../api/types.ts";
import { asFields, shallowCopy } from "../base/records.ts";
import { commit, defineMemory, type World } from "../world/world.ts";

/** The UIDs of the pods that a client bound, and not the scheduler. See also `forgetLongPast`. */
export const boundByHand = defineMemory<true>("bound by hand");

const SUBRESOURCE = { kind: "Pod", plural: "pods/binding", group: "" };
const SCHEDULED = { type: "PodScheduled", status: "True", lastProbeTime: null };

let last: { unbound?: PodStatus; now?: number; status: PodStatus } = { status: {} };

/** Replicas share their status and are bound one after another, so they go on sharing it. */
function asScheduled(unbound: PodStatus | undefined, now: number): PodStatus {
  if (last.unbound !== unbound || last.now !== now) {
    const conditions = withCondition(unbound?.conditions, SCHEDULED, now);
    last = { unbound, now, status: { ...unbound, conditions } };
  }
  return last.status;
}

export function bindPod(world: World, pod: Pod, binding: unknown, dryRun = false): Pod {
  const { name: nodeName, kind } = asFields(asFields(binding).target);
  if (kind && kind !== "Node") {
    throw unforeseen(
      `target.kind: Unsupported value: ${JSON.stringify(kind)}: supported values: "Node", "<empty>"`,
    );
  }
  if (typeof nodeName !== "string") throw unforeseen("target.name: Required value");
  const { name } = pod.metadata;
  const obstacle = isTerminating(pod)
    ? "is being deleted, cannot be assigned to a host"
    : pod.spec.nodeName
    ? `is already assigned to node ${JSON.stringify(pod.spec.nodeName)}`
    : pod.spec.schedulingGates?.length && "has non-empty .spec.schedulingGates";
  if (obstacle) throw conflict(SUBRESOURCE, name, `pod ${name} ${obstacle}`);
  const status = asScheduled(pod.status, world.now);
  const bound = nextVersionOf(pod);
  bound.spec = shallowCopy(pod.spec);
  bound.spec.nodeName = nodeName;
  bound.status = status;
  if (!dryRun) commit(world, "Pod", pod, bound);
  return bound;
}
