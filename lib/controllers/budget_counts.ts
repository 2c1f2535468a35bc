/** Running counts of the pods that each budget selects, so that one over many workloads is not counted afresh for each. */
import { changeIndex, SelectorIndex } from "../api/matching/label_index.ts";
import { matchesSelector } from "../api/matching/selectors.ts";
import { byKey, controllerOf, keyOf } from "../api/metadata.ts";
import { isServing } from "../api/pods.ts";
import type { Change, LabelSelector, Pod, PodDisruptionBudget } from "../api/types.ts";
import { type Headcount, needsScale } from "../apiserver/budget_rules.ts";
import { type Scale, scaleBehind } from "../apiserver/budgets.ts";
import { entry, equal, leaveGroup } from "../base/records.ts";
import { podsMatching } from "../world/lookups.ts";
import { defineLazyIndex, type World } from "../world/world.ts";

export interface BudgetCount extends Headcount {
  /** The pods with no controller, which add nothing to the replicas. */
  unmanaged: number;
  /** Why the replicas cannot be known. */
  error?: string;
}

/** The pods of one budget that name the same controller. */
interface Family {
  readonly key: string;
  readonly coverage: Coverage;
  /** By name, and perhaps in an earlier version. */
  readonly pods: Map<string, Pod>;
  /** As it was last read. */
  scale?: Scale;
}

/** The families, by the UID of each object that their scale was read from. */
type Readers = Map<string, Set<Family>>;

class Coverage {
  readonly stale = new Set<Family>();
  readonly #count = { pods: 0, healthy: 0, replicas: 0, unmanaged: 0 };
  readonly #families = new Map<string, Family>();
  /** By owner. Two ReplicaSets of a Deployment are two families, and its replicas count once. */
  readonly #shares = new Map<string, { replicas: number; families: number }>();
  /** The families whose scale is unknown, each with its first pod. */
  readonly #unknown = new Map<Family, Pod>();

  constructor(readonly selector: LabelSelector | undefined, readonly readers: Readers) {}

  takeIn(pod: Pod, sign: 1 | -1): void {
    this.#count.pods += sign;
    if (isServing(pod)) this.#count.healthy += sign;
    const controller = controllerOf(pod);
    if (controller === undefined) return void (this.#count.unmanaged += sign);
    const key = `${controller.apiVersion} ${controller.kind} ${controller.name} ${controller.uid}`;
    const family = entry(this.#families, key, (): Family => ({ key, coverage: this, pods: new Map() }));
    if (sign > 0) family.pods.set(pod.metadata.name, pod);
    else family.pods.delete(pod.metadata.name);
    this.stale.add(family);
  }

  heal(pods: number): void {
    this.#count.healthy += pods;
  }

  read(world: World): BudgetCount {
    for (const family of this.stale) this.#withdraw(family);
    for (const family of this.stale) this.#enter(world, family);
    this.stale.clear();
    let first: [Family, Pod] | undefined;
    for (const each of this.#unknown) if (!first || byKey(each[1], first[1]) < 0) first = each;
    return { ...this.#count, error: first?.[0].scale?.error };
  }

  close(): void {
    for (const family of this.#families.values()) this.#withdraw(family);
  }

  #withdraw(family: Family): void {
    if (family.scale === undefined) return;
    const { sources, owner } = family.scale;
    for (const uid of sources) leaveGroup(this.readers, uid, family);
    if (owner === undefined) return void this.#unknown.delete(family);
    const share = this.#shares.get(owner)!;
    if (--share.families > 0) return;
    this.#shares.delete(owner);
    this.#count.replicas -= share.replicas;
  }

  #enter(world: World, family: Family): void {
    const [sample] = family.pods.values();
    if (sample === undefined) return void this.#families.delete(family.key);
    const { sources, owner, replicas } = family.scale = scaleBehind(world, sample);
    for (const uid of sources) entry(this.readers, uid, () => new Set()).add(family);
    if (owner === undefined) {
      // The error may name a pod, and must not depend on the order of writes.
      const first = [...family.pods.values()].reduce((a, b) => byKey(a, b) < 0 ? a : b);
      family.scale = scaleBehind(world, first);
      return void this.#unknown.set(family, first);
    }
    const share = entry(this.#shares, owner, () => ({ replicas, families: 0 }));
    if (share.families++ === 0) this.#count.replicas += replicas;
  }
}

/** A budget is followed from the first time that it is counted. */
class Coverages {
  readonly #byBudget = new Map<string, Coverage>();
  readonly #byNamespace = new Map<string | undefined, SelectorIndex<Coverage>>();
  readonly #readers: Readers = new Map();

  of(world: World, budget: PodDisruptionBudget): Coverage {
    return entry(this.#byBudget, keyOf(budget), () => {
      const { metadata: { namespace }, spec } = budget;
      const coverage = new Coverage(spec?.selector, this.#readers);
      for (const pod of podsMatching(world, namespace!, spec?.selector)) coverage.takeIn(pod, 1);
      this.#file(budget, coverage, spec?.selector);
      return coverage;
    });
  }

  apply(change: Change): void {
    const { kind, before, after } = change;
    for (const family of this.#readers.get((after ?? before)!.metadata.uid!) ?? []) {
      family.coverage.stale.add(family);
    }
    if (kind === "PodDisruptionBudget") this.#changeBudget(change as Change<PodDisruptionBudget>);
    if (kind === "Pod") this.#changePod(change as Change<Pod>);
  }

  #changePod({ before, after }: Change<Pod>): void {
    const [from, to] = [before?.metadata, after?.metadata];
    if (from && to && from.labels === to.labels && from.ownerReferences === to.ownerReferences) {
      const gain = Number(isServing(after)) - Number(isServing(before));
      if (gain !== 0) { for (const coverage of this.#over(after!)) coverage.heal(gain); }
      return;
    }
    if (before) { for (const coverage of this.#over(before)) coverage.takeIn(before, -1); }
    if (after) { for (const coverage of this.#over(after)) coverage.takeIn(after, 1); }
  }

  #over({ metadata: { namespace, labels } }: Pod): Coverage[] {
    const candidates = this.#byNamespace.get(namespace)?.candidatesFor(labels) ?? [];
    return candidates.filter(({ selector }) => matchesSelector(selector, labels));
  }

  #changeBudget({ before, after }: Change<PodDisruptionBudget>): void {
    if (!before || (after && equal(before.spec?.selector, after.spec?.selector))) return;
    const coverage = this.#byBudget.get(keyOf(before));
    if (coverage === undefined) return;
    coverage.close();
    this.#byBudget.delete(keyOf(before));
    this.#file(before, coverage, undefined);
  }

  #file({ metadata }: PodDisruptionBudget, coverage: Coverage, selector: LabelSelector | undefined): void {
    changeIndex(
      this.#byNamespace,
      metadata.namespace,
      SelectorIndex<Coverage>,
      (index) => index.set(coverage, selector),
    );
  }
}

const coverages = defineLazyIndex<Coverages>({
  build: () => new Coverages(),
  update: (all, change) => all.apply(change),
});

/** A budget that needs no scale has no trouble with pods whose scale is unknown. */
export function countOf(world: World, budget: PodDisruptionBudget): BudgetCount {
  const count = coverages(world).of(world, budget).read(world);
  return needsScale(budget) ? count : { ...count, unmanaged: 0, error: undefined };
}
