/** The pod affinity terms of the bound pods. A term that many workloads share is then tried once for them all. */
import { changeIndex, SelectorIndex } from "../api/matching/label_index.ts";
import type { Pod, PodAffinity, PodAffinityTerm, PodSpec } from "../api/types.ts";
import { entry } from "../base/records.ts";
import { count, type PodGroup, type Scope, scopesHolding } from "./pod_group.ts";

/** The pods of a namespace that have one term. The sample has that term and no other. */
export interface TermGroup<Place> extends PodGroup<Place> {
  readonly key: string;
  readonly scopes: Scope[];
}

export class TermGroups<Place> {
  readonly #byKey = new Map<string, TermGroup<Place>>();
  readonly #byScope = new Map<Scope, SelectorIndex<TermGroup<Place>>>();

  /** One for each of the pod's terms. The caller must count the pod in them. */
  of(pod: Pod): TermGroup<Place>[] {
    return singleTerms(pod.spec).map(({ term, affinity }) => {
      const key = JSON.stringify([pod.metadata.namespace, affinity]);
      return entry(this.#byKey, key, () => {
        const sample = {
          apiVersion: pod.apiVersion,
          kind: pod.kind,
          metadata: pod.metadata,
          spec: { containers: [], affinity },
        };
        const group: TermGroup<Place> = { key, scopes: scopesOf(term, pod), sample, countByNode: new Map() };
        this.#change(group, (index) => index.set(group, term.labelSelector));
        return group;
      });
    });
  }

  count(group: TermGroup<Place>, node: Place, amount: number): void {
    if (count(group, node, amount)) return;
    this.#byKey.delete(group.key);
    this.#change(group, (index) => index.delete(group));
  }

  /** Every group whose term matches the pod, and perhaps others. */
  mindfulOf(pod: Pod): PodGroup<Place>[] {
    const [near = [], anywhere] = scopesHolding(pod)
      .map((scope) => this.#byScope.get(scope)?.candidatesFor(pod.metadata.labels));
    return anywhere ? [...near, ...anywhere] : near;
  }

  #change({ scopes }: TermGroup<Place>, change: (index: SelectorIndex<TermGroup<Place>>) => void): void {
    for (const scope of scopes) changeIndex(this.#byScope, scope, SelectorIndex<TermGroup<Place>>, change);
  }
}

/** Where a term of `owner` may find its pods. No two of the scopes overlap. */
export function scopesOf({ namespaces, namespaceSelector }: PodAffinityTerm, owner: Pod): Scope[] {
  if (namespaceSelector) return [undefined];
  return namespaces?.length ? [...new Set(namespaces)] : [owner.metadata.namespace ?? "default"];
}

/** Each term, and the affinity of a pod that has no other. */
function singleTerms({ affinity }: PodSpec): { term: PodAffinityTerm; affinity: PodSpec["affinity"] }[] {
  const terms: ReturnType<typeof singleTerms> = [];
  for (const side of ["podAffinity", "podAntiAffinity"] as const) {
    const only = (part: PodAffinity): PodSpec["affinity"] =>
      side === "podAffinity" ? { podAffinity: part } : { podAntiAffinity: part };
    for (const term of affinity?.[side]?.requiredDuringSchedulingIgnoredDuringExecution ?? []) {
      terms.push({ term, affinity: only({ requiredDuringSchedulingIgnoredDuringExecution: [term] }) });
    }
    for (const each of affinity?.[side]?.preferredDuringSchedulingIgnoredDuringExecution ?? []) {
      const alone = { preferredDuringSchedulingIgnoredDuringExecution: [each] };
      terms.push({ term: each.podAffinityTerm, affinity: only(alone) });
    }
  }
  return terms;
}
