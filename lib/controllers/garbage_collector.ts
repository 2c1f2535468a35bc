/** Deletes what a deleted object owned, or sets it free. */
import { isTerminating } from "../api/metadata.ts";
import type { KubeObject } from "../api/types.ts";
import { remove, revise } from "../apiserver/calls.ts";
import { CASCADE_FINALIZERS } from "../apiserver/deletion.ts";
import { defineLookup, dependentsOf } from "../world/lookups.ts";
import { ownerOf } from "../world/workloads.ts";
import { type Controller, enqueue, type World } from "../world/world.ts";

const NAME = "garbage-collector";

/** The deleted objects that wait for the collector, by UID. */
const waiting = defineLookup("*", (object) => waitsFor(object) ? [object.metadata.uid!] : []);

function waitsFor(object: KubeObject): string | undefined {
  if (!isTerminating(object)) return undefined;
  return Object.values(CASCADE_FINALIZERS).find((finalizer) =>
    object.metadata.finalizers?.includes(finalizer)
  );
}

/** A key is the UID of an owner that has gone, or that waits to go. */
export const garbageCollector: Controller = {
  name: NAME,
  watches: {
    "*"(world, { before, after }) {
      if (after) return void (waitsFor(after) && enqueue(world, NAME, after.metadata.uid!));
      enqueue(world, NAME, before!.metadata.uid!);
      for (const owner of before!.metadata.ownerReferences ?? []) {
        const stored = ownerOf(world, before!, owner);
        if (stored && waitsFor(stored)) enqueue(world, NAME, owner.uid);
      }
    },
  },
  reconcile(world, uid) {
    const dependents = dependentsOf(world, uid);
    const [owner] = waiting(world, uid);
    const finalizer = owner && waitsFor(owner);
    for (const dependent of dependents) {
      const others = dependent.metadata.ownerReferences!.filter((each) => each.uid !== uid);
      if (finalizer === CASCADE_FINALIZERS.orphan || others.some((each) => ownerOf(world, dependent, each))) {
        revise(world, dependent, { metadata: { ownerReferences: others.length > 0 ? others : undefined } });
      } else if (!isTerminating(dependent)) {
        const hasOwn = owner && dependentsOf(world, dependent.metadata.uid!).length > 0;
        remove(world, dependent, { cascade: hasOwn ? "foreground" : "background" });
      }
    }
    const blocks = ({ metadata }: KubeObject): boolean =>
      metadata.ownerReferences!.some((each) => each.uid === uid && each.blockOwnerDeletion);
    if (owner && !dependentsOf(world, uid).some(blocks)) dropFinalizer(world, owner, finalizer!);
  },
};

export function dropFinalizer(world: World, object: KubeObject, finalizer: string): void {
  revise(world, object, {
    metadata: { finalizers: object.metadata.finalizers?.filter((each) => each !== finalizer) },
  });
}
