/** Whether a CSI driver that publishes its free room has enough of it for a new volume. */
import { matchesSelector } from "../api/matching/selectors.ts";
import { amountIn } from "../api/resources.ts";
import type { CSIStorageCapacity, Node, Objects, StorageClass } from "../api/types.ts";
import { entry } from "../base/records.ts";

/** The largest volume of the class that can be made for each node, in bytes. Nothing is subtracted as it is used. */
export function largestVolumes(storageClass: StorageClass, objects: Objects): (node: Node) => number {
  if (!objects.get("CSIDriver", undefined, storageClass.provisioner)?.spec.storageCapacity) {
    return () => Infinity;
  }
  const pools = objects.list("CSIStorageCapacity")
    .filter(({ storageClassName }) => storageClassName === storageClass.metadata.name);
  const known = new WeakMap<Node, number>();
  const largestOn = ({ metadata }: Node): number =>
    pools.filter(({ nodeTopology }) => nodeTopology && matchesSelector(nodeTopology, metadata.labels))
      .reduce((largest, pool) => Math.max(largest, sizeOffered(pool)), 0);
  return (node) => known.get(node) ?? entry(known, node, () => largestOn(node));
}

function sizeOffered({ capacity, maximumVolumeSize }: CSIStorageCapacity): number {
  return amountIn({ storage: maximumVolumeSize ?? capacity ?? "0" }, "storage");
}
