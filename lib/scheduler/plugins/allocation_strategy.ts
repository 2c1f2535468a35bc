/** How NodeResourcesFit turns the fullness of a node into a score: spread pods out, pack them, or follow a curve. */
import type { Plugin } from "../framework.ts";
import type { Crowd } from "../loads.ts";
import { needsOf } from "../requests.ts";
import type { PodSpec } from "../../api/types.ts";

export interface ScoringStrategy {
  type?: "LeastAllocated" | "MostAllocated" | "RequestedToCapacityRatio";
  /** The resources that are scored, and how much each counts. */
  resources?: readonly { name: string; weight?: number }[];
  requestedToCapacityRatio?: { shape: readonly ShapePoint[] };
}

/** A score from 0 to 10 at a utilization from 0 to 100. */
interface ShapePoint {
  utilization?: number;
  score?: number;
}

/** The score of one resource, of which the node has some. */
type Rating = (requested: number, allocatable: number) => number;

/** A strategy, read once. */
interface Rules {
  rate: Rating;
  cpuWeight: number;
  memoryWeight: number;
  /** On a curve, a resource that rates 0 is left out of the mean, and the mean is rounded to the nearest. */
  isCurve: boolean;
}

const CPU_AND_MEMORY = [{ name: "cpu", weight: 1 }, { name: "memory", weight: 1 }];

/** The weighted mean of each resource's rating. By default, the emptier the node would still be, the better. */
export function scoreBy(strategy: ScoringStrategy): Plugin["score"] {
  const resources = strategy.resources?.length ? strategy.resources : CPU_AND_MEMORY;
  const weightOf = (resource: string): number =>
    resources.reduce((sum, { name, weight }) => name === resource ? sum + (weight || 1) : sum, 0);
  const rules: Rules = {
    rate: ratingOf(strategy),
    cpuWeight: weightOf("cpu"),
    memoryWeight: weightOf("memory"),
    isCurve: strategy.type === "RequestedToCapacityRatio",
  };
  const uncommon = resources.filter(({ name }) => name !== "cpu" && name !== "memory");
  return ({ pod }) => {
    const { cpu, memory } = needsOf(pod.spec).assumed;
    const rest = uncommon.flatMap(({ name, weight }) => {
      const amount = scoredRequest(pod.spec, name);
      return amount === undefined ? [] : [{ name, amount, weight: weight || 1 }];
    });
    return {
      score(node) {
        let sum = 0;
        let weights = 0;
        for (const { name, amount, weight } of rest) {
          const rating = rated(rules, node.requested(name) + amount, node.allocatable(name));
          if (rating === LEFT_OUT) continue;
          sum += weight * rating;
          weights += weight;
        }
        const forCpu = rated(rules, node.assumedCpu + cpu, node.allocatableCpu);
        return mean(
          rules,
          forCpu,
          rated(rules, node.assumedMemory + memory, node.allocatableMemory),
          sum,
          weights,
        );
      },
      addTo: rest.length > 0 ? undefined : (crowd, weight) => addMeans(rules, crowd, weight, cpu, memory),
    };
  };
}

const LEFT_OUT = -1;

function rated({ rate, isCurve }: Rules, requested: number, allocatable: number): number {
  const rating = allocatable > 0 ? rate(requested, allocatable) : LEFT_OUT;
  return isCurve && rating === 0 ? LEFT_OUT : rating;
}

/** `sum` and `weights` are those of the other resources. */
function mean(rules: Rules, forCpu: number, forMemory: number, sum: number, weights: number): number {
  if (forCpu !== LEFT_OUT) {
    sum += rules.cpuWeight * forCpu;
    weights += rules.cpuWeight;
  }
  if (forMemory !== LEFT_OUT) {
    sum += rules.memoryWeight * forMemory;
    weights += rules.memoryWeight;
  }
  return weights === 0 ? 0 : rules.isCurve ? Math.round(sum / weights) : Math.floor(sum / weights);
}

function addMeans(rules: Rules, crowd: Crowd, weight: number, cpu: number, memory: number): void {
  const { indexes, totals, start, end } = crowd;
  const { assumedCpu, allocatableCpu, assumedMemory, allocatableMemory } = crowd.loads;
  for (let i = start; i < end; i++) {
    const at = indexes[i];
    const forCpu = rated(rules, assumedCpu[at] + cpu, allocatableCpu[at]);
    totals[i] += weight *
      mean(rules, forCpu, rated(rules, assumedMemory[at] + memory, allocatableMemory[at]), 0, 0);
  }
}

function ratingOf({ type, requestedToCapacityRatio }: ScoringStrategy): Rating {
  if (type === "MostAllocated") return percentUsed;
  if (type !== "RequestedToCapacityRatio") return percentFree;
  const scores = Array.from(
    { length: 101 },
    (_, percent) => onCurve(requestedToCapacityRatio!.shape, percent),
  );
  return (requested, allocatable) => scores[percentUsed(requested, allocatable)];
}

function percentFree(requested: number, allocatable: number): number {
  return requested >= allocatable ? 0 : Math.floor((allocatable - requested) * 100 / allocatable);
}

function percentUsed(requested: number, allocatable: number): number {
  return requested >= allocatable ? 100 : Math.floor(requested * 100 / allocatable);
}

/** Straight between the points, and level beyond the first and the last. */
function onCurve(shape: readonly ShapePoint[], percent: number): number {
  const points = shape.map(({ utilization = 0, score = 0 }) => ({ x: utilization, y: score * 10 }));
  const from = points.findLast(({ x }) => x < percent);
  const to = points.find(({ x }) => x >= percent);
  if (!from || !to) return (from ?? to)!.y;
  return from.y + Math.trunc((to.y - from.y) * (percent - from.x) / (to.x - from.x));
}

/** What a pod asks of a resource that is to be scored. A device or a size of huge page counts only if it asks. */
export function scoredRequest(spec: PodSpec, resource: string): number | undefined {
  const { cpu, memory, others } = needsOf(spec);
  if (resource === "cpu" || resource === "memory") return resource === "cpu" ? cpu : memory;
  return others.find(([name]) => name === resource)?.[1] ??
    (resource === "ephemeral-storage" ? 0 : undefined);
}
