/** A LimitRange only fills gaps, and a quota's total never passes its budget. */
import { withDefaults } from "../lib/admission/limit_range.ts";
import type { Pod } from "../lib/api/types.ts";
import { create, getObject, remove } from "../lib/cluster/api_server.ts";
import { createWorld } from "../lib/cluster/bootstrap.ts";
import { attempt } from "../lib/cluster/controllers/retries.ts";
import { settle } from "../lib/cluster/loop.ts";
import { assertEquals, fc } from "../lib/dev_deps.ts";
import { amountIn } from "../lib/api/resources.ts";
import { check } from "./check.ts";

const amounts = fc.dictionary(fc.constantFrom("cpu", "memory"), fc.nat(9).map(String));

function podWith(name: string, resources: object): Pod {
  const containers = [{ name: "app", image: "app", resources }];
  return { apiVersion: "v1", kind: "Pod", metadata: { name }, spec: { containers } };
}

Deno.test("a LimitRange fills every gap that it has a default for, and changes nothing else", () => {
  check(fc.property(amounts, amounts, amounts, amounts, (requests, limits, defaultRequest, defaultLimit) => {
    const spec = { limits: [{ type: "Container", defaultRequest, default: defaultLimit }] };
    const range = { apiVersion: "v1", kind: "LimitRange", metadata: { name: "range" }, spec };
    const { resources } = withDefaults(podWith("web", { requests, limits }), range).spec.containers[0];
    assertEquals({ ...resources?.requests }, { ...defaultRequest, ...requests });
    assertEquals({ ...resources?.limits }, { ...defaultLimit, ...limits });
  }));
});

Deno.test("a quota admits exactly the pods that fit, and takes back what is deleted", () => {
  const steps = fc.array(fc.oneof(fc.nat(600), fc.constant("delete" as const)), { maxLength: 12 });
  check(
    fc.property(fc.nat(1500), steps, (budget, steps) => {
      const world = createWorld({ nodes: "none" });
      const spec = { hard: { cpu: `${budget}m` } };
      create(world, { apiVersion: "v1", kind: "ResourceQuota", metadata: { name: "team" }, spec });
      const admitted: { name: string; cpu: number }[] = [];
      const total = (): number => admitted.reduce((sum, { cpu }) => sum + cpu, 0);
      for (const [index, step] of steps.entries()) {
        const name = `pod${index}`;
        if (step !== "delete") {
          const refusal = attempt(() => create(world, podWith(name, { requests: { cpu: `${step}m` } })));
          assertEquals(refusal === undefined, total() + step <= budget);
          if (!refusal) admitted.push({ name, cpu: step });
        } else if (admitted.length > 0) {
          remove(world, getObject(world, "Pod", "default", admitted.shift()!.name));
        }
        settle(world);
        assertEquals(
          amountIn(getObject(world, "ResourceQuota", "default", "team").status?.used, "cpu"),
          total(),
        );
      }
    }),
    50,
  );
});
