/** "Any tenant but mine" is another selector for each tenant. It is counted as "any tenant", less those that it spares. */
import type { LabelSelector, Pod, Requirement } from "../api/types.ts";
import { sum } from "../base/numbers.ts";
import { own } from "../base/records.ts";
import type { PodGroup } from "./pod_group.ts";

export interface Exclusion {
  /** The selector without its last NotIn. Of that label it asks at most that it exist. */
  wider: LabelSelector;
  /** Met by the pods that this NotIn leaves out. */
  spared: Required<Requirement>;
}

export function exclusionIn(
  { matchLabels, matchExpressions = [] }: LabelSelector = {},
): Exclusion | undefined {
  const last = matchExpressions.findLast(({ operator }) => operator === "NotIn");
  if (last === undefined) return undefined;
  const { key, values = [] } = last;
  const rest = matchExpressions.filter((each) => each !== last);
  const asksMore = own(matchLabels, key) !== undefined ||
    rest.some((each) => each.key === key && each.operator !== "Exists");
  return asksMore
    ? undefined
    : { wider: { matchLabels, matchExpressions: rest }, spared: { key, operator: "In", values } };
}

/** A stand-in for a pod that the wider selector matches, with a label too long to be spared. */
export function unspared(pod: Pod, { key, values }: Exclusion["spared"]): Pod {
  return { ...pod, metadata: { ...pod.metadata, labels: { ...pod.metadata.labels, [key]: `${values}+` } } };
}

/** The group, and one with negative counts for each of these parts of it. Nothing, if they are all of it. */
export function less<Place>(whole: PodGroup<Place>, parts: PodGroup<Place>[]): PodGroup<Place>[] {
  const negatives = parts.map(({ countByNode }) => ({
    sample: whole.sample,
    countByNode: new Map(Array.from(countByNode, ([node, pods]) => [node, -pods])),
  }));
  const podsIn = ({ countByNode }: PodGroup<Place>): number => sum(countByNode.values(), (pods) => pods);
  const isEmpty = whole.countByNode.size <= sum(parts, ({ countByNode }) => countByNode.size) &&
    podsIn(whole) === sum(parts, podsIn);
  return isEmpty ? [] : [whole, ...negatives];
}
