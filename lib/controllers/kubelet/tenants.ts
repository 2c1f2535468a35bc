/** Each node's arrivals and running totals, kept current so that admitting a pod never rescans the node. */
import { isTerminating } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { entry } from "../../base/records.ts";
import { claimsOf } from "../../kubelet/admit.ts";
import { podsOnNode } from "../../world/lookups.ts";
import { definePodTotals } from "../../world/pod_totals.ts";
import type { World } from "../../world/world.ts";

class Tenants {
  /** The pods that wait to be admitted, in the order in which they came. */
  readonly arrivals: Pod[] = [];
  // What every pod takes has plain fields, which are quicker to reach than a map.
  #pods = 0;
  #cpu = 0;
  #memory = 0;
  #others?: Map<string, number>;

  /** What the admitted pods take of a resource. */
  get(resource: string): number {
    if (resource === "pods") return this.#pods;
    if (resource === "cpu") return this.#cpu;
    return resource === "memory" ? this.#memory : this.#others?.get(resource) ?? 0;
  }

  add(resource: string, amount: number): void {
    if (resource === "pods") this.#pods += amount;
    else if (resource === "cpu") this.#cpu += amount;
    else if (resource === "memory") this.#memory += amount;
    else (this.#others ??= new Map()).set(resource, this.get(resource) + amount);
  }
}

const isNew = ({ status }: Pod): boolean => status?.phase === "Pending" && status.startTime === undefined;

export const isArrival = (pod: Pod): boolean => isNew(pod) && !isTerminating(pod);

/** A pod that is being deleted keeps its room until it has stopped. */
export const isAdmitted = (pod: Pod): boolean => !isNew(pod) && !isFinished(pod);

const vacant = (): Tenants => new Tenants();

function count(nodes: Map<string, Tenants>, pod: Pod, sign: 1 | -1): void {
  if (!pod.spec.nodeName) return;
  const tenants = entry(nodes, pod.spec.nodeName, vacant);
  const { arrivals } = tenants;
  if (isAdmitted(pod)) {
    for (const claim of claimsOf(pod.spec)) tenants.add(claim[0], sign * claim[1]);
  } else if (isArrival(pod)) {
    if (sign > 0) arrivals.push(pod);
    else if (arrivals.at(-1) === pod) arrivals.pop();
    else arrivals.splice(arrivals.indexOf(pod), 1);
  }
}

const byNode = definePodTotals(count);

/** The result is live: it follows later writes. */
export function tenantsOf(world: World, node: string): Tenants {
  return entry(byNode(world), node, vacant);
}

export function admittedPods(world: World, node: string): Pod[] {
  return podsOnNode(world, node).filter(isAdmitted);
}
