/** Starts a cluster. */
import type { KubeObject } from "../api/types.ts";
import { create } from "./api_server.ts";
import { CONTROLLERS } from "./controllers/all.ts";
import { HPA_CONTROLLER } from "./hpa_schedule.ts";
import { settle } from "./loop.ts";
import { inZones, labNodes, shapedNodes } from "./node_sets.ts";
import { BUILT_IN_OBJECTS, LAB_WORKLOADS } from "./system_objects.ts";
import { emptyWorld, type World } from "./world.ts";

export const DEFAULT_SEED = 1;

const WITHOUT_AUTOSCALING = CONTROLLERS.filter(({ name }) => name !== HPA_CONTROLLER);

export interface WorldOptions {
  seed?: number;
  /** "lab", "none", a shape such as "3x4cpu/16Gi", or Node objects. */
  nodes?: string | KubeObject[];
  /** How many zones to spread those nodes over. */
  zones?: number;
  /** False leaves HPAs stored but inert. */
  autoscaling?: boolean;
}

export function createWorld(
  { seed = DEFAULT_SEED, nodes = "lab", zones, autoscaling = true }: WorldOptions = {},
): World {
  const world = emptyWorld(seed, autoscaling ? CONTROLLERS : WITHOUT_AUTOSCALING);
  const starting = zones === undefined ? startingObjects(nodes) : inZones(startingObjects(nodes), zones);
  for (const object of [...BUILT_IN_OBJECTS, ...starting]) create(world, object);
  settle(world);
  return world;
}

/** What a choice of nodes adds to an empty control plane. */
export function startingObjects(nodes: string | KubeObject[]): KubeObject[] {
  if (typeof nodes !== "string") return nodes;
  if (nodes === "none") return [];
  return nodes === "lab" ? [...labNodes(), ...LAB_WORKLOADS] : shapedNodes(nodes);
}
