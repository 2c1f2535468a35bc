/** For many trials from one start. Building a large cluster's indexes takes far longer than a small trial does. */
import type { Change } from "../api/types.ts";
import { catchUp, forkWorld, type Index, type World } from "./world.ts";

/**
 * Each call gives a fork of `origin`, which must not change meanwhile. It takes over the indexes of the fork before,
 * with that one's writes taken back. The earlier fork stays usable, and builds new ones if it must.
 */
export function forksInTurn(origin: World): () => World {
  let latest: World | undefined;
  return () => {
    const fork = forkWorld(origin);
    if (latest) handOver(latest, fork);
    return latest = fork;
  };
}

function handOver(spent: World, fork: World): void {
  const { store } = fork;
  const undoing = spent.store.since(store.head).reverse()
    .map(({ kind, before, after }): Change => ({ kind, before: after, after: before }));
  // An object that is put back would stand last in an index, and no longer where a new index has it.
  const putsBack = ({ kind, before, after }: Change): boolean =>
    !before && store.get(kind, after!.metadata.namespace, after!.metadata.name) !== undefined;
  if (undoing.some(putsBack)) return;

  const move = (index: Index<unknown>, state: unknown): void => {
    for (const change of undoing) {
      if ((index.kind ?? change.kind) === change.kind) index.update(state, change);
    }
    index.moveTo!(state, fork);
  };
  for (const [index, state] of spent.indexes) {
    if (!index.moveTo) continue;
    spent.indexes.delete(index);
    move(index, state);
    fork.indexes.set(index, state);
  }
  for (const [index, kept] of spent.lazyIndexes) {
    if (!index.moveTo) continue;
    spent.lazyIndexes.delete(index);
    catchUp(spent, index, kept);
    move(index, kept.state);
    fork.lazyIndexes.set(index, { state: kept.state, seen: store.head, readAt: store.head.number });
  }
}
