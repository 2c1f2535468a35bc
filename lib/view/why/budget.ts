/** A budget's arithmetic, in words. */
import type { BudgetExplanation, CoveredPod } from "../../advice/why/budget.ts";
import { groupBy } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { listOf, paragraphs, wrap } from "../prose.ts";

export function renderWhyBudget(why: BudgetExplanation): string {
  const allowed = why.disruptionsAllowed === 0
    ? "no disruption"
    : plural(why.disruptionsAllowed, "disruption");
  return paragraphs([
    [`pdb/${why.budget} allows ${allowed} now.`, ...wrap(coverage(why)), ...wrap(budgetArithmetic(why))],
    podLines(why.pods),
    wrap(budgetObstacle(why) ?? "").filter(Boolean),
  ]);
}

function coverage({ selector, pods, namespace }: BudgetExplanation): string {
  if (selector === null) return "It has no selector, so it covers no pod.";
  const which = selector === "" ? "Its empty selector" : `Its selector, ${selector},`;
  return `${which} matches ${plural(pods.length, "pod")} in the namespace ${namespace}.`;
}

/** How many healthy pods the budget needs, and has. */
export function budgetArithmetic(why: BudgetExplanation): string {
  const { error, minAvailable, maxUnavailable, expectedPods, desiredHealthy, currentHealthy } = why;
  if (error) return `It cannot tell how many pods to expect: ${error}.`;
  const amount = maxUnavailable ?? minAvailable;
  if (amount === null) return "It sets neither minAvailable nor maxUnavailable.";
  const rule = `${maxUnavailable === null ? "minAvailable" : "maxUnavailable"} ${amount}` +
    (why.expectsScale ? ` of ${plural(expectedPods, "wanted replica")}` : "") +
    (typeof amount === "string" ? ", rounded up" : "");
  return `With ${rule}, it needs ${plural(desiredHealthy, "healthy pod")} and has ${currentHealthy}.`;
}

/** What keeps the budget at zero, if anything does. */
export function budgetObstacle(why: BudgetExplanation): string | undefined {
  const { pods, unmanaged, expectedPods, desiredHealthy } = why;
  if (why.disruptionsAllowed > 0 || pods.length === 0) return undefined;
  if (why.error) return "Only a whole-number minAvailable works for pods whose controller has no scale.";
  if (unmanaged.length > 0) {
    return `A pod with no controller (${
      listOf(unmanaged)
    }) is no wanted replica: use a whole-number minAvailable.`;
  }
  if (desiredHealthy >= expectedPods || expectedPods === 0) {
    return "It would allow none even with every pod healthy: add a replica, or loosen the budget.";
  }
  const ailing = pods.filter(({ health }) => health !== "healthy").map(({ name, health }) =>
    `${name} is ${health}`
  );
  return `It waits for more healthy pods: ${listOf(ailing) || "some replicas have not been created"}.`;
}

function podLines(pods: CoveredPod[]): string[] {
  return [...groupBy(pods, (pod) => `${pod.health}; ${fateOf(pod)}`)].flatMap(([state, group]) => [
    `  ${plural(group.length, "pod")}: ${state}`,
    ...wrap(listOf(group.map(({ name, node }) => node ? `${name} on ${node}` : name)), "    "),
  ]);
}

function fateOf({ eviction, otherBudgets }: CoveredPod): string {
  switch (eviction) {
    case "free":
      return "an eviction passes, and costs the budget nothing";
    case "charged":
      return "an eviction passes, and uses up one disruption";
    case "over budget":
      return "an eviction is refused";
    case "several budgets":
      return `an eviction always fails, because of the overlap with ${
        listOf(otherBudgets.map((name) => `pdb/${name}`))
      }`;
  }
}
