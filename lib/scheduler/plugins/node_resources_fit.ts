/** Requests are bookkeeping: a pod fits if its requests fit in what other pods' requests have left. */
import { byKey } from "../../api/metadata.ts";
import { reservedSpec } from "../../api/resize.ts";
import { amountIn, formatAmount, requestedAmounts } from "../../api/resources.ts";
import type { Change, Node, Pod } from "../../api/types.ts";
import { equal } from "../../base/records.ts";
import { someOf } from "../../base/text.ts";
import { departedPod, everyPod, nodeChange } from "../changes.ts";
import { also, type Failure, MAX_SCORE, type Plugin } from "../framework.ts";
import type { NodeInfo } from "../node_info.ts";
import { nameFrom, podName } from "../pod_names.ts";
import { needsOf } from "../requests.ts";

export interface NodeResourcesFitArgs {
  /** The resources whose free share is scored, and how much each counts. */
  scoringStrategy?: { resources: readonly { name: string; weight: number }[] };
}

const CPU_AND_MEMORY = { resources: [{ name: "cpu", weight: 1 }, { name: "memory", weight: 1 }] };

export const nodeResourcesFit = (
  { scoringStrategy = CPU_AND_MEMORY }: NodeResourcesFitArgs = {},
): Plugin => ({
  reportsAll: true,

  filter({ pod }) {
    const { cpu, memory, others } = needsOf(pod.spec);
    return (node) => {
      let failures: Failure[] | undefined;
      if (node.podCount >= node.allocatablePods) failures = [new Shortage(pod, node, "pods", 1)];
      if (cpu > 0 && cpu > node.allocatableCpu - node.requestedCpu) {
        failures = also(failures, new Shortage(pod, node, "cpu", cpu));
      }
      if (memory > 0 && memory > node.allocatableMemory - node.requestedMemory) {
        failures = also(failures, new Shortage(pod, node, "memory", memory));
      }
      for (const [resource, amount] of others) {
        if (amount > node.allocatable(resource) - node.requested(resource)) {
          failures = also(failures, new Shortage(pod, node, resource, amount));
        }
      }
      return failures;
    };
  },

  // The emptier the node would still be, the better: the weighted mean of its free percentages.
  score({ pod }) {
    const { assumed: { cpu, memory }, others } = needsOf(pod.spec);
    const weightOf = (resource: string): number =>
      scoringStrategy.resources.find(({ name }) => name === resource)?.weight ?? 0;
    const [cpuWeight, memoryWeight] = [weightOf("cpu"), weightOf("memory")];
    // A device or a size of huge page counts only for the pods that ask for it.
    const rest = [...new Map([["ephemeral-storage", 0], ...others])]
      .map(([name, amount]) => ({ name, amount, weight: weightOf(name) })).filter(({ weight }) => weight > 0);
    return {
      score(node) {
        const { allocatableCpu, allocatableMemory } = node;
        let sum = cpuWeight * percentFree(node.assumedCpu + cpu, allocatableCpu) +
          memoryWeight * percentFree(node.assumedMemory + memory, allocatableMemory);
        let weights = (allocatableCpu > 0 ? cpuWeight : 0) + (allocatableMemory > 0 ? memoryWeight : 0);
        for (let i = 0; i < rest.length; i++) {
          const { name, amount, weight } = rest[i];
          sum += weight * percentFree(node.requested(name) + amount, node.allocatable(name));
          if (node.allocatable(name) > 0) weights += weight;
        }
        return weights === 0 ? 0 : Math.floor(sum / weights);
      },
    };
  },

  retry(change) {
    if (departedPod(change) || resizesPod(change)) return everyPod;
    const { before, after } = nodeChange(change) ?? {};
    if (after === undefined || (before && equal(before.status?.allocatable, after.status?.allocatable))) {
      return undefined;
    }
    return (pod) => wouldFitAlone(pod, after);
  },
});

function percentFree(requested: number, allocatable: number): number {
  return requested >= allocatable ? 0 : Math.floor((allocatable - requested) * MAX_SCORE / allocatable);
}

function resizesPod(change: Change): boolean {
  if (change.kind !== "Pod") return false;
  const { before, after } = change as Change<Pod>;
  if (!before?.spec.nodeName || after === undefined) return false;
  const [was, is] = [reservedSpec(before), reservedSpec(after)];
  return was !== is && !equal(needsOf(was), needsOf(is));
}

function wouldFitAlone(pod: Pod, node: Node): boolean {
  return [...requestedAmounts(pod.spec)].every(([name, amount]) =>
    amount <= amountIn(node.status?.allocatable, name)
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
