import type { Condition } from "../../api/types.ts";
import { assertEquals } from "../../dev_deps.ts";
import { podConditions } from "./conditions.ts";
import { pod } from "../test_objects.ts";

Deno.test("a pod with a readiness gate is Ready only once that condition is True", () => {
  const gated = pod("p", {}, { readinessGates: [{ conditionType: "example.com/lb" }] });
  const containerStatuses = [{ name: "app", ready: true, restartCount: 0 }];
  const ready = (...conditions: Condition[]) =>
    podConditions({ ...gated, status: { phase: "Running", containerStatuses, conditions } }, 0)
      .find(({ type }) => type === "Ready")!;
  assertEquals(ready().reason, "ReadinessGatesNotReady");
  assertEquals(ready({ type: "example.com/lb", status: "False" }).reason, "ReadinessGatesNotReady");
  assertEquals(ready({ type: "example.com/lb", status: "True" }).status, "True");
});
