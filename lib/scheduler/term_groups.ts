/** The pod affinity terms of the bound pods. A term that many workloads share is then tried once for them all. */
import { changeIndex, SelectorIndex } from "../api/matching/label_index.ts";
import type { LabelSelector, Pod, PodAffinity, PodAffinityTerm, PodSpec } from "../api/types.ts";
import { entry } from "../base/records.ts";
import { exclusionIn, less } from "./exclusions.ts";
import { count, type PodGroup, type Scope, scopesHolding } from "./pod_group.ts";

/** The pods of a namespace that have one term. The sample has that term and no other. */
export interface TermGroup<Place> extends PodGroup<Place> {
  readonly key: string;
  /** Files the group under a selector, or takes it out. */
  file(selector?: LabelSelector): void;
  /** The parts of the group whose term is narrower than the sample's, by the labels that they spare. */
  sparing?: SelectorIndex<TermGroup<Place>>;
}

export class TermGroups<Place> {
  readonly #byKey = new Map<string, TermGroup<Place>>();
  readonly #byScope = new Map<Scope, SelectorIndex<TermGroup<Place>>>();

  /** Those of the pod's terms. The caller must count the pod in them. */
  of(pod: Pod): TermGroup<Place>[] {
    return singleTerms(pod.spec).flatMap(({ term, alone }) => {
      const exclusion = exclusionIn(term.labelSelector);
      const wide = exclusion ? { ...term, labelSelector: exclusion.wider } : term;
      const whole = this.#groupOf(pod, alone(wide), wide.labelSelector, (group, selector) => {
        for (const scope of scopesOf(term, pod)) {
          changeIndex(
            this.#byScope,
            scope,
            SelectorIndex<TermGroup<Place>>,
            (index) => index.set(group, selector),
          );
        }
      });
      if (exclusion === undefined) return [whole];
      const sparing = whole.sparing ??= new SelectorIndex();
      const spared = { matchExpressions: [exclusion.spared] };
      return [
        whole,
        this.#groupOf(pod, alone(term), spared, (group, selector) => sparing.set(group, selector)),
      ];
    });
  }

  count(group: TermGroup<Place>, node: Place, amount: number): void {
    if (count(group, node, amount)) return;
    this.#byKey.delete(group.key);
    group.file();
  }

  /** Every group whose term matches the pod, and perhaps others. */
  mindfulOf(pod: Pod): PodGroup<Place>[] {
    const { labels } = pod.metadata;
    const [near = [], anywhere] = scopesHolding(pod).map((scope) =>
      this.#byScope.get(scope)?.candidatesFor(labels)
    );
    return (anywhere ? [...near, ...anywhere] : near)
      .flatMap((group) => group.sparing ? less(group, group.sparing.candidatesFor(labels)) : group);
  }

  #groupOf(
    { apiVersion, kind, metadata }: Pod,
    affinity: PodSpec["affinity"],
    selector: LabelSelector | undefined,
    file: (group: TermGroup<Place>, selector?: LabelSelector) => void,
  ): TermGroup<Place> {
    const key = JSON.stringify([metadata.namespace, affinity, selector]);
    return entry(this.#byKey, key, () => {
      const sample = { apiVersion, kind, metadata, spec: { containers: [], affinity } };
      const group: TermGroup<Place> = {
        key,
        sample,
        countByNode: new Map(),
        file: (under) => file(group, under),
      };
      group.file(selector);
      return group;
    });
  }
}

/** Where a term of `owner` may find its pods. No two of the scopes overlap. */
export function scopesOf({ namespaces, namespaceSelector }: PodAffinityTerm, owner: Pod): Scope[] {
  if (namespaceSelector) return [undefined];
  return namespaces?.length ? [...new Set(namespaces)] : [owner.metadata.namespace ?? "default"];
}

interface SingleTerm {
  term: PodAffinityTerm;
  /** The affinity of a pod that has this one in its place, and no other. */
  alone(term: PodAffinityTerm): PodSpec["affinity"];
}

function singleTerms({ affinity }: PodSpec): SingleTerm[] {
  const terms: SingleTerm[] = [];
  for (const side of ["podAffinity", "podAntiAffinity"] as const) {
    const only = (part: PodAffinity): PodSpec["affinity"] =>
      side === "podAffinity" ? { podAffinity: part } : { podAntiAffinity: part };
    for (const term of affinity?.[side]?.requiredDuringSchedulingIgnoredDuringExecution ?? []) {
      terms.push({ term, alone: (one) => only({ requiredDuringSchedulingIgnoredDuringExecution: [one] }) });
    }
    for (
      const { podAffinityTerm: term, weight }
        of affinity?.[side]?.preferredDuringSchedulingIgnoredDuringExecution ?? []
    ) {
      const alone = (podAffinityTerm: PodAffinityTerm): PodSpec["affinity"] =>
        only({ preferredDuringSchedulingIgnoredDuringExecution: [{ podAffinityTerm, weight }] });
      terms.push({ term, alone });
    }
  }
  return terms;
}
