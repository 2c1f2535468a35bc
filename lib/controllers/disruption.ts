/** Keeps each PodDisruptionBudget's status current, which is all that the Eviction API looks at. */
import { goSelector } from "../api/matching/selectors.ts";
import { keyOf, splitKey } from "../api/metadata.ts";
import type { Pod, PodDisruptionBudget } from "../api/types.ts";
import { updateStatus } from "../apiserver/calls.ts";
import { allowanceOf } from "../apiserver/budget_rules.ts";
import { budgetsOf, withAllowedCondition } from "../apiserver/budgets.ts";
import { type EventType, recordEvent } from "../world/events.ts";
import { type Controller, enqueue, type World } from "../world/world.ts";
import { countOf } from "./budget_counts.ts";

const NAME = "disruption";

function wakeBudgetsOf(world: World, pod: Pod | undefined): void {
  if (pod) { for (const budget of budgetsOf(world, pod)) enqueue(world, NAME, keyOf(budget)); }
}

/** A key names a budget. Like the real controller, this one learns of a new scale only through the pods. */
export const disruptionController: Controller = {
  name: NAME,
  watches: {
    Pod(world, { before, after }) {
      wakeBudgetsOf(world, after);
      if (before?.metadata.labels !== after?.metadata.labels) wakeBudgetsOf(world, before);
    },
    PodDisruptionBudget: (world, { after }) => after && enqueue(world, NAME, keyOf(after)),
  },
  reconcile(world, key) {
    const budget = world.store.get("PodDisruptionBudget", ...splitKey(key));
    if (budget) recount(world, budget);
  },
};

function recount(world: World, budget: PodDisruptionBudget): void {
  const { metadata, status } = budget;
  const count = countOf(world, budget);
  const { pods, unmanaged, error } = count;
  const counts = error ? { ...status, disruptionsAllowed: 0 } : {
    ...allowanceOf(budget, count),
    observedGeneration: metadata.generation,
    conditions: status?.conditions,
  };
  if (updateStatus(world, budget, withAllowedCondition(counts, world.now, error)) === budget) return;

  const tell = (type: EventType, reason: string, message: string): void =>
    recordEvent(world, budget, "controllermanager", type, reason, message);
  if (pods === 0) tell("Normal", "NoPods", "No matching pods found");
  else if (error) {
    const message = `Failed to calculate the number of expected pods: ${error}`;
    tell("Warning", "CalculateExpectedPodCountFailed", message);
  } else if (unmanaged > 0) tell("Warning", "UnmanagedPods", unmanagedMessage(budget));
}

function unmanagedMessage({ spec }: PodDisruptionBudget): string {
  const selector = goSelector(spec?.selector ?? {});
  return `Pods selected by this PodDisruptionBudget (selector: ${selector}) were found to be unmanaged. ` +
    "As a result, the status of the PDB cannot be calculated correctly, which may result in undefined behavior. " +
    'To account for these pods please set ".spec.minAvailable" field of the PDB to an integer value.';
}
