/** All that was said about a cluster's nodes, as pools and the objects that stay as they are. */
import type { KubeObject } from "../../api/types.ts";
import { InputError } from "../../base/errors.ts";
import { labNodes, shapedPools } from "../node_sets.ts";
import { LAB_WORKLOADS } from "../system_objects.ts";
import { objectsOf, type Pool } from "./pool.ts";

/** `lab`, `none` or shapes; a pool; or the objects of a Node file or a dump. */
export type NodeSource = string | Pool | KubeObject[];

export interface NodePlan {
  /** From shapes and pool files, in order. `poolsAmong(fixed)` finds those of the other Nodes. */
  pools: Pool[];
  /** The lab, and all that Node files and dumps hold. */
  fixed: KubeObject[];
}

export function planNodes(sources: NodeSource[]): NodePlan {
  const plan: NodePlan = { pools: [], fixed: [] };
  const isTaken = (name: string): boolean => plan.pools.some((pool) => pool.name === name);
  if (sources.includes("lab")) plan.fixed = [...labNodes(), ...LAB_WORKLOADS];
  for (const source of sources) {
    if (source === "lab" || source === "none") continue;
    if (Array.isArray(source)) plan.fixed = plan.fixed.concat(source);
    else if (typeof source === "string") {
      for (const pool of shapedPools(source)) {
        plan.pools.push({ ...pool, name: freeName(pool.name, isTaken) });
      }
    } else if (isTaken(source.name)) throw new InputError(`Two pools are named "${source.name}"`);
    else plan.pools.push(source);
  }
  return plan;
}

/** The same as a cluster's options. A lone name or shape stays a word. */
export function nodeOptions(sources: NodeSource[]): { nodes?: string | KubeObject[]; pools?: Pool[] } {
  const [first] = sources;
  if (sources.length === 1 && typeof first === "string") return { nodes: first };
  if (first === undefined) return {};
  const plan = planNodes(sources);
  return { nodes: plannedObjects(plan), pools: plan.pools.filter(({ origin }) => origin === "file") };
}

export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}-${number}`;
  return free;
}

/** The objects that a cluster starts with. `counts`, in the order of the pools, replace their own. */
export function plannedObjects({ pools, fixed }: NodePlan, counts: number[] = []): KubeObject[] {
  const taken = new Set(fixed.filter(({ kind }) => kind === "Node").map(({ metadata }) => metadata?.name));
  let shaped = 0;
  const made = pools.flatMap((pool, index) => {
    const objects = objectsOf(pool, counts[index], {
      offset: taken.size,
      first: pool.origin === "shape" ? shaped + 1 : 1,
      isTaken: (name) => taken.has(name),
    });
    if (pool.origin === "shape") shaped += objects.length;
    for (const { metadata } of objects) taken.add(metadata.name);
    return objects;
  });
  return [...fixed, ...made];
}
