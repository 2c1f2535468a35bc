/** The bound pods, gathered so that a selector is tried once for all the replicas that look alike to it. */
import { LabelIndex } from "../api/matching/label_index.ts";
import { matchesSelector } from "../api/matching/selectors.ts";
import { isTerminating } from "../api/metadata.ts";
import type { LabelSelector, Pod } from "../api/types.ts";
import { entry, groupBy } from "../base/records.ts";
import { exclusionIn, less, unspared } from "./exclusions.ts";
import type { NodeInfo } from "./node_info.ts";
import { count, type PodGroup, type Scope, scopesHolding } from "./pod_group.ts";
import { partOf, Selections } from "./selections.ts";
import { type TermGroup, TermGroups } from "./term_groups.ts";

/** Pods that share a namespace, labels and pod affinity, and are all terminating or all not. */
interface Replicas<Place> extends PodGroup<Place> {
  readonly terms: TermGroup<Place>[];
  readonly views: View<Place>[];
}

/** The groups of one scope. */
interface View<Place> {
  readonly scope: Scope;
  readonly index: LabelIndex<PodGroup<Place>>;
  readonly selections: Selections<Place>;
}

export function looksAlike(a: Pod, b: Pod): boolean {
  return a.metadata.labels === b.metadata.labels && a.metadata.namespace === b.metadata.namespace &&
    a.spec.affinity === b.spec.affinity && isTerminating(a) === isTerminating(b);
}

export class PodGroups<Place = NodeInfo> {
  readonly #byKey = new Map<string, Replicas<Place>>();
  readonly #views = new Map<Scope, View<Place>>();
  readonly #terms = new TermGroups<Place>();
  readonly #manyGroups: number;
  /** Replicas tend to come one after another. */
  #latest?: Replicas<Place>;

  /** A selector with `manyGroups` candidates or more gets running counts of its own. */
  constructor(manyGroups = 32) {
    this.#manyGroups = manyGroups;
  }

  add(pod: Pod, node: Place): void {
    this.#count(this.#groupOf(pod), node, 1);
  }

  remove(pod: Pod, node: Place): void {
    const group = this.#groupOf(pod);
    if (this.#count(group, node, -1)) return;
    this.#latest = undefined;
    this.#byKey.delete(groupKey(pod));
    for (const { scope, index } of group.views) {
      index.delete(group);
      if (index.size === 0) this.#views.delete(scope);
    }
  }

  /**
   * Every pod in the scopes that the selector matches, and perhaps others. The pods of a group are alike in
   * their namespace, in whether the selector matches them, and in whether they are terminating.
   */
  candidatesFor(selector: LabelSelector | undefined, scopes: readonly Scope[]): PodGroup<Place>[] {
    let found: PodGroup<Place>[] = [];
    for (const scope of scopes) {
      const view = this.#views.get(scope);
      if (view === undefined || selector === undefined) continue;
      const more = this.#candidatesIn(view, selector);
      found = found.length > 0 ? found.concat(more) : more;
    }
    return found;
  }

  /** Every pod affinity term that matches the pod, and perhaps others, each as a group of the pods that have it. */
  mindfulOf(pod: Pod): PodGroup<Place>[] {
    return this.#terms.mindfulOf(pod);
  }

  #candidatesIn(view: View<Place>, selector: LabelSelector): PodGroup<Place>[] {
    const { index, selections } = view;
    if (index.countFor(selector) < this.#manyGroups) return index.candidatesFor(selector);
    const exclusion = exclusionIn(selector);
    const broad = exclusion?.wider ?? selector;
    const groups = selections.of(broad, () => index.candidatesFor(broad));
    if (exclusion === undefined) return groups;
    const { spared } = exclusion;
    const narrow = { ...broad, matchExpressions: [...broad.matchExpressions!, spared] };
    const parts = groupBy(
      this.#candidatesIn(view, narrow).filter(({ sample }) =>
        matchesSelector(narrow, sample.metadata.labels)
      ),
      ({ sample }) => partOf(sample),
    );
    return groups.flatMap(({ sample, countByNode }) =>
      less({ sample: unspared(sample, spared), countByNode }, parts.get(partOf(sample)) ?? [])
    );
  }

  #count(group: Replicas<Place>, node: Place, amount: number): boolean {
    for (const term of group.terms) this.#terms.count(term, node, amount);
    for (const { selections } of group.views) selections.count(group.sample, node, amount);
    return count(group, node, amount);
  }

  #groupOf(pod: Pod): Replicas<Place> {
    if (this.#latest && looksAlike(this.#latest.sample, pod)) return this.#latest;
    return this.#latest = entry(this.#byKey, groupKey(pod), () => {
      const views = scopesHolding(pod).map((scope) =>
        entry(
          this.#views,
          scope,
          () => ({ scope, index: new LabelIndex<PodGroup<Place>>(), selections: new Selections<Place>() }),
        )
      );
      const group: Replicas<Place> = {
        sample: pod,
        countByNode: new Map(),
        terms: this.#terms.of(pod),
        views,
      };
      for (const { index } of views) index.add(group, pod.metadata.labels);
      return group;
    });
  }
}

function groupKey(pod: Pod): string {
  const { metadata: { namespace, labels }, spec: { affinity } } = pod;
  return JSON.stringify([
    namespace,
    labels,
    affinity?.podAffinity,
    affinity?.podAntiAffinity,
    isTerminating(pod),
  ]);
}
