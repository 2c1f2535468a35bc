/** What holds up a pod's resize. */
import { conditionOf } from "../../api/metadata.ts";
import { reservedSpec, RESIZE_IN_PROGRESS, RESIZE_PENDING, specInForce } from "../../api/resize.ts";
import { podRequests, toResourceList } from "../../api/resources.ts";
import type { Pod, ResourceList } from "../../api/types.ts";

export interface ResizeHoldUp {
  /** Deferred, Infeasible, Error, or InProgress while a container restarts. */
  reason: string;
  /** The kubelet's words. */
  message: string;
  /** The requests that the pod runs with, and those that the scheduler and quotas count. */
  inForce: ResourceList;
  counted: ResourceList;
}

export function whyNotResized(pod: Pod): ResizeHoldUp | undefined {
  const condition = conditionOf(pod, RESIZE_PENDING) ?? conditionOf(pod, RESIZE_IN_PROGRESS);
  return condition && {
    reason: condition.reason ?? "InProgress",
    message: condition.message ?? "",
    inForce: toResourceList(podRequests(specInForce(pod))),
    counted: toResourceList(podRequests(reservedSpec(pod))),
  };
}
