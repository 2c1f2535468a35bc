/** Requests are bookkeeping: a pod fits if its requests fit in what other pods' requests have left. */
import { byKey } from "../../api/metadata.ts";
import { reservedSpec } from "../../api/resize.ts";
import { amountIn, formatAmount, isExtended, requestedAmounts } from "../../api/resources.ts";
import type { Change, Node, Pod } from "../../api/types.ts";
import { equal } from "../../base/records.ts";
import { someOf } from "../../base/text.ts";
import { departedPod, everyPod, nodeChange } from "../changes.ts";
import { also, type Failure, type Filter, type Plugin } from "../framework.ts";
import type { Crowd } from "../loads.ts";
import type { NodeInfo } from "../node_info.ts";
import { nameFrom, podName } from "../pod_names.ts";
import { type Needs, needsOf } from "../requests.ts";
import { scoreBy, type ScoringStrategy } from "./allocation_strategy.ts";

export interface NodeResourcesFitArgs {
  scoringStrategy?: ScoringStrategy;
  /** Extended resources that the filter overlooks, by name or by what stands before the slash. A kubelet does not. */
  ignoredResources?: readonly string[];
  ignoredResourceGroups?: readonly string[];
}

export const nodeResourcesFit = (args: NodeResourcesFitArgs = {}): Plugin => ({
  reportsAll: true,

  filter({ pod }) {
    const { cpu, memory, others: all } = needsOf(pod.spec);
    const others = all.filter(([resource]) => !isIgnored(resource, args));
    const filter: Filter = (node) => {
      let failures: Failure[] | undefined;
      if (node.freePods <= 0) failures = also(failures, new Shortage(pod, node, "pods", 1));
      if (exceeds(cpu, node.allocatableCpu - node.requestedCpu)) {
        failures = also(failures, new Shortage(pod, node, "cpu", cpu));
      }
      if (exceeds(memory, node.allocatableMemory - node.requestedMemory)) {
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
    if (others.length <= MOST_IN_A_GIST) filter.gist = gistFor(cpu, memory, others);
    return filter;
  },

  sift(pod, crowd) {
    const { cpu, memory, others } = needsOf(pod.spec);
    keepRoomy(crowd, cpu, memory);
    for (const [resource, amount] of others) {
      if (!isIgnored(resource, args)) keepWith(crowd, resource, amount);
    }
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

/** To ask for nothing is never too much, even of a node that is over-committed. */
function exceeds(wanted: number, free: number): boolean {
  return wanted > 0 && wanted > free;
}

const MOST_IN_A_GIST = 12;

/** Has a digit in base 3 for each resource. */
function gistFor(cpu: number, memory: number, others: Needs["others"]): Filter["gist"] {
  return (index, loads) => {
    let gist = loads.freePods[index] > 0 ? 0 : 1;
    gist = 3 * gist + lackOf(cpu, loads.allocatableCpu[index], loads.requestedCpu[index]);
    gist = 3 * gist + lackOf(memory, loads.allocatableMemory[index], loads.requestedMemory[index]);
    for (let i = 0; i < others.length; i++) {
      const { allocatable, requested } = loads.of(others[i][0]);
      gist = 3 * gist + lackOf(others[i][1], allocatable[index], requested[index]);
    }
    return gist;
  };
}

/** 0 if there is enough, 1 if evictions could free enough, and otherwise 2. */
function lackOf(wanted: number, allocatable: number, requested: number): number {
  return !exceeds(wanted, allocatable - requested) ? 0 : wanted <= allocatable ? 1 : 2;
}

function keepRoomy(crowd: Crowd, cpu: number, memory: number): void {
  const { indexes, start, end, loads } = crowd;
  const { freePods, allocatableCpu, requestedCpu, allocatableMemory, requestedMemory } = loads;
  let kept = start;
  for (let i = start; i < end; i++) {
    const at = indexes[i];
    const fits = freePods[at] > 0 && !exceeds(cpu, allocatableCpu[at] - requestedCpu[at]) &&
      !exceeds(memory, allocatableMemory[at] - requestedMemory[at]);
    if (fits) indexes[kept++] = at;
  }
  crowd.end = kept;
}

function keepWith(crowd: Crowd, resource: string, amount: number): void {
  const { indexes, start, end, loads } = crowd;
  const { allocatable, requested } = loads.of(resource);
  let kept = start;
  for (let i = start; i < end; i++) {
    const at = indexes[i];
    if (amount <= allocatable[at] - requested[at]) indexes[kept++] = at;
  }
  crowd.end = kept;
}

function isIgnored(
  resource: string,
  { ignoredResources, ignoredResourceGroups }: NodeResourcesFitArgs,
): boolean {
  return isExtended(resource) &&
    Boolean(ignoredResources?.includes(resource) || ignoredResourceGroups?.includes(resource.split("/")[0]));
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
      .map((other) => {
        const { namespace, name } = podName(other);
        const amount = resource === "pods" ? 1 : requestedAmounts(reservedSpec(other)).get(resource) ?? 0;
        return { namespace, name, amount };
      })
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
