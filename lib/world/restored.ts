/** Which objects came from a dump, and how they stood in it. */
import { isFinished } from "../api/pods.ts";
import type { KubeObject, Pod } from "../api/types.ts";
import { defineMemory, type Memory, type World } from "./world.ts";

/** By UID. */
export const restored: Memory<KubeObject> = defineMemory("restored objects");

/** The UIDs of those that were only inferred, and that no manifest has described since. */
export const inferred: Memory<true> = defineMemory("inferred objects");

/** Undefined for an object that was made since. */
export function asDumped<T extends KubeObject>(world: World, object: T): T | undefined {
  return restored.get(world, object.metadata.uid!) as T | undefined;
}

/** Such a pod is history: nobody wants it to run any more. */
export function endedBeforeDump(world: World, pod: Pod): boolean {
  const dumped = asDumped(world, pod);
  return dumped !== undefined && isFinished(dumped);
}
