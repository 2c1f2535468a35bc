/** `oom_score_adj`: how the kubelet tells the kernel which containers to kill first. Higher goes first. */
import { allContainers, isCritical } from "../api/pods.ts";
import { qosClassOf } from "../api/qos.ts";
import { amountIn, containerTotals, isSidecar, toAmounts } from "../api/resources.ts";
import type { Container, Pod, PodSpec } from "../api/types.ts";

const GUARANTEED = -997;
const BEST_EFFORT = 1000;

/** A Burstable container falls between the other classes, lower the more of the node's memory it requests. */
export function oomScoreAdj(pod: Pod, container: Container, nodeMemory: number): number {
  const { spec } = pod;
  const qos = qosClassOf(spec);
  if (qos === "Guaranteed" || (isCritical(pod) && spec.priorityClassName === "system-node-critical")) {
    return GUARANTEED;
  }
  if (qos === "BestEffort") return BEST_EFFORT;
  const request = Math.max(requestOf(container), sidecarFloor(spec, container)) + unclaimedShare(spec);
  const adjustment = 1000 - Math.floor(1000 * request / nodeMemory);
  return Math.min(Math.max(adjustment, 1000 + GUARANTEED), BEST_EFFORT - 1);
}

const requestOf = ({ resources }: Container): number => amountIn(resources?.requests, "memory");

/** A sidecar is never more exposed than the most exposed main container. */
function sidecarFloor(spec: PodSpec, container: Container): number {
  if (!isSidecar(container) || spec.containers.includes(container)) return 0;
  return Math.min(...spec.containers.map(requestOf));
}

/** What the pod as a whole requests beyond its containers is spread evenly over them. */
function unclaimedShare(spec: PodSpec): number {
  const whole = amountIn(spec.resources?.requests, "memory");
  if (whole === 0) return 0;
  const claimed = toAmounts(containerTotals(spec, "requests")).get("memory") ?? 0;
  return Math.floor((whole - claimed) / allContainers(spec).length);
}
