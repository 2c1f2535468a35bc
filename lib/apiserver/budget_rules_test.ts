import type { Pod, PodDisruptionBudget } from "../api/types.ts";
import { assertEquals } from "../dev_deps.ts";
import { manifest } from "../manifest/test_manifests.ts";
import { allowanceOf, judgeEviction } from "./budget_rules.ts";

const pod = (phase: string, ready: boolean): Pod => ({
  ...manifest("Pod", "p", { containers: [] }),
  status: { phase, conditions: [{ type: "Ready", status: ready ? "True" : "False" }] },
} as Pod);

const budget = (spec: PodDisruptionBudget["spec"], status = {}) =>
  ({ ...manifest("PodDisruptionBudget", "b", spec), status }) as PodDisruptionBudget;

const [READY, UNREADY] = [pod("Running", true), pod("Running", false)];

Deno.test("a budget's allowance rounds up, and counts from the wanted replicas", () => {
  const allowed = (spec: PodDisruptionBudget["spec"], scale: number): number =>
    allowanceOf(budget(spec), { pods: 4, healthy: 3, replicas: scale }).disruptionsAllowed;
  assertEquals(allowed({ minAvailable: 1 }, 0), 2);
  assertEquals(allowed({ minAvailable: "50%" }, 3), 1);
  assertEquals(allowed({ maxUnavailable: "50%" }, 3), 2);
  assertEquals(allowed({ maxUnavailable: 1 }, 4), 0);
  assertEquals(allowed({ maxUnavailable: 1 }, 0), 0);
  assertEquals(allowed({}, 4), 0);
});

Deno.test("a pod that is not Ready is free to go only if its budget is met or always allows it", () => {
  const short = { desiredHealthy: 2, currentHealthy: 1 };
  const met = budget({}, { desiredHealthy: 2, currentHealthy: 2 });
  const lenient = budget({ unhealthyPodEvictionPolicy: "AlwaysAllow" }, short);
  assertEquals(judgeEviction(UNREADY, [budget({}, short)]), "over budget");
  assertEquals([judgeEviction(UNREADY, [met]), judgeEviction(READY, [met])], ["free", "over budget"]);
  assertEquals([judgeEviction(UNREADY, [lenient]), judgeEviction(READY, [lenient])], ["free", "over budget"]);
});

Deno.test("overlapping budgets stop a running pod, but no Pending or finished one", () => {
  const both = [budget({}, { disruptionsAllowed: 1 }), budget({}, { disruptionsAllowed: 1 })];
  const verdicts = ["Running", "Pending", "Succeeded"].map((phase) => judgeEviction(pod(phase, false), both));
  assertEquals(verdicts, ["several budgets", "free", "free"]);
});

Deno.test("a budget with no spec and no status allows nothing", () => {
  const blank = { ...budget(undefined), status: undefined };
  assertEquals(allowanceOf(blank, { pods: 1, healthy: 1, replicas: 1 }).disruptionsAllowed, 0);
  assertEquals(judgeEviction(READY, [blank]), "over budget");
});
