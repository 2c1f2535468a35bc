/** Deletes the pods that are bound to a node that does not exist. */
import { remove } from "../api_server.ts";
import { podsOnNode } from "../lookups.ts";
import { type Controller, wakeAt } from "../world.ts";

const NAME = "pod-collector";

/** The real collector looks every 20 s, and acts on a node that has been missing for 40 s. */
const DELAY = 60;

export const podCollector: Controller = {
  name: NAME,
  watches: {
    Node: (world, { before, after }) =>
      after || wakeAt(world, NAME, before!.metadata.name, world.now + DELAY),
    Pod(world, { before, after }) {
      const node = after?.spec.nodeName;
      if (node && !before?.spec.nodeName && !world.store.get("Node", "", node)) {
        wakeAt(world, NAME, node, world.now + DELAY);
      }
    },
  },
  reconcile(world, node) {
    if (world.store.get("Node", "", node)) return;
    for (const pod of podsOnNode(world, node)) remove(world, pod, { gracePeriod: 0 });
  },
};
