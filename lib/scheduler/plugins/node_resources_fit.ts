/** Requests are bookkeeping: a pod fits if its requests fit in what other pods' requests have left. */
import { byKey } from "../../api/metadata.ts";
import { reservedSpec } from "../../api/resize.ts";
import { amountIn, formatAmount, isExtended, requestedAmounts } from "../../api/resources.ts";
import type { Change, Node, Pod } from "../../api/types.ts";
import { equal } from "../../base/records.ts";
import { someOf } from "../../base/text.ts";
import { departedPod, everyPod, nodeChange } from "../changes.ts";
import { also, type Failure, type Plugin } from "../framework.ts";
import type { NodeInfo } from "../node_info.ts";
import { nameFrom, podName } from "../pod_names.ts";
import { needsOf } from "../requests.ts";
import { ratingOf, scoredRequest, type ScoringStrategy } from "./allocation_strategy.ts";

export interface NodeResourcesFitArgs {
  scoringStrategy?: ScoringStrategy;
  /** Extended resources that the filter overlooks, by name or by what stands before the slash. A kubelet does not. */
  ignoredResources?: readonly string[];
  ignoredResourceGroups?: readonly string[];
}

const CPU_AND_MEMORY = [{ name: "cpu", weight: 1 }, { name: "memory", weight: 1 }];

export const nodeResourcesFit = (args: NodeResourcesFitArgs = {}): Plugin => ({
  reportsAll: true,

  filter({ pod }) {
    const { cpu, memory, others: all } = needsOf(pod.spec);
    const others = all.filter(([resource]) => !isIgnored(resource, args));
    return (node) => {
      let failures: Failure[] | undefined;
      if (node.podCount >= node.allocatablePods) failures = [new Shortage(pod, node, "pods", 1)];
      if (cpu > 0 && cpu > node.allocatableCpu - node.requestedCpu) {
        failures = also(failures, new Shortage(pod, node, "cpu", cpu));
      }
      if (memory > 0 && memory > node.allocatableMemory - node.requestedMemory) {
        failures = also(failures, new Shortage(pod, node, "memory", memory));
      }
      for (let i = 0; i < others.length; i++) {
        const [resource, amount] = others[i];
        if (amount > node.allocatable(resource) - node.requested(resource)) {
          failures = also(failures, new Shortage(pod, node, resource, amount));
        }
      }
      return failures;
    };
  },

  score: scoreBy(args.scoringStrategy ?? {}),

  retry(change) {
    if (departedPod(change) || resizesPod(change)) return everyPod;
    const { before, after } = nodeChange(change) ?? {};
    if (after === undefined || (before && equal(before.status?.allocatable, after.status?.allocatable))) {
      return undefined;
    }
    return (pod) => wouldFitAlone(pod, after, args);
  },
});

function isIgnored(
  resource: string,
  { ignoredResources, ignoredResourceGroups }: NodeResourcesFitArgs,
): boolean {
  return isExtended(resource) &&
    Boolean(ignoredResources?.includes(resource) || ignoredResourceGroups?.includes(resource.split("/")[0]));
}

/** The weighted mean of each resource's rating. By default, the emptier the node would still be, the better. */
function scoreBy(strategy: ScoringStrategy): Plugin["score"] {
  const rate = ratingOf(strategy);
  const resources = strategy.resources?.length ? strategy.resources : CPU_AND_MEMORY;
  const weightOf = (resource: string): number =>
    resources.reduce((sum, { name, weight }) => name === resource ? sum + (weight || 1) : sum, 0);
  const [cpuWeight, memoryWeight] = [weightOf("cpu"), weightOf("memory")];
  // On a curve, a resource that rates 0 is left out of the mean, and the mean is rounded to the nearest.
  const isCurve = strategy.type === "RequestedToCapacityRatio";
  const leastCounted = isCurve ? 1 : 0;
  return ({ pod }) => {
    const { cpu, memory } = needsOf(pod.spec).assumed;
    const rest = resources.flatMap(({ name, weight }) => {
      const amount = name === "cpu" || name === "memory" ? undefined : scoredRequest(pod.spec, name);
      return amount === undefined ? [] : [{ name, amount, weight: weight || 1 }];
    });
    return {
      score(node) {
        const { allocatableCpu, allocatableMemory } = node;
        let sum = 0;
        let weights = 0;
        const forCpu = allocatableCpu > 0 ? rate(node.assumedCpu + cpu, allocatableCpu) : -1;
        if (forCpu >= leastCounted) {
          sum += cpuWeight * forCpu;
          weights += cpuWeight;
        }
        const forMemory = allocatableMemory > 0 ? rate(node.assumedMemory + memory, allocatableMemory) : -1;
        if (forMemory >= leastCounted) {
          sum += memoryWeight * forMemory;
          weights += memoryWeight;
        }
        for (let i = 0; i < rest.length; i++) {
          const { name, amount, weight } = rest[i];
          const allocatable = node.allocatable(name);
          const rating = allocatable > 0 ? rate(node.requested(name) + amount, allocatable) : -1;
          if (rating < leastCounted) continue;
          sum += weight * rating;
          weights += weight;
        }
        return weights === 0 ? 0 : isCurve ? Math.round(sum / weights) : Math.floor(sum / weights);
      },
    };
  };
}

function resizesPod(change: Change): boolean {
  if (change.kind !== "Pod") return false;
  const { before, after } = change as Change<Pod>;
  if (!before?.spec.nodeName || after === undefined) return false;
  const [was, is] = [reservedSpec(before), reservedSpec(after)];
  return was !== is && !equal(needsOf(was), needsOf(is));
}

function wouldFitAlone(pod: Pod, node: Node, args: NodeResourcesFitArgs): boolean {
  return [...requestedAmounts(pod.spec)].every(([name, amount]) =>
    isIgnored(name, args) || amount <= amountIn(node.status?.allocatable, name)
  );
}

const COMMON_REASONS = new Map([["pods", "Too many pods"], ["cpu", "Insufficient cpu"], [
  "memory",
  "Insufficient memory",
]]);

/** A class, because a full cluster makes millions of these and reads few. */
class Shortage implements Failure {
  constructor(
    readonly pod: Pod,
    readonly node: NodeInfo,
    readonly resource: string,
    readonly requested: number,
  ) {}

  get reason(): string {
    return COMMON_REASONS.get(this.resource) ?? `Insufficient ${this.resource}`;
  }

  get evictionMayHelp(): boolean {
    return this.resource === "pods" || this.requested <= this.node.allocatable(this.resource);
  }

  explain(): ReturnType<Failure["explain"]> {
    const { pod, node, resource, requested } = this;
    const allocatable = node.allocatable(resource);
    const free = Math.max(0, allocatable - node.requested(resource));
    const holders = node.pods.toSorted(byKey)
      .map((other) => ({
        ...podName(other),
        amount: resource === "pods" ? 1 : requestedAmounts(reservedSpec(other)).get(resource) ?? 0,
      }))
      .filter(({ amount }) => amount > 0)
      .sort((a, b) => b.amount - a.amount);
    const show = (amount: number): string => formatAmount(resource, amount);
    const held = someOf(holders.map((holder) => `${nameFrom(pod, holder)} (${show(holder.amount)})`));
    const room = allocatable === 0 ? "the node has none" : `${show(free)} of ${show(allocatable)} is free`;
    const detail = resource === "pods"
      ? `the node allows ${allocatable} pods and has ${holders.length}`
      : `asks for ${show(requested)} ${resource}, ${room}${held && `; held by ${held}`}`;
    return { detail, facts: { type: "resource", resource, requested, free, allocatable, holders } };
  }
}
