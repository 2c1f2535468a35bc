/** Whether a node has room for a resize, and which of several resizes is looked at first. */
import { conditionOf } from "../api/metadata.ts";
import { priorityOf } from "../api/pods.ts";
import { qosClassOf } from "../api/qos.ts";
import { RESIZE_PENDING } from "../api/resize.ts";
import { requestedAmounts } from "../api/resources.ts";
import type { Node, Pod, PodSpec } from "../api/types.ts";
import { compareText } from "../base/text.ts";
import { admit, type Occupancy } from "./admit.ts";
import { hostOf } from "./host.ts";

export interface Postponement {
  /** A Deferred resize is tried again as room frees. An Infeasible one never is. */
  reason: "Deferred" | "Infeasible";
  message: string;
}

/** A critical pod's resize is granted once the `preempted` pods have made way. */
interface Verdict {
  postponed?: Postponement;
  preempted?: Pod[];
}

/** The resized pod is admitted like a new one, beside the others.  */
export function admitResized(pod: Pod, node: Node, others: Occupancy): Verdict {
  for (const resource of ["memory", "cpu"]) {
    const requested = requestedAmounts(pod.spec).get(resource) ?? 0;
    const capacity = hostOf(node).allocatable.get(resource) ?? 0;
    if (requested <= capacity) continue;
    const message =
      `Node didn't have enough capacity: ${resource}, requested: ${requested}, capacity: ${capacity}`;
    return { postponed: { reason: "Infeasible", message } };
  }
  const { rejection, preempted } = admit(pod, node, others);
  return rejection ? { postponed: { reason: "Deferred", message: rejection.message } } : { preempted };
}

function asksForMore(wanted: PodSpec, allocated: PodSpec): boolean {
  return ["cpu", "memory"].some((resource) =>
    (requestedAmounts(wanted).get(resource) ?? 0) > (requestedAmounts(allocated).get(resource) ?? 0)
  );
}

/** First those that ask for no more, then the highest priority, then Guaranteed pods, then the longest wait. */
export function inResizeOrder(pods: Pod[], allocatedTo: (pod: Pod) => PodSpec): Pod[] {
  const grows = (pod: Pod): number => Number(asksForMore(pod.spec, allocatedTo(pod)));
  const isGuaranteed = (pod: Pod): number => Number(qosClassOf(pod.spec) === "Guaranteed");
  const since = (pod: Pod): string => conditionOf(pod, RESIZE_PENDING)?.lastTransitionTime ?? "never";
  return pods.toSorted((a, b) =>
    grows(a) - grows(b) || priorityOf(b) - priorityOf(a) || isGuaranteed(b) - isGuaranteed(a) ||
    compareText(since(a), since(b))
  );
}
