/** Writes on each node what the controller manager does for old kubelets and old manifests. */
import { keyOf, splitKey } from "../../api/metadata.ts";
import { betaLabelsFor } from "../../api/platform.ts";
import { revise } from "../../apiserver/calls.ts";
import { type Controller, enqueue } from "../../world/world.ts";

const NAME = "node-marker";
/** How long a kubelet may cache a Secret. A real cluster raises it beyond 100 nodes, and Podlab does not. */
const CACHE_TTL = { "node.alpha.kubernetes.io/ttl": "0" };

export const nodeMarker: Controller = {
  name: NAME,
  watches: { Node: (world, { after }) => after && enqueue(world, NAME, keyOf(after)) },
  reconcile(world, key) {
    const node = world.store.get("Node", ...splitKey(key));
    if (!node) return;
    const { labels, annotations } = node.metadata;
    revise(world, node, {
      metadata: {
        ...labels && { labels: { ...labels, ...betaLabelsFor(labels) } },
        annotations: { ...CACHE_TTL, ...annotations },
      },
    });
  },
};
