/** Turns node pools into the problem that a search solves. */
import type { KubeObject } from "../../api/types.ts";
import { type NodePlan, plannedObjects } from "../../cluster/pools/plan.ts";
import { MAX_MADE_NODES, nodesOf, type Pool } from "../../cluster/pools/pool.ts";
import type { Intake } from "../intake/state.ts";
import type { Counts, Gate, Problem, Range } from "./problem.ts";

/** The most nodes that Kubernetes supports in a cluster. */
const MOST_NODES = 5_000;

export interface Setting extends Gate {
  /** The input in a fresh cluster that starts with these nodes. */
  load(seed: number | undefined, nodes: KubeObject[], counts: Counts): Intake;
  /** From `--zones`. */
  zones?: number;
}

/** The problem counts the nodes to make, so it leaves out a pool's members. */
export function problemOf(plan: NodePlan, { load, zones, ...gate }: Setting): Problem {
  const { pools, fixed } = plan;
  const isNode = ({ kind }: KubeObject): boolean => kind === "Node";
  const share = Math.floor((MAX_MADE_NODES - fixed.filter(isNode).length) / pools.length);
  const isOpen = ({ origin, min, max }: Pool): boolean => origin !== "file" || (min ?? max) !== undefined;
  const rangeOf = (pool: Pool): Range => {
    // A pool with a plain count keeps it, unless there would be nothing left to size.
    const { min = 0, max = MOST_NODES } = isOpen(pool) || !pools.some(isOpen)
      ? pool
      : { min: pool.count, max: pool.count };
    return {
      name: pool.name,
      min,
      max: Math.max(min, Math.min(max, share)),
      price: pool.price,
      zones: Math.max(1, zones ?? pool.zones.length),
      sample: nodesOf(pool, pool.members.length + 1)[0],
    };
  };
  const objectsAt = (counts: Counts): KubeObject[] =>
    plannedObjects(plan, counts.map((count, index) => count + pools[index].members.length));
  return {
    ...gate,
    pools: pools.map(rangeOf),
    namesAt(counts) {
      const names = objectsAt(counts).slice(fixed.length).filter(isNode).map(({ metadata }) => metadata.name);
      return counts.map((count) => names.splice(0, count));
    },
    start: (counts, seed) => load(seed, objectsAt(counts), counts),
  };
}
