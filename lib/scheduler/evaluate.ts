/** Filter, score, select, done plainly: every plugin on every node. */
import type { Cycle } from "./cycle.ts";
import type { NodeInfo } from "./node_info.ts";
import { luckOf, outranks, pointsFrom, type Rank } from "./scoring.ts";

export interface Scored extends Rank {
  /** In the order of the cycle's scorers. */
  points: number[];
}

interface Evaluation {
  feasible: Scored[];
  /** Those with the best total. */
  tied: NodeInfo[];
  winner?: NodeInfo;
  /** Whether the winner is the node that a preemption cleared for the pod, which needs no score to win. */
  nominated: boolean;
}

export function evaluate(cycle: Cycle, lot: number): Evaluation {
  const nodes = cycle.candidates.filter((node) => cycle.firstObjection(node) === undefined);
  const cohorts = nodes.map((node) => ({ node, size: 1 }));
  const columns = cycle.scorers.map((stage) => pointsFrom(stage, cohorts));
  const feasible = nodes.map((node, i) => {
    const points = columns.map((column) => column[i]);
    return { node, points, total: points.reduce((sum, each) => sum + each, 0), luck: luckOf(node.hash, lot) };
  });

  if (feasible.length === 0 || cycle.filterError) return { feasible, tied: [], nominated: false };
  const best = feasible.reduce((a, b) => outranks(a, b) ? a : b);
  const tied = feasible.filter(({ total }) => total === best.total).map(({ node }) => node);
  const nominated = nodes.find(({ name }) => name === cycle.pod.status?.nominatedNodeName);
  if (cycle.scoringError && nodes.length > 1 && !nominated) return { feasible, tied: [], nominated: false };
  return { feasible, tied, winner: nominated ?? best.node, nominated: nominated !== undefined };
}
