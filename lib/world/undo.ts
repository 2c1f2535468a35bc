/** Takes back work that failed halfway. */
import type { World } from "./world.ts";

/**
 * Gives a function that returns the objects and the controllers to where they are now. Unlike `rewindWorld`, it
 * does so with further writes, so watchers hear of it and no resourceVersion is used twice. Stored Events stay.
 */
export function undoPoint(world: World): () => void {
  const { head } = world.store;
  const saved = {
    now: world.now,
    queues: new Map([...world.queues].map(([name, keys]) => [name, new Set(keys)])),
    timers: world.timers.fork(),
    memory: world.memory.fork(),
  };
  return () => {
    const { store } = world;
    const writes = store.since(head).reverse();
    Object.assign(world, saved);
    world.indexes.clear();
    world.lazyIndexes.clear();
    for (const { kind, before, after } of writes) {
      const { namespace, name } = (after ?? before)!.metadata;
      const resourceVersion = String(store.head.number + 1);
      const restored = before && { ...before, metadata: { ...before.metadata, resourceVersion } };
      const revision = store.write(kind, store.get(kind, namespace, name), restored, world.now);
      for (const watcher of world.watchers) watcher(revision);
    }
  };
}
