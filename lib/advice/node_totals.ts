/** What each node offers and what its pods hold, for every resource. */
import { byKey } from "../api/metadata.ts";
import { isFinished } from "../api/pods.ts";
import { reservedSpec } from "../api/resize.ts";
import { amountsIn, podLimits, requestedAmounts, sharedByReplicas, toAmounts } from "../api/resources.ts";
import type { Objects } from "../api/types.ts";
import { addCount } from "../base/numbers.ts";

/** CPU is in millicores, and memory in bytes. */
export interface NodeTotals {
  name: string;
  pods: number;
  allocatable: Record<string, number>;
  requested: Record<string, number>;
  limits: Record<string, number>;
}

const limitAmounts = sharedByReplicas((spec) => toAmounts(podLimits(spec)));

/** Counts every pod that holds room, whoever made it. Sorted by name. */
export function nodeTotals(objects: Objects): NodeTotals[] {
  const tallies = new Map(
    objects.list("Node").sort(byKey).map(({ metadata: { name }, status }) => {
      const allocatable = amountsIn(status?.allocatable);
      const [requested, limits] = [new Map<string, number>(), new Map<string, number>()];
      for (const resource of allocatable.keys()) {
        if (resource === "pods") continue;
        requested.set(resource, 0);
        limits.set(resource, 0);
      }
      return [name, { name, pods: 0, allocatable, requested, limits }];
    }),
  );
  // In the order of storage, replicas come together, and so do the parts that they share.
  for (const pod of objects.list("Pod")) {
    const tally = tallies.get(pod.spec.nodeName ?? "");
    if (!tally || isFinished(pod)) continue;
    const spec = reservedSpec(pod);
    tally.pods++;
    requestedAmounts(spec).forEach((amount, resource) => addCount(tally.requested, resource, amount));
    limitAmounts(spec).forEach((amount, resource) => addCount(tally.limits, resource, amount));
  }
  return Array.from(tallies.values(), ({ name, pods, allocatable, requested, limits }) => ({
    name,
    pods,
    allocatable: Object.fromEntries(allocatable),
    requested: Object.fromEntries(requested.set("pods", pods)),
    limits: Object.fromEntries(limits),
  }));
}
