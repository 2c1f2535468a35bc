/** What containers want or use, and the limits that their cgroups put on it. */
import { allContainers } from "../api/pods.ts";
import { specInForce } from "../api/resize.ts";
import { amountIn, podLimits, sharedByReplicas, toAmounts } from "../api/resources.ts";
import type { Container, Node, Pod, PodSpec, ResourceList } from "../api/types.ts";
import { sum } from "../base/numbers.ts";

export interface Usage {
  /** Millicores. */
  cpu: number;
  /** Bytes. */
  memory: number;
  /** Bytes. */
  ephemeralStorage: number;
  /** Processes and threads, beside a container's first. */
  pids?: number;
}

export const IDLE: Usage = { cpu: 0, memory: 0, ephemeralStorage: 0 };

export function addUsages(a: Usage, b: Usage): Usage {
  return {
    cpu: a.cpu + b.cpu,
    memory: a.memory + b.memory,
    ephemeralStorage: a.ephemeralStorage + b.ephemeralStorage,
    pids: (a.pids ?? 0) + (b.pids ?? 0),
  };
}

/** A pod on a node, with an entry for each of its containers that is running. */
export interface PodLoad {
  pod: Pod;
  containers: Map<string, Usage>;
  /** By container, the `oom_score_adj` that it has kept through a resize. */
  started?: ReadonlyMap<string, { oomScoreAdj?: number }>;
  /** By volume, what the pod's emptyDirs hold that is charged to no container. */
  emptyDirs?: Map<string, Usage>;
}

export function totalOf({ containers, emptyDirs }: PodLoad, resource: keyof Usage): number {
  const amount = (usage: Usage): number => usage[resource] ?? 0;
  const firstProcesses = resource === "pids" ? containers.size : 0;
  return sum(containers.values(), amount) + (emptyDirs ? sum(emptyDirs.values(), amount) : 0) +
    firstProcesses;
}

/** Each with the resources in force. */
export function runningContainers({ pod, containers }: PodLoad): [Container, Usage][] {
  return allContainers(specInForce(pod)).filter(({ name }) => containers.has(name))
    .map((container) => [container, containers.get(container.name)!]);
}

/** Infinity where there is none. A limit of zero is none. */
export function limitOf({ resources }: Pick<Container, "resources">, resource: string): number {
  return amountIn(resources?.limits, resource) || Infinity;
}

const limitedAmounts = sharedByReplicas((spec) => toAmounts(podLimits(spec)));

/** The limit in `spec.resources`, with the overhead. The sum of the containers' limits never binds before they do. */
export function podLevelLimit(spec: PodSpec, resource: string): number {
  return limitOf(spec, resource) === Infinity ? Infinity : limitedAmounts(spec).get(resource)!;
}

/** The limit of the pod's cgroup, which it also has when every container has one. */
export function podMemoryLimit(pod: Pod): number {
  const spec = specInForce(pod);
  const isLimited = (each: Pick<Container, "resources">): boolean => limitOf(each, "memory") < Infinity;
  return isLimited(spec) || allContainers(spec).every(isLimited)
    ? limitedAmounts(spec).get("memory")!
    : Infinity;
}

/** The size of the machine. Infinity for a node that does not say. */
export function capacityOf({ status }: Node, resource: string): number {
  const sizeIn = (list: ResourceList | undefined): number => amountIn(list, resource);
  return sizeIn(status?.capacity) || sizeIn(status?.allocatable) || Infinity;
}
