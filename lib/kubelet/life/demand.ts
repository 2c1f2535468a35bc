/** What the processes and files of a pod's containers would use, if nothing held them back. */
import { addUsages, IDLE, type Usage } from "../load.ts";
import { bytesIn, layerOf } from "./files.ts";
import type { Runtime } from "./sync.ts";

/** By container. Idle ones are left out. */
export function demandsOf(runtime: Runtime): [string, Usage][] {
  return [...runtime.lives].flatMap(([name, { processes }]): [string, Usage][] => {
    const parts = processes.flatMap(({ state }) => "demand" in state && state.demand || []);
    const ephemeralStorage = bytesIn(runtime, layerOf(name));
    return parts.length > 0 || ephemeralStorage > 0
      ? [[name, parts.reduce(addUsages, { ...IDLE, ephemeralStorage })]]
      : [];
  });
}
