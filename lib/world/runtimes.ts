/** What runs in each pod. A pod whose containers only run what Podlab does not know has no entry. */
import type { Pod } from "../api/types.ts";
import { NOTHING_RUNS, type Runtime } from "../kubelet/life/sync.ts";
import { defineMemory, type Memory, type World } from "./world.ts";

/** By the pod's UID. */
export const runtimes: Memory<Runtime> = defineMemory("pod runtimes");

export function runtimeOf(world: World, pod: Pod): Runtime {
  return runtimes.get(world, pod.metadata.uid!) ?? NOTHING_RUNS;
}
