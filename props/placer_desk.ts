/** A placer beside the plain list of the objects that it has been told of. */
import type { KubeObject, Objects } from "../lib/api/types.ts";
import { Placer } from "../lib/scheduler/placer.ts";
import { DEFAULT_PROFILE } from "../lib/scheduler/profile.ts";
import { Snapshot } from "../lib/scheduler/snapshot.ts";
import { objectsOf } from "../lib/scheduler/test_objects.ts";

interface Desk {
  objects: Objects;
  placer: Placer;
  write(before: KubeObject | undefined, after: KubeObject | undefined): void;
}

export function placerDesk(stored: KubeObject[], seed: number): Desk {
  const objects = objectsOf(stored);
  const placer = new Placer(new Snapshot(objects), [DEFAULT_PROFILE], seed);
  return {
    objects,
    placer,
    write(before, after): void {
      if (before) stored.splice(stored.indexOf(before), 1);
      if (after) stored.push(after);
      placer.apply({ kind: (before ?? after)!.kind, before, after });
    },
  };
}
