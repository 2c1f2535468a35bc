/** History holds every version of every object, which in a large cluster is most of its memory. */
import type { Pod } from "../api/types.ts";
import { boundByHand } from "../apiserver/binding.ts";
import { forgetUnusedPrefixes } from "../apiserver/new_metadata.ts";
import { asDumped } from "../world/restored.ts";
import { catchUpLazyIndexes, defineMemory, type World } from "../world/world.ts";

/** A short history costs little, and a small check reads it to tell whether other seeds are worth a try. */
const WRITES_ALWAYS_KEPT = 5_000;

/** Its one entry says that `boundByHand` holds every pod that named its node in the writes that are gone. */
const forgotten = defineMemory<true>("forgotten past");

/**
 * Drops a long history, and records only warnings from then on. Its bindings can no longer be explained,
 * but it stays known which of them the scheduler made.
 */
export function forgetLongPast(world: World, writesKept = WRITES_ALWAYS_KEPT): void {
  if (world.store.head.number <= writesKept) return;
  for (let write = world.store.head; write.previous; write = write.previous) {
    const created = write.kind === "Pod" && !write.before ? write.after as Pod : undefined;
    if (created?.spec.nodeName && !asDumped(world, created)) {
      boundByHand.set(world, created.metadata.uid!, true);
    }
  }
  forgotten.set(world, "", true);
  catchUpLazyIndexes(world);
  world.hooks.warningsOnly = true;
  world.store.forgetPast();
}

export function hasForgotten(world: World): boolean {
  return forgotten.get(world, "") ?? false;
}

/** Drops all history but what explains the binding of each pod that still exists. Call it between requests. */
export function condensePast(world: World): void {
  const { store } = world;
  const live = new Set(store.list("Pod").map(({ metadata }) => metadata.uid));
  catchUpLazyIndexes(world);
  store.condense(({ kind, before, after }) =>
    kind === "Pod" && before !== undefined && !(before as Pod).spec.nodeName &&
    Boolean((after as Pod | undefined)?.spec.nodeName) && live.has(before.metadata.uid) &&
    before.metadata.uid === after!.metadata.uid
  );
  forgetUnusedPrefixes(world);
  // Otherwise they would hold on to the old writes.
  for (const index of world.lazyIndexes.values()) index.seen = store.head;
}
