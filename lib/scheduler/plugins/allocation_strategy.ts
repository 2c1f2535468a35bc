/** How NodeResourcesFit turns the fullness of a node into a score: spread pods out, pack them, or follow a curve. */
import { MAX_SCORE } from "../framework.ts";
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

export function ratingOf({ type, requestedToCapacityRatio }: ScoringStrategy): Rating {
  if (type === "MostAllocated") return percentUsed;
  if (type !== "RequestedToCapacityRatio") return percentFree;
  const scores = Array.from(
    { length: 101 },
    (_, percent) => onCurve(requestedToCapacityRatio!.shape, percent),
  );
  return (requested, allocatable) => scores[percentUsed(requested, allocatable)];
}

function percentFree(requested: number, allocatable: number): number {
  return requested >= allocatable ? 0 : Math.floor((allocatable - requested) * MAX_SCORE / allocatable);
}

function percentUsed(requested: number, allocatable: number): number {
  return requested >= allocatable ? MAX_SCORE : Math.floor(requested * MAX_SCORE / allocatable);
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
