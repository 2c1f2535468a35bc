/** What the processes and files of a pod's containers would use, if nothing held them back. */
import type { Pod } from "../../api/types.ts";
import { sum } from "../../base/numbers.ts";
import { addUsages, IDLE, type Usage } from "../load.ts";
import { bytesIn, isInMemory, layerOf, placeOf } from "./files.ts";
import { isOfHugePages } from "./huge_pages.ts";
import type { Runtime } from "./sync.ts";

/** A folder takes a block of the disk too, so a file of exactly a limit's size is over it. */
const FOLDER_BYTES = 4096;

function diskUsed(runtime: Runtime, place: string): number {
  const bytes = bytesIn(runtime, place);
  return bytes && bytes + FOLDER_BYTES;
}

function chargedTo({ files }: Runtime, container: string | undefined, place = ""): number {
  return sum(
    files,
    ([key, file]) => file && file.chargedTo === container && key.startsWith(place) ? file.bytes : 0,
  );
}

/** By container. Idle ones are left out. */
export function demandsOf(runtime: Runtime): [string, Usage][] {
  return [...runtime.lives].flatMap(([name, { processes }]): [string, Usage][] => {
    const parts = processes.flatMap(({ state }) => "demand" in state && state.demand || []);
    const [memory, ephemeralStorage] = [chargedTo(runtime, name), diskUsed(runtime, layerOf(name))];
    const pids = Math.max(0, processes.length - 1);
    return parts.length + memory + ephemeralStorage + pids > 0
      ? [[name, parts.reduce(addUsages, { cpu: 0, memory, ephemeralStorage, pids })]]
      : [];
  });
}

/** By volume, what counts for the pod and for none of its containers. Undefined if there is nothing. */
export function emptyDirsOf({ spec }: Pod, runtime: Runtime): Map<string, Usage> | undefined {
  if (!runtime.files.size) return;
  const used = (spec.volumes ?? []).filter((volume) => volume.emptyDir && !isOfHugePages(volume)).map((
    volume,
  ): [string, Usage] => [
    volume.name,
    isInMemory(volume)
      ? { ...IDLE, memory: chargedTo(runtime, undefined, placeOf(volume.name)) }
      : { ...IDLE, ephemeralStorage: diskUsed(runtime, placeOf(volume.name)) },
  ]).filter(([, { memory, ephemeralStorage }]) => memory + ephemeralStorage > 0);
  return used.length > 0 ? new Map(used) : undefined;
}
