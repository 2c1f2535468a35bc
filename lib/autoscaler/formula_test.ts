import { assertEquals } from "../dev_deps.ts";
import { fromSamples, fromTotal, fromValue, type Samples, utilizationGoal } from "./formula.ts";

/** Pods that request 1000 each, against a target of 50%. */
function calculate(values: number[], { missing = 0, unready = 0 } = {}) {
  const samples: Samples = {
    measured: values.map((value) => ({ value, request: 1000 })),
    missing: Array(missing).fill(1000),
    unready: Array(unready).fill(1000),
  };
  const { replicas, heldBy } = fromSamples(samples, utilizationGoal(50), values.length + missing + unready);
  return heldBy ?? replicas;
}

Deno.test("utilization is truncated, and the tolerance includes its edges", () => {
  const of20 = (value: number) => calculate(Array(20).fill(value));
  assertEquals([449, 450, 559, 560].map(of20), [18, "tolerance", "tolerance", 23]);
});

Deno.test("pods without a sample argue against the step", () => {
  assertEquals(calculate([1000, 1000], { unready: 2 }), "tolerance");
  assertEquals(calculate([1000, 1000], { missing: 4 }), "doubt");
  assertEquals(calculate([2000, 2000], { unready: 2 }), 8);
  assertEquals(calculate([0, 0, 0], { missing: 1 }), 2);
  assertEquals(calculate([0, 0, 0], { unready: 1 }), 0);
});

Deno.test("a value scales the Ready pods, and a total is divided by its target", () => {
  assertEquals(fromValue(300, 100, 2, 5).replicas, 6);
  assertEquals([210, 301].map((total) => fromTotal(total, 100, 2).replicas), [2, 4]);
});
