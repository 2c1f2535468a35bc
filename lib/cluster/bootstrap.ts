/** Starts a cluster. */
import { inNamespace, isManifest } from "../api/receive.ts";
import type { KubeObject } from "../api/types.ts";
import { create } from "../apiserver/calls.ts";
import { groupsOf } from "../base/records.ts";
import { CONTROLLERS } from "../controllers/all.ts";
import { type ConfigChanges, configWith } from "../world/config.ts";
import { settle } from "../world/loop.ts";
import { asDumped } from "../world/restored.ts";
import { currentVersion, emptyWorld, type Hooks, type World } from "../world/world.ts";
import { isDumped, readDump } from "./dump/read.ts";
import type { Inference } from "./dump/missing_prerequisites.ts";
import { restore } from "./dump/restore.ts";
import { inZones, labNodes, shapedNodes } from "./node_sets.ts";
import { addedObjects, type Addition, writtenPools } from "./pools/growth.ts";
import type { Pool } from "./pools/pool.ts";
import { BUILT_IN_OBJECTS, LAB_WORKLOADS } from "./system_objects.ts";

const DEFAULT_SEED = 1;

export interface WorldOptions {
  seed?: number;
  /** "lab", "none", a shape such as "3x4cpu/16Gi", Node objects, or the objects of a dump. */
  nodes?: string | KubeObject[];
  /** The written pools that `nodes` were made from. */
  pools?: Pool[];
  /** More nodes, like those that the cluster has. */
  addNodes?: Addition[];
  /** How many zones to spread those nodes over. */
  zones?: number;
  /** In seconds since 1970. A dump brings its own time. */
  startTime?: number;
  config?: ConfigChanges;
  progress?: Hooks["progress"];
  caveats?: Hooks["caveats"];
}

export function createWorld(options: WorldOptions = {}): World {
  const { objects, faults: [[, fault] = []] } = readDump(dumpedAmong(options.nodes, options.zones));
  if (fault) throw fault;
  return restoreWorld([...objects.keys()], options).world;
}

export function dumpedAmong(nodes: WorldOptions["nodes"], zones?: number): KubeObject[] {
  if (!Array.isArray(nodes)) return [];
  return (zones === undefined ? nodes : inZones(nodes, zones)).filter(isDumped);
}

/**
 * A cluster that starts from a dump's decoded objects, and gains whichever starting objects it lacks.
 * `coming` are Nodes that the caller will create, whose pools can be added to as well.
 */
export function restoreWorld(
  dumped: KubeObject[],
  options: WorldOptions,
  coming: KubeObject[] = [],
): { world: World; inferences: Inference[]; added: KubeObject[] } {
  const { seed = DEFAULT_SEED, nodes = "lab", zones } = options;
  const world = emptyWorld(seed, CONTROLLERS, configWith(options.config));
  world.now = options.startTime ?? world.now;
  world.hooks.progress = options.progress;
  world.hooks.caveats = options.caveats;
  world.hooks.assumesAbsent = dumped.length > 0;
  const inferences = restore(world, dumped);
  const isRestored = (object: KubeObject): boolean => {
    const live = isManifest(object) && currentVersion(world, inNamespace(object));
    return isDumped(object) || Boolean(live && asDumped(world, live));
  };
  const starting = zones === undefined ? startingObjects(nodes) : inZones(startingObjects(nodes), zones);
  for (const pool of options.pools ?? []) writtenPools.set(world, pool.name, pool);
  const added = options.addNodes?.length
    ? addedObjects([...dumped, ...starting.filter((each) => !isRestored(each)), ...coming], options)
    : [];
  for (const object of withBuiltIns([...starting, ...added])) {
    if (isRestored(object)) continue;
    const name = isManifest(object) && inNamespace(object).metadata.namespace;
    if (name && !world.store.get("Namespace", "", name)) {
      create(world, { apiVersion: "v1", kind: "Namespace", metadata: { name } });
    }
    create(world, object);
  }
  settle(world);
  return { world, inferences, added };
}

/** Namespaces come first. One of `starting` takes the place of the built-in object of its name. */
function withBuiltIns(starting: KubeObject[]): KubeObject[] {
  const { Namespace: namespaces = [], others = [] } = groupsOf(
    starting,
    ({ kind }) => kind === "Namespace" ? kind : "others",
  );
  const isReplaced = ({ kind, metadata }: KubeObject): boolean =>
    starting.some((each) =>
      each.kind === kind && kind !== "Service" && each.metadata?.name === metadata.name
    );
  return [...namespaces, ...BUILT_IN_OBJECTS.filter((object) => !isReplaced(object)), ...others];
}

/** What a choice of nodes adds to an empty control plane. */
export function startingObjects(nodes: string | KubeObject[]): KubeObject[] {
  if (typeof nodes !== "string") return nodes;
  if (nodes === "none") return [];
  return nodes === "lab" ? [...labNodes(), ...LAB_WORKLOADS] : shapedNodes(nodes);
}
