/** History holds every version of every object, which in a large cluster is most of its memory. */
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
