/** The way into a `Cluster` for Podlab's other exports. Its users have none. */
import type { World } from "../world/world.ts";
import { wrongArgument } from "./arguments.ts";

export const worlds = new WeakMap<object, World>();

export function worldOf(cluster: object): World {
  const world = worlds.get(cluster);
  if (!world) throw wrongArgument("cluster", "it must be a Cluster");
  return world;
}
