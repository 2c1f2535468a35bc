/** Each node's arrivals and running totals, kept current so that admitting a pod never rescans the node. */
import { isTerminating } from "../../../api/metadata.ts";
import { isFinished } from "../../../api/pods.ts";
import { entry } from "../../../api/records.ts";
import type { Pod } from "../../../api/types.ts";
import { claimsOf } from "../../../kubelet/admit.ts";
import { podsOnNode } from "../../lookups.ts";
import { type Index, indexed, type World } from "../../world.ts";

interface Tenants {
  /** The pods that wait to be admitted, in the order in which they came. */
  arrivals: Pod[];
  /** What the admitted pods take. */
  used: Map<string, number>;
}

const isNew = ({ status }: Pod): boolean => status?.phase === "Pending" && status.startTime === undefined;

export const isArrival = (pod: Pod): boolean => isNew(pod) && !isTerminating(pod);

/** A pod that is being deleted keeps its room until it has stopped. */
const isAdmitted = (pod: Pod): boolean => !isNew(pod) && !isFinished(pod);

const vacant = (): Tenants => ({ arrivals: [], used: new Map() });

function count(nodes: Map<string, Tenants>, pod: Pod | undefined, sign: 1 | -1): void {
  if (!pod?.spec.nodeName) return;
  const { arrivals, used } = entry(nodes, pod.spec.nodeName, vacant);
  if (isAdmitted(pod)) {
    for (const [resource, amount] of claimsOf(pod.spec)) {
      used.set(resource, (used.get(resource) ?? 0) + sign * amount);
    }
  } else if (isArrival(pod)) {
    if (sign > 0) arrivals.push(pod);
    else arrivals.splice(arrivals.indexOf(pod), 1);
  }
}

const byNode: Index<Map<string, Tenants>> = {
  build({ store }) {
    const nodes = new Map<string, Tenants>();
    for (const pod of store.list("Pod")) count(nodes, pod, 1);
    return nodes;
  },
  update(nodes, { kind, before, after }) {
    if (kind !== "Pod") return;
    count(nodes, before as Pod | undefined, -1);
    count(nodes, after as Pod | undefined, 1);
  },
};

/** The result is live: it follows later writes. */
export function tenantsOf(world: World, node: string): Tenants {
  return entry(indexed(world, byNode), node, vacant);
}

export function admittedPods(world: World, node: string): Pod[] {
  return podsOnNode(world, node).filter(isAdmitted);
}
