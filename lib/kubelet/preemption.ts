/** A critical pod that does not fit is let in anyway: the kubelet ends other pods to make room. */
import { isCritical, priorityOf } from "../api/pods.ts";
import { qosClassOf } from "../api/qos.ts";
import type { Amounts } from "../api/resources.ts";
import type { Pod, QosClass } from "../api/types.ts";
import { sum } from "../base/numbers.ts";
import { requestOf } from "./eviction.ts";

const SPARED_FIRST: QosClass[] = ["Guaranteed", "Burstable", "BestEffort"];

/** The victims, or why there are none. A class gives up pods only for what the classes below it cannot free. */
export function choosePreempted(pod: Pod, admitted: Pod[], missing: Amounts): Pod[] | string {
  let lower = admitted.filter((other) => !isCritical(other) || priorityOf(other) < priorityOf(pod));
  const beyondReach = [...stillMissing(missing, lower)];
  if (beyondReach.length > 0) {
    const list = beyondReach.map(([resource, amount]) => `(res: ${resource}, q: ${amount}), `).join("");
    return `error finding a set of pods to preempt: no set of running pods found to reclaim resources: [${list}]`;
  }
  const preempted: Pod[] = [];
  for (const qos of SPARED_FIRST) {
    const members = lower.filter(({ spec }) => qosClassOf(spec) === qos);
    lower = lower.filter((other) => !members.includes(other));
    preempted.unshift(...closestFits(members, stillMissing(missing, [...lower, ...preempted])));
  }
  return preempted;
}

const frees = ({ spec }: Pod, resource: string): number =>
  resource === "pods" ? 1 : requestOf(spec, resource);

function stillMissing(missing: Amounts, gone: Pod[]): Amounts {
  const left = [...missing].map(([resource, amount]): [string, number] => [
    resource,
    amount - sum(gone, (pod) => frees(pod, resource)),
  ]);
  return new Map(left.filter(([, amount]) => amount > 0));
}

/** Takes the pod that leaves the least missing, the smaller of two that tie, and so on. */
function closestFits(pods: Pod[], missing: Amounts): Pod[] {
  if (missing.size === 0) return [];
  const distance = (pod: Pod): number =>
    sum(stillMissing(missing, [pod]), ([resource, left]) => (left / missing.get(resource)!) ** 2);
  const [best, ...rest] = pods.toSorted((a, b) =>
    distance(a) - distance(b) || frees(a, "memory") - frees(b, "memory") || frees(a, "cpu") - frees(b, "cpu")
  );
  return [best, ...closestFits(rest, stillMissing(missing, [best]))];
}
