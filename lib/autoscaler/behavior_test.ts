import type { HorizontalPodAutoscaler, ScalingRules } from "../api/types.ts";
import { assertEquals } from "../dev_deps.ts";
import { limit, type Past, stabilize } from "./behavior.ts";

const specWith = (rules?: ScalingRules): HorizontalPodAutoscaler["spec"] => ({
  scaleTargetRef: { kind: "Deployment", name: "web" },
  maxReplicas: 50,
  behavior: rules && { scaleUp: rules, scaleDown: rules },
});
const recommended = (replicas: number): Past => ({ recommendations: [{ time: 0, replicas }], steps: [] });
const policies = [{ type: "Pods", value: 3, periodSeconds: 60 }, {
  type: "Percent",
  value: 30,
  periodSeconds: 60,
}];

Deno.test("an earlier spike scales up only when there is no behavior", () => {
  assertEquals(
    [specWith(), specWith({})].map((spec) => stabilize(spec, 4, 1, recommended(20), 299).replicas),
    [20, 4],
  );
  assertEquals(stabilize(specWith(), 4, 1, recommended(20), 300), { replicas: 1 });
});

Deno.test("an up window follows the lowest recommendation, but never below the count", () => {
  const spec = specWith({ stabilizationWindowSeconds: 60 });
  assertEquals([2, 6].map((earlier) => stabilize(spec, 4, 9, recommended(earlier), 30).replicas), [4, 6]);
});

Deno.test("selectPolicy picks among the policies, in both directions", () => {
  const reach = (selectPolicy: string) =>
    [1, 99].map((wanted) =>
      limit(specWith({ selectPolicy, policies }), 25, wanted, recommended(1), 0).replicas
    );
  assertEquals(["Max", "Min", "Disabled"].map(reach), [[17, 33], [22, 28], [25, 25]]);
});

Deno.test("a policy counts from the start of its period", () => {
  const past = { recommendations: [], steps: [{ time: 0, replicas: 2 }] };
  assertEquals([59, 60].map((now) => limit(specWith({ policies }), 4, 99, past, now).replicas), [5, 7]);
});
