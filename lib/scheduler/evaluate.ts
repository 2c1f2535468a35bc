/** Filter, score, select, done plainly: every plugin on every node. */
import type { Cycle } from "./cycle.ts";
import type { NodeInfo } from "./node_info.ts";
import { pointsFrom, rankOf } from "./scoring.ts";

export interface Scored {
  node: NodeInfo;
  /** In the order of the cycle's scorers. */
  points: number[];
  total: number;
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
    return { node, points, total: points.reduce((sum, each) => sum + each, 0) };
  });

  const best = feasible.reduce((most, { total }) => Math.max(most, total), 0);
  const tied = feasible.filter(({ total }) => total === best).map(({ node }) => node);
  const nominated = nodes.find(({ name }) => name === cycle.pod.status?.nominatedNodeName);
  if (cycle.scoringError && nodes.length > 1 && !nominated) return { feasible, tied: [], nominated: false };
  const [luckiest] = tied.toSorted((a, b) => rankOf(b, best, lot) - rankOf(a, best, lot));
  return { feasible, tied, winner: nominated ?? luckiest, nominated: nominated !== undefined };
}
