/** The control loops that run only while a cluster is served. Real clients show what they write, and no verdict needs it. */
import { WorkQueue } from "../../world/work_queue.ts";
import type { World } from "../../world/world.ts";
import { settle } from "../../world/loop.ts";
import { keyOf } from "../../api/metadata.ts";
import { endpointsController } from "./endpoints.ts";
import { nodeMarker } from "./node_marker.ts";

export function startServedControllers(world: World): void {
  if (world.controllers.includes(endpointsController)) return;
  const added = [[endpointsController, "Service"], [nodeMarker, "Node"]] as const;
  // Earlier forks share the list and the routes, so both are replaced.
  Object.assign(world, {
    controllers: [...world.controllers, ...added.map(([each]) => each)],
    routes: new Map(),
  });
  for (const [{ name }, kind] of added) {
    world.queues.set(name, new WorkQueue(world.store.list(kind).map(keyOf)));
  }
  settle(world);
}
