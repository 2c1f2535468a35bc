import { matchesSelector } from "../../api/matching/selectors.ts";
import type { Pod, PodDisruptionBudget } from "../../api/types.ts";
import type { World } from "../../world/world.ts";

/** The disruption budgets that an eviction of the pod would have to satisfy. */
export function budgetsOver({ store }: World, { metadata }: Pod): PodDisruptionBudget[] {
  return store.list("PodDisruptionBudget", metadata.namespace)
    .filter(({ spec }) => spec?.selector && matchesSelector(spec.selector, metadata.labels));
}
