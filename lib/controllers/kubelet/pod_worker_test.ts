import { create, remove } from "../../apiserver/calls.ts";
import { getObject } from "../../apiserver/reading.ts";
import { createWorld } from "../../cluster/bootstrap.ts";
import { assertEquals } from "../../dev_deps.ts";
import { testPod } from "../../scheduler/test_objects.ts";
import { settle } from "../../world/loop.ts";

Deno.test("work that was due for a pod does not start its namesake before that is admitted", () => {
  const world = createWorld({ nodes: "1x2cpu/4Gi" });
  const first = create(world, testPod("db-0", { cpu: "1" }, { nodeName: "node-1" }));
  settle(world);
  remove(world, first);
  remove(world, first, { gracePeriod: 0 });
  create(world, testPod("db-0", { cpu: "3" }, { nodeName: "node-1" }));
  settle(world);
  const { phase, reason, podIP } = getObject(world, "Pod", "default", "db-0").status!;
  assertEquals([phase, reason, podIP], ["Failed", "OutOfcpu", undefined]);
});
