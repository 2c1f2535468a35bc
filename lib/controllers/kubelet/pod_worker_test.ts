import type { Pod } from "../../api/types.ts";
import { create, remove } from "../../apiserver/calls.ts";
import { createWorld } from "../../cluster/bootstrap.ts";
import { assertEquals } from "../../dev_deps.ts";
import { testPod } from "../../scheduler/test_objects.ts";
import { settle } from "../../world/loop.ts";

Deno.test("work that was due for a pod leaves its namesake alone until that is admitted", () => {
  const world = createWorld({ nodes: "1x2cpu/4Gi" });
  const first = create(world, testPod("db-0", { cpu: "1" }, { nodeName: "node-1" }));
  settle(world);
  remove(world, first);
  remove(world, first, { gracePeriod: 0 });
  create(world, testPod("db-0", { cpu: "3" }, { nodeName: "node-1" }));
  const { head } = world.store;
  settle(world);
  const written = world.store.since(head, "Pod").map(({ after }) => (after as Pod).status?.reason);
  assertEquals(written, ["OutOfcpu"]);
});
