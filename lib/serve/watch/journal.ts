/** What a served cluster remembers of its past: a bounded log for each kind, and what `podlab why` needs. */
import type { KubeObject } from "../../api/types.ts";
import { MEBIBYTE, sum } from "../../base/numbers.ts";
import { entry } from "../../base/records.ts";
import { condensePast } from "../../cluster/forgetting.ts";
import { storeOf } from "../../world/events.ts";
import type { Revision } from "../../world/store.ts";
import type { World } from "../../world/world.ts";
import { Log } from "./log.ts";

export interface Journal {
  logOf(kind: string): Log;
}

const USUAL_SIZE = 1024;
const LEAST_TO_CONDENSE = 8 * MEBIBYTE;
const journals = new WeakMap<World, Journal>();

/** The first call starts the journal. No watch can begin at an earlier version. */
export function journalOf(world: World): Journal {
  return journals.get(world) ?? journals.set(world, startJournal(world)).get(world)!;
}

/** Events have a store of their own, and so versions of their own. */
export function latestVersion(world: World, kind: string): number {
  return storeOf(world, kind).head.number;
}

function startJournal(world: World): Journal {
  // To a client, version 0 means "any", so no list may have it.
  if (latestVersion(world, "Event") === 0) world.eventStore.skipVersion();
  const [first, firstEvent] = [world.store.head.number, world.eventStore.head.number];
  const logs = new Map<string, Log>();
  const logOf = (kind: string): Log =>
    entry(logs, kind, () => new Log(kind === "Event" ? firstEvent : first));
  const written = new Set<Log>();
  let uncondensed = 0;

  function record({ number: version, time, kind, before, after }: Revision): void {
    const size = sizeOf(kind, (after ?? before)!);
    const log = logOf(kind);
    log.append({ version, time, before, after }, size);
    uncondensed += size;
    if (written.size === 0) queueMicrotask(afterBurst);
    written.add(log);
  }

  function afterBurst(): void {
    // This expires old Events, which are writes of this burst too.
    storeOf(world, "Event");
    const woken = [...written];
    written.clear();
    for (const log of logs.values()) log.trim(world.now);
    // Condensing takes time in proportion to the cluster, so a larger one does it less often.
    if (uncondensed > Math.max(LEAST_TO_CONDENSE, 4 * world.store.size * USUAL_SIZE)) {
      uncondensed = 0;
      condensePast(world);
    }
    for (const log of woken) for (const reader of log.readers) reader.wake();
  }

  world.watchers.add(record);
  world.eventWatchers.add(record);
  return { logOf };
}

/** Pods and Events are written too often to be measured, and their versions share most of their parts. */
function sizeOf(kind: string, object: KubeObject): number {
  if (kind !== "Pod" && kind !== "Event") return Math.max(USUAL_SIZE, JSON.stringify(object).length);
  return USUAL_SIZE + sum(Object.values(object.metadata.annotations ?? {}), ({ length }) => length);
}
