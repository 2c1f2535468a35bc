/** The bound pods, gathered so that a selector is tried once for all the replicas that look alike to it. */
import { isTerminating } from "../api/metadata.ts";
import type { LabelSelector, Pod } from "../api/types.ts";
import { entry, leaveGroup } from "../base/records.ts";
import type { NodeInfo } from "./node_info.ts";

/** Pods that share a namespace, labels and pod affinity, and are all terminating or all not. */
export interface PodGroup {
  readonly sample: Pod;
  readonly countByNode: Map<NodeInfo, number>;
}

export function looksAlike(a: Pod, b: Pod): boolean {
  return a.metadata.labels === b.metadata.labels && a.metadata.namespace === b.metadata.namespace &&
    a.spec.affinity === b.spec.affinity && isTerminating(a) === isTerminating(b);
}

export class PodGroups {
  /** The groups whose pods seek or avoid other pods, by a label that each of their terms asks for. */
  readonly #byTarget = new Map<string, Set<PodGroup>>();
  readonly #byKey = new Map<string, PodGroup>();
  readonly #byLabel = new Map<string, Set<PodGroup>>();
  /** Replicas tend to come one after another. */
  #latest?: PodGroup;

  add(pod: Pod, node: NodeInfo): void {
    const { countByNode } = this.#groupOf(pod);
    countByNode.set(node, (countByNode.get(node) ?? 0) + 1);
  }

  remove(pod: Pod, node: NodeInfo): void {
    const group = this.#groupOf(pod);
    const left = group.countByNode.get(node)! - 1;
    if (left > 0) group.countByNode.set(node, left);
    else group.countByNode.delete(node);
    if (group.countByNode.size > 0) return;
    this.#latest = undefined;
    this.#byKey.delete(groupKey(pod));
    for (const target of targetsOf(pod)) leaveGroup(this.#byTarget, target, group);
    for (const label of labelsOf(pod)) leaveGroup(this.#byLabel, label, group);
  }

  /** Every group that the selector matches, and perhaps others. */
  candidatesFor(selector: LabelSelector | undefined): Iterable<PodGroup> {
    if (selector === undefined) return [];
    const labelled = (key: string, value: string): Set<PodGroup> =>
      this.#byLabel.get(`${key}=${value}`) ?? new Set();
    const sets = Object.entries(selector.matchLabels ?? {}).map(([key, value]) => labelled(key, value));
    if (sets.length > 0) return sets.reduce((a, b) => a.size <= b.size ? a : b);
    const choice = selector.matchExpressions?.find(({ operator }) => operator === "In");
    if (choice) return new Set(choice.values?.flatMap((value) => [...labelled(choice.key, value)]));
    return this.#byKey.values();
  }

  /** Every group with a pod affinity term that matches the pod, and perhaps others. */
  mindfulOf(pod: Pod): Iterable<PodGroup> {
    return new Set([ANY_LABELS, ...labelsOf(pod)].flatMap((label) => [...this.#byTarget.get(label) ?? []]));
  }

  #groupOf(pod: Pod): PodGroup {
    if (this.#latest && looksAlike(this.#latest.sample, pod)) return this.#latest;
    return this.#latest = entry(this.#byKey, groupKey(pod), () => {
      const group: PodGroup = { sample: pod, countByNode: new Map() };
      for (const label of labelsOf(pod)) entry(this.#byLabel, label, () => new Set()).add(group);
      for (const target of targetsOf(pod)) entry(this.#byTarget, target, () => new Set()).add(group);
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

/** Stands for a selector that no single label gives away. */
const ANY_LABELS = "*";

/** For each pod affinity term, labels of which a pod must have one to match it. */
function targetsOf({ spec: { affinity } }: Pod): string[] {
  const terms = [affinity?.podAffinity, affinity?.podAntiAffinity].flatMap((side) => [
    ...side?.requiredDuringSchedulingIgnoredDuringExecution ?? [],
    ...side?.preferredDuringSchedulingIgnoredDuringExecution?.map(({ podAffinityTerm }) => podAffinityTerm) ??
      [],
  ]);
  return terms.flatMap(({ labelSelector }) => {
    const [label] = Object.entries(labelSelector?.matchLabels ?? {});
    if (label) return [label.join("=")];
    const choice = labelSelector?.matchExpressions?.find(({ operator }) => operator === "In");
    return choice?.values?.map((value) => `${choice.key}=${value}`) ?? [ANY_LABELS];
  });
}

function labelsOf(pod: Pod): string[] {
  return Object.entries(pod.metadata.labels ?? {}).map(([key, value]) => `${key}=${value}`);
}
