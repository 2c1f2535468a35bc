/** Prefers a node that already holds the pod's images, the more so the bigger they are. */
import { allContainers } from "../../api/pods.ts";
import { MEBIBYTE } from "../../base/numbers.ts";
import { entry } from "../../base/records.ts";
import { MAX_SCORE, type Plugin } from "../framework.ts";
import type { NodeInfo } from "../node_info.ts";

/** Less than this earns nothing, and more than this for each container earns no more. */
const LEAST_BYTES = 23 * MEBIBYTE;
const MOST_BYTES_PER_CONTAINER = 1000 * MEBIBYTE;

interface Image {
  bytes: number;
  nodes: Set<NodeInfo>;
}

export const imageLocality = (): Plugin => ({
  score({ pod, snapshot }) {
    const known = snapshot.remember("images", () => imagesOn(snapshot.nodes));
    if (known.size === 0) return undefined;
    const containers = allContainers(pod.spec);
    const images = containers.flatMap(({ image = "" }) => known.get(withTag(image)) ?? []);
    if (images.length === 0) return undefined;
    const most = MOST_BYTES_PER_CONTAINER * containers.length;
    // A rare image counts for less, or all the pods that use it would crowd onto the few nodes that have it.
    const worth = ({ bytes, nodes }: Image): number =>
      Math.floor(bytes * (nodes.size / snapshot.nodes.length));
    return {
      score(node) {
        const bytes = images.reduce((sum, image) => image.nodes.has(node) ? sum + worth(image) : sum, 0);
        return Math.floor(
          MAX_SCORE * Math.max(0, Math.min(bytes, most) - LEAST_BYTES) / (most - LEAST_BYTES),
        );
      },
    };
  },
});

function imagesOn(nodes: readonly NodeInfo[]): Map<string, Image> {
  const images = new Map<string, Image>();
  for (const node of nodes) {
    for (const { names = [], sizeBytes = 0 } of node.object.status?.images ?? []) {
      for (const name of names) {
        entry(images, name, () => ({ bytes: sizeBytes, nodes: new Set<NodeInfo>() })).nodes.add(node);
      }
    }
  }
  return images;
}

/** Only the tag is filled in, so `nginx` does not match a node's `docker.io/library/nginx:latest`. */
function withTag(image: string): string {
  return image.lastIndexOf(":") > image.lastIndexOf("/") ? image : `${image}:latest`;
}
