/** History holds every version of every object, which in a large cluster is most of its memory. */
import type { Pod } from "../api/types.ts";
import { forgetUnusedPrefixes } from "../apiserver/new_metadata.ts";
import { catchUpLazyIndexes, type World } from "../world/world.ts";

/** A short history costs little, and a small check reads it to tell whether other seeds are worth a try. */
const WRITES_ALWAYS_KEPT = 5_000;

/** Drops a long history, and records only warnings from then on. Its bindings can no longer be explained. */
export function forgetLongPast(world: World): void {
  if (world.store.head.number <= WRITES_ALWAYS_KEPT) return;
  catchUpLazyIndexes(world);
  world.hooks.warningsOnly = true;
  world.store.forgetPast();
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
