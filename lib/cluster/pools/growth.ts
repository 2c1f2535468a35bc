/** More nodes for a pool that a cluster already has. */
import type { KubeObject, Node } from "../../api/types.ts";
import { InputError } from "../../base/errors.ts";
import { closest, someOf } from "../../base/text.ts";
import { defineMemory, type Memory, type World } from "../../world/world.ts";
import { zoneNames } from "../node_sets.ts";
import { poolsAmong } from "./derive.ts";
import { asNamePart, objectsOf, type Pool, POOL_LABEL } from "./pool.ts";

/** By name: the pools of pool files. Their nodes alone do not tell their bounds, and they may have none. */
export const writtenPools: Memory<Pool> = defineMemory("pools");

export interface Addition {
  /** The name of a pool, or of one of its nodes. */
  pool: string;
  count: number;
}

/** The pools of the Nodes among `objects`, with those that were written down as they were written. */
export function poolsWith(objects: readonly KubeObject[], written: readonly Pool[]): Pool[] {
  const isIn = (pool: Pool) => (object: KubeObject): object is Node =>
    object.kind === "Node" && object.metadata?.labels?.[POOL_LABEL] === pool.name;
  const others = objects.filter((object) => !written.some((pool) => isIn(pool)(object)));
  const filled = written.map((pool) => {
    const members = objects.filter(isIn(pool));
    return { ...pool, members, count: members.length };
  });
  return [...poolsAmong(others), ...filled];
}

export function poolsIn(world: World): Pool[] {
  const { store } = world;
  return poolsWith([...store.list("Node"), ...store.list("CSINode")], [...writtenPools.all(world).values()]);
}

/** The objects to create beside `objects`. With `zones`, the nodes there have been dealt out to so many. */
export function addedObjects(
  objects: readonly KubeObject[],
  { pools: written = [], addNodes = [], zones }: { pools?: Pool[]; addNodes?: Addition[]; zones?: number },
): KubeObject[] {
  if (addNodes.length === 0) return [];
  const pools = poolsWith(objects, written);
  const more = new Map<Pool, number>();
  for (const { pool: name, count } of addNodes) {
    const pool = findPool(pools, name);
    more.set(pool, (more.get(pool) ?? 0) + count);
  }
  const taken = new Set(objects.filter(({ kind }) => kind === "Node").map(({ metadata }) => metadata?.name));
  const dealt = zones === undefined ? undefined : zoneNames(zones).map((name) => ({ name, labels: {} }));
  return [...more].flatMap(([pool, count]) => {
    if (pool.count + count > (pool.max ?? Infinity)) {
      throw new InputError(
        `Cannot add ${count} to the ${pool.count} nodes of pool ${pool.name}: its max is ${pool.max}`,
      );
    }
    const made = objectsOf({ ...pool, zones: dealt ?? pool.zones }, pool.count + count, {
      offset: taken.size,
      isTaken: (name) => taken.has(name),
    });
    for (const { metadata } of made) taken.add(metadata.name);
    return made;
  });
}

function findPool(pools: Pool[], name: string): Pool {
  const found = pools.find((pool) => pool.name === name) ??
    pools.find(({ members }) => members.some(({ metadata }) => metadata.name === name)) ??
    pools.find((pool) => pool.name === asNamePart(name));
  if (found) return found;
  const names = pools.map((pool) => pool.name);
  const guess = closest(name, names);
  const advice = guess
    ? `did you mean "${guess}"?`
    : names.length > 0
    ? `the pools are ${someOf(names, 10)}`
    : "the cluster has no nodes";
  throw new InputError(`Cannot add nodes: no pool or node is named ${JSON.stringify(name)}; ${advice}`);
}
