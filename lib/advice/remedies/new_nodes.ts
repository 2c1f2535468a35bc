/** Nodes to add for pods that fit none. */
import { controllerOf } from "../../api/metadata.ts";
import { amountIn, formatAmount, requestedAmounts } from "../../api/resources.ts";
import type { KubeObject, Node, Pod, ResourceList } from "../../api/types.ts";
import { HOSTNAME_LABEL, ZONE_LABEL } from "../../api/well_known.ts";
import { sum } from "../../base/numbers.ts";
import { setOwn, stableJson, without } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { shapedNodes } from "../../cluster/node_sets.ts";
import { poolNameOf } from "../../cluster/pools/derive.ts";
import { poolsIn, writtenPools } from "../../cluster/pools/growth.ts";
import { nodesOf, objectsOf, type Pool } from "../../cluster/pools/pool.ts";
import { podsOnNode } from "../../world/lookups.ts";
import type { World } from "../../world/world.ts";
import type { Change, Ladder } from "./change.ts";

export const MOST_NODES_ADDED = 100;
const MOST_POOLS_TRIED = 3;
const GIBIBYTE = 2 ** 30;

/** What a new node needs for a pod. `grown` names the resources of which its model has too little. */
interface Room {
  allocatable: ResourceList;
  grown: string[];
  podsPerNode: number;
}

/** `models` are the nodes that would take the pod if they were empty. Pools that have no nodes are tried too. */
export function nodeIdeas(world: World, pod: Pod, missing: number, models: Node[]): Ladder[] {
  const hasPools = writtenPools.all(world).size > 0 || models.some(poolNameOf);
  const offers = (hasPools ? poolsIn(world) : []).flatMap((pool) => {
    const model = pool.count === 0 ? nodesOf(pool, 1)[0] : models.find((node) => pool.members.includes(node));
    const room = model && isNamed(pool) && roomFor(world, pod, model);
    return room && room.grown.length === 0 ? [{ pool, model, room }] : [];
  });
  const isFull = ({ pool }: { pool: Pool }): number => Number(pool.count >= (pool.max ?? Infinity));
  const ladders = offers.sort((a, b) => isFull(a) - isFull(b)).slice(0, MOST_POOLS_TRIED)
    .map(({ pool, model, room }) => growPool(world, pool, model, countsFor(missing, room)));
  const isServed = offers.some(({ pool }) => pool.count > 0);
  return isServed
    ? ladders
    : [...ladders, ...models.slice(0, 1).map((like) => copies(world, pod, missing, like))];
}

/** For a cluster that has no node to copy. */
export function firstNodes(world: World, pod: Pod, missing: number): Ladder {
  const [model] = shapedNodes("1x2cpu/4Gi");
  const room = roomFor(world, pod, model);
  const { cpu, memory } = room.allocatable;
  return copiesOf(world, model, room, missing, `with cpu ${cpu} and memory ${memory} allocatable`);
}

function isNamed({ origin, members }: Pool): boolean {
  return origin === "file" || poolNameOf(members[0]) !== undefined;
}

/** First as `--add-nodes` deals them out, and then all in the model's zone. */
function growPool(world: World, pool: Pool, model: Node, counts: number[]): Ladder {
  const place = {
    isTaken: (name: string) => world.store.get("Node", "", name) !== undefined,
  };
  const own = pool.zones.filter(({ name }) => name === model.metadata.labels?.[ZONE_LABEL]);
  return [pool.zones, ...pool.zones.length > 1 && own.length > 0 ? [own] : []].flatMap((zones) => {
    const where = `to pool ${pool.name}${zones === own ? ` in zone ${own[0].name}` : ""}`;
    return ladderOf(where, counts, (count) => {
      const excess = pool.count + count > (pool.max ?? Infinity) ? `, beyond its max of ${pool.max}` : "";
      return { words: where + excess, objects: objectsOf({ ...pool, zones }, pool.count + count, place) };
    });
  });
}

/** The fewest copies of `like` that hold the missing pods, made larger if even one pod is too much for it. */
function copies(world: World, pod: Pod, missing: number, like: Node): Ladder {
  const room = roomFor(world, pod, like);
  const pool = poolNameOf(like);
  const larger = room.grown.length > 0 ? `, but with ${room.grown.join(" and ")} allocatable` : "";
  return copiesOf(
    world,
    like,
    room,
    missing,
    `like ${pool ? `those of pool ${pool}` : like.metadata.name}${larger}`,
  );
}

function copiesOf(world: World, model: Node, room: Room, missing: number, words: string): Ladder {
  const { allocatable } = room;
  const labels = without(model.metadata.labels ?? {}, HOSTNAME_LABEL);
  const spec = { taints: model.spec?.taints ?? [] };
  const status = { capacity: { ...model.status?.capacity, ...allocatable }, allocatable };
  const limits = world.store.get("CSINode", undefined, model.metadata.name);
  const copy = (name: string): KubeObject[] => [
    {
      apiVersion: "v1",
      kind: "Node",
      metadata: { name, labels: { ...labels, [HOSTNAME_LABEL]: name } },
      spec,
      status,
    },
    ...limits
      ? [{ apiVersion: limits.apiVersion, kind: limits.kind, metadata: { name }, spec: limits.spec }]
      : [],
  ];
  return ladderOf(
    stableJson([labels, spec, allocatable]),
    countsFor(missing, room),
    (count) => ({ words, objects: freeNames(world, count).flatMap(copy) }),
  );
}

function ladderOf(
  sort: string,
  counts: number[],
  make: (count: number) => { words: string; objects: KubeObject[] },
): Ladder {
  const resized = (count: number): Change => {
    const { words, objects } = make(count);
    return {
      type: "create",
      summary: `Add ${plural(count, "node")} ${words}`,
      objects,
      nodes: { sort, count, resized },
    };
  };
  return counts.map(resized);
}

/** A host port, or a rule that keeps replicas apart, takes a node for each. */
function countsFor(missing: number, { podsPerNode }: Room): number[] {
  return [
    ...new Set([Math.ceil(missing / podsPerNode), missing].map((count) => Math.min(count, MOST_NODES_ADDED))),
  ];
}

function roomFor(world: World, pod: Pod, model: Node): Room {
  const daemons = podsOnNode(world, model.metadata.name).filter((each) =>
    controllerOf(each)?.kind === "DaemonSet"
  );
  const allocatable = { ...model.status?.allocatable };
  const grown: string[] = [];
  let podsPerNode = Math.max(1, amountIn(allocatable, "pods") - daemons.length);
  for (const [resource, amount] of requestedAmounts(pod.spec)) {
    if (amount <= 0) continue;
    const held = sum(daemons, ({ spec }) => requestedAmounts(spec).get(resource) ?? 0);
    if (amountIn(allocatable, resource) < held + amount) {
      const unit = resource === "cpu" ? 1000 : resource === "memory" ? GIBIBYTE : 1;
      setOwn(allocatable, resource, formatAmount(resource, Math.ceil((held + amount) / unit) * unit));
      grown.push(`${resource} ${allocatable[resource]}`);
    }
    podsPerNode = Math.min(podsPerNode, Math.floor((amountIn(allocatable, resource) - held) / amount));
  }
  return { allocatable, grown, podsPerNode };
}

function freeNames({ store }: World, count: number): string[] {
  const names: string[] = [];
  for (let i = 1; names.length < count; i++) {
    if (!store.get("Node", "", `new-node-${i}`)) names.push(`new-node-${i}`);
  }
  return names;
}
