/** CPU is never a reason to kill. A limit caps what a container gets, and its request is its weight in a contest. */
import { qosClassOf } from "../api/qos.ts";
import { specInForce } from "../api/resize.ts";
import { requestedAmounts, sharedByReplicas } from "../api/resources.ts";
import type { QosClass } from "../api/types.ts";
import { sum } from "../base/numbers.ts";
import { weighedCpu } from "./cgroup.ts";
import { limitOf, podLevelLimit, type PodLoad, runningContainers } from "./load.ts";

/** The weight of whatever requests no CPU. */
const LEAST_WEIGHT = 2;

/** The kernel's shortest quota is 1 ms in every 100. */
const LEAST_LIMIT = 10;

interface Cgroup {
  weight: number;
  /** The most that it would use, within its limit. */
  wants: number;
  /** Hands on the millicores that it is given. */
  give(millicores: number): void;
}

const classOf = sharedByReplicas(qosClassOf);

/**
 * Turns what the containers want into what they get. Guaranteed pods contend with two groups: all the
 * Burstable pods, whose weight is the sum of their requests (idle or not), and all the BestEffort pods.
 */
export function shareCpu(capacity: number, demands: PodLoad[]): PodLoad[] {
  const shares = demands.map((load) => ({ ...load, containers: new Map(load.containers) }));
  const pods = (qos: QosClass): PodLoad[] => shares.filter(({ pod }) => classOf(pod.spec) === qos);
  const burstable = pods("Burstable");
  divide(capacity, [
    ...pods("Guaranteed").map(podCgroup),
    parent(burstable.map(podCgroup), sum(burstable, requestOf)),
    parent(pods("BestEffort").map(podCgroup), 0),
  ]);
  return shares;
}

const requestOf = ({ pod }: PodLoad): number => requestedAmounts(specInForce(pod)).get("cpu") ?? 0;

function podCgroup(load: PodLoad): Cgroup {
  const containers = runningContainers(load).map(([container, demand]): Cgroup => ({
    weight: Math.max(LEAST_WEIGHT, weighedCpu(load.pod.spec, container)),
    wants: throttled(demand.cpu, limitOf(container, "cpu")),
    give: (cpu) => load.containers.set(container.name, { ...demand, cpu }),
  }));
  return parent(containers, requestOf(load), podLevelLimit(load.pod.spec, "cpu"));
}

function parent(children: Cgroup[], request: number, limit = Infinity): Cgroup {
  return {
    weight: Math.max(LEAST_WEIGHT, request),
    wants: throttled(sum(children, ({ wants }) => wants), limit),
    give: (millicores) => divide(millicores, children),
  };
}

function throttled(demand: number, limit: number): number {
  return Math.min(demand, Math.max(LEAST_LIMIT, limit));
}

/** Each gets a share by weight. The most modest go first, and what they leave goes to the rest. */
function divide(millicores: number, siblings: Cgroup[]): void {
  if (sum(siblings, ({ wants }) => wants) <= millicores) {
    return siblings.forEach(({ give, wants }) => give(wants));
  }
  let weights = sum(siblings, ({ weight }) => weight);
  for (
    const { weight, wants, give } of siblings.toSorted((a, b) => a.wants / a.weight - b.wants / b.weight)
  ) {
    const share = Math.min(wants, millicores * weight / weights);
    give(share);
    millicores -= share;
    weights -= weight;
  }
}
