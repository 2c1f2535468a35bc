/** Running counts for the selectors that span many workloads, which would else add up every group for every pod. */
import { matchesSelector } from "../api/matching/selectors.ts";
import { isTerminating } from "../api/metadata.ts";
import type { LabelSelector, Pod } from "../api/types.ts";
import { entry } from "../base/records.ts";
import { count, type PodGroup } from "./pod_group.ts";

/** Each one is tried on every pod that comes or goes, so the one that was asked for longest ago makes way. */
const MAX_SELECTIONS = 32;

interface Selection<Place> {
  selector: LabelSelector;
  /** The pods that it matches, by namespace and by whether they are terminating. */
  groups: Map<string, PodGroup<Place>>;
}

export class Selections<Place> {
  readonly #bySelector = new Map<string, Selection<Place>>();

  /** `candidates` gives every group that the selector matches. It is called unless the counts are at hand. */
  of(selector: LabelSelector, candidates: () => PodGroup<Place>[]): PodGroup<Place>[] {
    const key = JSON.stringify(selector);
    let selection = this.#bySelector.get(key);
    if (selection) this.#bySelector.delete(key);
    else {
      if (this.#bySelector.size >= MAX_SELECTIONS) {
        this.#bySelector.delete(this.#bySelector.keys().next().value!);
      }
      selection = { selector, groups: new Map() };
      for (const { sample, countByNode } of candidates()) takeIn(selection, sample, countByNode);
    }
    this.#bySelector.set(key, selection);
    return [...selection.groups.values()];
  }

  count(pod: Pod, node: Place, amount: number): void {
    if (this.#bySelector.size === 0) return;
    const amounts = [[node, amount] as const];
    for (const selection of this.#bySelector.values()) takeIn(selection, pod, amounts);
  }
}

/** What the pods of one of a selection's groups share. */
export function partOf(pod: Pod): string {
  return `${pod.metadata.namespace} ${isTerminating(pod)}`;
}

function takeIn<Place>(
  { selector, groups }: Selection<Place>,
  pod: Pod,
  amounts: Iterable<readonly [Place, number]>,
): void {
  if (!matchesSelector(selector, pod.metadata.labels)) return;
  const key = partOf(pod);
  const group = entry(groups, key, () => ({ sample: pod, countByNode: new Map() }));
  for (const [node, amount] of amounts) if (!count(group, node, amount)) groups.delete(key);
}
