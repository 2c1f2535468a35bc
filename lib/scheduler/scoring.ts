/** Turns the plugins' raw scores into points, and breaks ties. */
import { controllerOf } from "../api/metadata.ts";
import type { Pod } from "../api/types.ts";
import { hashText, mix } from "../base/hash.ts";
import type { ScoreStage } from "./cycle.ts";
import type { Cohort } from "./framework.ts";
import type { NodeInfo } from "./node_info.ts";

/** One plugin's points for each cohort: scored, normalised against the others, then weighted. */
export function pointsFrom({ scorer, weight }: ScoreStage, feasible: readonly Cohort[]): number[] {
  scorer.survey?.(feasible);
  const points: number[] = [];
  let lowest = Infinity;
  let highest = -Infinity;
  for (const { node } of feasible) {
    const score = scorer.score(node);
    if (score < lowest) lowest = score;
    if (score > highest) highest = score;
    points.push(score);
  }
  for (let i = 0; i < points.length; i++) {
    const score = points[i];
    points[i] = Number.isNaN(score) ? 0 : weight * (scorer.normalize?.(score, lowest, highest) ?? score);
  }
  return points;
}

/** Replicas draw the same lot, so that they can share one ranking of the nodes. */
export function lotOf(pod: Pod, seed: number): number {
  return hashText(`${pod.metadata.namespace}/${controllerOf(pod)?.name ?? pod.metadata.name}`, seed);
}

// A rank packs three things into the 53 bits of a number: the total (11), luck (22), the node's index (20).
const INDEXES = 2 ** 20;
const LUCK_SHIFT = 10;

/** What one point adds to a rank. */
export const RANK_PER_POINT = 2 ** 42;

/** The node with the highest rank wins: the best total, and among equals the luckiest. */
export function rankOf(node: NodeInfo, total: number, lot: number): number {
  return total * RANK_PER_POINT + (mix(lot, node.hash) >>> LUCK_SHIFT) * INDEXES + node.index;
}

export function indexIn(rank: number): number {
  return rank & (INDEXES - 1);
}
