/** PodDisruptionBudgets that guard nothing, or that stop every drain. */
import { formatSelector, matchesSelector } from "../../api/matching/selectors.ts";
import { controllerOf } from "../../api/metadata.ts";
import { isActive } from "../../api/pods.ts";
import { kindById } from "../../api/schema/kinds.ts";
import type { Pod, PodDisruptionBudget } from "../../api/types.ts";
import { templateOf, WORKLOAD_KINDS } from "../../api/workloads.ts";
import { scaled, sum } from "../../base/numbers.ts";
import { groupBy } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { budgetsOver, podsMatching } from "../../world/lookups.ts";
import { topOwnerOf, wantedReplicas } from "../../world/workloads.ts";
import type { World } from "../../world/world.ts";
import type { Slip } from "./slip.ts";

const WORKLOADS: string[] = [...WORKLOAD_KINDS, "CronJob"];

export function budgetSlips(world: World, budget: PodDisruptionBudget): Slip[] {
  const { metadata: { namespace = "", name }, spec: { selector } = {} } = budget;
  const pods = podsMatching(world, namespace, selector).filter(isActive);
  if (pods.length === 0) return awaitsPods(world, budget) ? [] : [matchesNothing(budget)];

  const slips = neverAllows(budget, expectedPods(world, pods));
  const rivals = new Set(pods.flatMap((pod) => budgetsOver(world, pod)).map(({ metadata }) => metadata.name));
  rivals.delete(name);
  // Of several, the one that was created first is named.
  const rival = rivals.size > 0 &&
    world.store.list("PodDisruptionBudget", namespace).find(({ metadata }) => rivals.has(metadata.name));
  if (rival) {
    slips.push({
      path: "spec.selector",
      message:
        `it shares pods with budget "${rival.metadata.name}", and a pod with two budgets cannot be evicted`,
      hint: "Narrow one selector, or delete one budget.",
    });
  }
  return slips;
}

/** Whether it selects a workload that has no pods just now, or a custom resource whose operator would make them. */
function awaitsPods({ store }: World, { metadata, spec }: PodDisruptionBudget): boolean {
  return store.kinds().some((kind) =>
    (WORKLOADS.includes(kind) || !kindById(kind).builtIn) &&
    store.list(kind, metadata.namespace).some((workload) =>
      matchesSelector(spec?.selector, (templateOf(workload) ?? workload).metadata?.labels)
    )
  );
}

function matchesNothing({ metadata, spec }: PodDisruptionBudget): Slip {
  return {
    path: "spec.selector",
    message: spec?.selector
      ? `no pod in namespace "${metadata.namespace}" matches ${
        formatSelector(spec.selector)
      }, so it guards nothing`
      : "a budget without a selector guards nothing",
    hint: "Use the labels of the workload's pod template, unless an operator makes the pods later.",
  };
}

/** How many pods it covers when all are well, those that could not be created included. */
function expectedPods(world: World, pods: Pod[]): number {
  const byOwner = groupBy(pods, (pod) => controllerOf(pod) && topOwnerOf(world, pod));
  return sum(byOwner, ([owner, own]) => Math.max(own.length, (owner && wantedReplicas(owner)) ?? 0));
}

function neverAllows(
  { spec: { minAvailable, maxUnavailable } = {} }: PodDisruptionBudget,
  pods: number,
): Slip[] {
  const outcome = "never allows an eviction, so a drain hangs";
  if (maxUnavailable !== undefined && scaled(maxUnavailable, pods, Math.ceil) === 0) {
    const message = `${maxUnavailable} of ${plural(pods, "pod")} ${outcome}`;
    return [{ path: "spec.maxUnavailable", message, hint: "Set maxUnavailable: 1." }];
  }
  if (minAvailable === undefined || scaled(minAvailable, pods, Math.ceil) < pods) return [];
  const more = typeof minAvailable === "number" ? `, or run at least ${minAvailable + 1} replicas` : "";
  return [{
    path: "spec.minAvailable",
    message: `${minAvailable} of ${plural(pods, "pod")} ${outcome}`,
    hint: `Use maxUnavailable: 1 in its place${more}.`,
  }];
}
