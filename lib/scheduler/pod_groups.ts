/** The bound pods, gathered so that a selector is tried once for all the replicas that look alike to it. */
import { changeIndex, LabelIndex, SelectorIndex } from "../api/matching/label_index.ts";
import { isTerminating } from "../api/metadata.ts";
import type { LabelSelector, Pod, PodAffinityTerm } from "../api/types.ts";
import { entry } from "../base/records.ts";
import type { NodeInfo } from "./node_info.ts";

/** Pods that share a namespace, labels and pod affinity, and are all terminating or all not. */
export interface PodGroup<Place = NodeInfo> {
  readonly sample: Pod;
  readonly countByNode: Map<Place, number>;
}

export function looksAlike(a: Pod, b: Pod): boolean {
  return a.metadata.labels === b.metadata.labels && a.metadata.namespace === b.metadata.namespace &&
    a.spec.affinity === b.spec.affinity && isTerminating(a) === isTerminating(b);
}

/** A namespace, or undefined for all of them. */
type Scope = string | undefined;

/** One pod affinity term of a group, as it bears on one scope. */
interface Aim<Place> {
  group: PodGroup<Place>;
  scope: Scope;
}

export class PodGroups<Place = NodeInfo> {
  readonly #byKey = new Map<string, PodGroup<Place>>();
  readonly #byLabels = new Map<Scope, LabelIndex<PodGroup<Place>>>();
  readonly #byAim = new Map<Scope, SelectorIndex<Aim<Place>>>();
  readonly #aims = new Map<PodGroup<Place>, Aim<Place>[]>();
  /** Replicas tend to come one after another. */
  #latest?: PodGroup<Place>;

  add(pod: Pod, node: Place): void {
    const { countByNode } = this.#groupOf(pod);
    countByNode.set(node, (countByNode.get(node) ?? 0) + 1);
  }

  remove(pod: Pod, node: Place): void {
    const group = this.#groupOf(pod);
    const left = group.countByNode.get(node)! - 1;
    if (left > 0) group.countByNode.set(node, left);
    else group.countByNode.delete(node);
    if (group.countByNode.size > 0) return;
    this.#latest = undefined;
    this.#byKey.delete(groupKey(pod));
    for (const scope of scopesHolding(pod)) {
      changeIndex(this.#byLabels, scope, LabelIndex<PodGroup<Place>>, (index) => index.delete(group));
    }
    for (const aim of this.#aims.get(group) ?? []) {
      changeIndex(this.#byAim, aim.scope, SelectorIndex<Aim<Place>>, (index) => index.delete(aim));
    }
    this.#aims.delete(group);
  }

  /** Every group in the scopes that the selector matches, and perhaps others. */
  candidatesFor(selector: LabelSelector | undefined, scopes: readonly Scope[]): PodGroup<Place>[] {
    return scopes.flatMap((scope) => this.#byLabels.get(scope)?.candidatesFor(selector) ?? []);
  }

  /** Every group with a pod affinity term that matches the pod, and perhaps others. */
  mindfulOf(pod: Pod): Iterable<PodGroup<Place>> {
    const groups = new Set<PodGroup<Place>>();
    for (const scope of scopesHolding(pod)) {
      for (const { group } of this.#byAim.get(scope)?.candidatesFor(pod.metadata.labels) ?? []) {
        groups.add(group);
      }
    }
    return groups;
  }

  #groupOf(pod: Pod): PodGroup<Place> {
    if (this.#latest && looksAlike(this.#latest.sample, pod)) return this.#latest;
    return this.#latest = entry(this.#byKey, groupKey(pod), () => {
      const group: PodGroup<Place> = { sample: pod, countByNode: new Map() };
      for (const scope of scopesHolding(pod)) {
        changeIndex(
          this.#byLabels,
          scope,
          LabelIndex<PodGroup<Place>>,
          (index) => index.add(group, pod.metadata.labels),
        );
      }
      for (const term of termsOf(pod)) {
        for (const scope of scopesOf(term, pod)) {
          const aim = { group, scope };
          entry(this.#aims, group, (): Aim<Place>[] => []).push(aim);
          changeIndex(
            this.#byAim,
            scope,
            SelectorIndex<Aim<Place>>,
            (index) => index.set(aim, term.labelSelector),
          );
        }
      }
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

function scopesHolding({ metadata: { namespace = "default" } }: Pod): Scope[] {
  return [namespace, undefined];
}

/** Where a term of `owner` may find its pods. No two of the scopes overlap. */
export function scopesOf({ namespaces, namespaceSelector }: PodAffinityTerm, owner: Pod): Scope[] {
  if (namespaceSelector) return [undefined];
  return namespaces?.length ? [...new Set(namespaces)] : [owner.metadata.namespace ?? "default"];
}

function termsOf({ spec: { affinity } }: Pod): PodAffinityTerm[] {
  return [affinity?.podAffinity, affinity?.podAntiAffinity].flatMap((side) => [
    ...side?.requiredDuringSchedulingIgnoredDuringExecution ?? [],
    ...side?.preferredDuringSchedulingIgnoredDuringExecution?.map(({ podAffinityTerm }) => podAffinityTerm) ??
      [],
  ]);
}
