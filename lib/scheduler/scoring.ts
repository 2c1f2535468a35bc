/** Turns the plugins' raw scores into points, and breaks ties. */
import { controllerOf } from "../api/metadata.ts";
import type { Pod } from "../api/types.ts";
import { hashText, mix } from "../base/hash.ts";
import type { ScoreStage } from "./cycle.ts";
import type { NodeInfo } from "./node_info.ts";
import type { Cohort } from "./tally.ts";

/** One plugin's points for each cohort: scored, normalised against the others, then weighted. */
export function pointsFrom(
  { scorer, plugin: { weight } }: ScoreStage,
  feasible: readonly Cohort[],
): number[] {
  scorer.survey?.(feasible);
  const points = new Array<number>(feasible.length);
  let lowest = Infinity;
  let highest = -Infinity;
  for (let i = 0; i < feasible.length; i++) {
    const score = scorer.score(feasible[i].node);
    if (score < lowest) lowest = score;
    if (score > highest) highest = score;
    points[i] = score;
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

/** What a node draws for a lot, in 22 bits. It stands in for the dice that Kubernetes throws on a tie. */
export function luckOf(nodeHash: number, lot: number): number {
  return mix(lot, nodeHash) >>> 10;
}

export interface Rank {
  node: NodeInfo;
  total: number;
  luck: number;
}

/** The best total wins, among equals the luckiest, and among those the last by name. */
export function outranks(a: Rank, b: Rank): boolean {
  return (a.total - b.total || a.luck - b.luck || a.node.index - b.node.index) > 0;
}
