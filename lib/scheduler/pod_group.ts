/** Bound pods that count alike, and where they are. */
import type { Pod } from "../api/types.ts";
import type { NodeInfo } from "./node_info.ts";

/** Whoever hands out a group says in what its pods are like the sample. */
export interface PodGroup<Place = NodeInfo> {
  readonly sample: Pod;
  /** Negative in a group that takes some pods back out of another. */
  readonly countByNode: Map<Place, number>;
}

/** Adds pods to a group, or takes them out. Gives whether any are left. */
export function count<Place>({ countByNode }: PodGroup<Place>, node: Place, amount: number): boolean {
  const pods = (countByNode.get(node) ?? 0) + amount;
  if (pods > 0) countByNode.set(node, pods);
  else countByNode.delete(node);
  return countByNode.size > 0;
}

/** A namespace, or undefined for all of them. */
export type Scope = string | undefined;

export function scopesHolding({ metadata: { namespace = "default" } }: Pod): Scope[] {
  return [namespace, undefined];
}
