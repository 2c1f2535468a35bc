/** Takes back work that failed halfway. */
import { WorkQueue } from "./work_queue.ts";
import type { World } from "./world.ts";

/**
 * Does `work`, which must not move the clock. If it throws, the objects and the controllers go back to where they
 * were. Unlike a fork, this copies nothing, and it goes back by further writes, so watchers hear of it and no
 * resourceVersion is used twice. Stored Events stay, and so do timers, which only make a controller look again.
 */
export function undoneOnFailure<T>(world: World, work: () => T): T {
  const { store, memory, hooks, queues } = world;
  const { head } = store;
  const waiting = [...queues].map(([name, queue]) => [name, queue.keys()] as const);
  const forgotten: [table: string, key: string, value: unknown][] = [];
  hooks.beforeRemembering = (table, key) => void forgotten.push([table, key, memory.read(table)?.get(key)]);
  try {
    return work();
  } catch (error) {
    for (const [name, keys] of waiting) queues.set(name, new WorkQueue(keys));
    for (const [table, key, value] of forgotten.reverse()) {
      if (value === undefined) memory.write(table).delete(key);
      else memory.write(table).set(key, value);
    }
    world.indexes.clear();
    world.lazyIndexes.clear();
    for (const { kind, before, after } of store.since(head).reverse()) {
      const { namespace, name } = (after ?? before)!.metadata;
      const resourceVersion = String(store.head.number + 1);
      const restored = before && { ...before, metadata: { ...before.metadata, resourceVersion } };
      const revision = store.write(kind, store.get(kind, namespace, name), restored, world.now);
      for (const watcher of world.watchers) watcher(revision);
    }
    throw error;
  } finally {
    hooks.beforeRemembering = undefined;
  }
}
