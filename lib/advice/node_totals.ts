/** What each node offers and what its pods hold, for every resource. */
import { byKey } from "../api/metadata.ts";
import { isFinished } from "../api/pods.ts";
import { reservedSpec } from "../api/resize.ts";
import {
  type Amounts,
  podLimits,
  quantitiesOf,
  requestedAmounts,
  sharedByReplicas,
  toAmounts,
} from "../api/resources.ts";
import type { Objects } from "../api/types.ts";
import { addCount } from "../base/numbers.ts";
import { groupBy } from "../base/records.ts";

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
  const podsOn = groupBy(objects.list("Pod").filter((pod) => !isFinished(pod)), ({ spec }) => spec.nodeName);
  return objects.list("Node").sort(byKey).map(({ metadata: { name }, status }) => {
    const specs = (podsOn.get(name) ?? []).map(reservedSpec);
    const allocatable = toAmounts(quantitiesOf(status?.allocatable));
    const total = (all: Amounts[]): Record<string, number> => {
      const sums = new Map([...allocatable.keys()].filter((key) => key !== "pods").map((key) => [key, 0]));
      for (const amounts of all) amounts.forEach((amount, resource) => addCount(sums, resource, amount));
      return Object.fromEntries(sums);
    };
    return {
      name,
      pods: specs.length,
      allocatable: Object.fromEntries(allocatable),
      requested: { ...total(specs.map(requestedAmounts)), pods: specs.length },
      limits: total(specs.map(limitAmounts)),
    };
  });
}
