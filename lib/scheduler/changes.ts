/** Reads a write as one of the happenings that can make a rejected pod worth another try. */
import type { Change, Node, Pod } from "../api/types.ts";
import { equal } from "../base/records.ts";
import { placeOf } from "./snapshot.ts";

export function nodeChange(change: Change): Change<Node> | undefined {
  return change.kind === "Node" ? change as Change<Node> : undefined;
}

export function isNewNode({ kind, before }: Change): boolean {
  return kind === "Node" && before === undefined;
}

/** A node was added, removed or relabelled. */
export function changesTopology({ kind, before, after }: Change): boolean {
  return kind === "Node" && (!before || !after || !equal(before.metadata.labels, after.metadata.labels));
}

/** A node kept its labels and all its taints, whatever else it got. */
export function onlyGainsTaints(change: Change): boolean {
  const { before, after } = nodeChange(change) ?? {};
  return before !== undefined && after !== undefined && !changesTopology(change) &&
    (before.spec?.taints ?? []).every((taint) => after.spec?.taints?.some((other) => equal(taint, other)));
}

/** Retries the pods that a new or changed node suits, and did not suit before. */
export function whenNodeComesToSuit(
  suits: (pod: Pod, node: Node) => boolean,
): (change: Change) => ((pod: Pod) => boolean) | undefined {
  return (change) => {
    const { before, after } = nodeChange(change) ?? {};
    return after && ((pod) => suits(pod, after) && !(before && suits(pod, before)));
  };
}

/** The pod that gave up its room on a node, if one did. */
export function departedPod(change: Change): Pod | undefined {
  if (change.kind !== "Pod") return undefined;
  const { before, after } = change as Change<Pod>;
  const place = placeOf(before);
  return place !== undefined && place !== placeOf(after) ? before : undefined;
}

/** How a pod looked to selectors before and after it arrived on a node, left it, or was relabelled there. */
export function neighbourChange(change: Change): { before?: Pod; after?: Pod } | undefined {
  if (change.kind !== "Pod") return undefined;
  const { before, after } = change as Change<Pod>;
  const isBound = (pod: Pod | undefined): boolean => !!pod?.spec.nodeName && placeOf(pod) !== undefined;
  if (departedPod(change)) return { before, after: isBound(after) ? after : undefined };
  if (!isBound(after)) return undefined;
  if (!isBound(before)) return { after };
  return equal(before!.metadata.labels, after!.metadata.labels) ? undefined : { before, after };
}

/** A volume, a claim or a storage class was written. */
export function changesStorage({ kind, after }: Change): boolean {
  return after !== undefined &&
    (kind === "PersistentVolume" || kind === "PersistentVolumeClaim" || kind === "StorageClass");
}

export const everyPod = (): boolean => true;
