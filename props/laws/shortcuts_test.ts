/** What a check drops or remembers to save time leaves its answers as they were. */
import { whyPod } from "../../lib/advice/why/pod.ts";
import type { Pod } from "../../lib/api/types.ts";
import { byLabels, conditionOf } from "../../lib/api/metadata.ts";
import { bindPod } from "../../lib/apiserver/binding.ts";
import { create } from "../../lib/apiserver/calls.ts";
import { remembering, stableJson } from "../../lib/base/records.ts";
import { timestamp } from "../../lib/base/time.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { forgetLongPast } from "../../lib/cluster/forgetting.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { troubleLines } from "../../lib/view/why/why.ts";
import { settle } from "../../lib/world/loop.ts";
import { forkWorld, type World } from "../../lib/world/world.ts";
import { law } from "../law.ts";

const lesson = "01-how-a-pod-reaches-a-node";
const EMPTY = createWorld({ nodes: "2x2cpu/4Gi" });
const NODE = EMPTY.store.list("Node")[0].metadata.name;

law({
  says: "Forgetting a cluster's history changes nothing that a report says of a pod.",
  when: "The pod may name its node, and may come before or after the history is dropped.",
  lesson,
  runs: 20,
  given: fc.array(fc.record({ isPinned: fc.boolean(), forgets: fc.boolean() }), {
    minLength: 4,
    maxLength: 7,
  }),
  holds(arrivals) {
    const [forgetful, whole] = [forkWorld(EMPTY), forkWorld(EMPTY)];
    const containers = [{ name: "app", image: "app", resources: { requests: { cpu: "900m" } } }];
    for (const [index, { isPinned, forgets }] of arrivals.entries()) {
      const spec = { containers, nodeName: isPinned ? NODE : undefined };
      for (const world of [forgetful, whole]) {
        create(world, { apiVersion: "v1", kind: "Pod", metadata: { name: `pod-${index}` }, spec });
        settle(world);
      }
      if (forgets) forgetLongPast(forgetful, 0);
    }
    const told = (world: World): unknown =>
      world.store.list("Pod").map((pod) => troubleLines(whyPod(world, pod)));
    assertEquals(told(forkWorld(forgetful)), told(whole));
  },
});

law({
  says: "A text that has been read before is read as it was the first time.",
  when: "Texts may differ only in case, as 1m and 1M do.",
  lesson,
  runs: 30,
  given: fc.array(fc.oneof(fc.constantFrom("1m", "1M", ""), fc.string({ unit: "binary" })), {
    minLength: 10,
  }),
  holds(texts) {
    const quote = remembering(stableJson);
    assertEquals(texts.map(quote), texts.map((text) => JSON.stringify(text)));
  },
});

law({
  says: "Pods that share their labels and status are each judged by their own, and bound at their own time.",
  when: "Like and unlike pods come in any order, and time may pass between them.",
  lesson,
  runs: 30,
  given: fc.array(fc.record({ team: fc.nat(1), wait: fc.nat(1) }), { minLength: 8 }),
  holds(turns) {
    const world = forkWorld(EMPTY);
    const teams = ["red", "blue"].map((team): Pod => ({
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name: team, labels: { team } },
      spec: { containers: [] },
      status: { message: team },
    }));
    const isRed = byLabels((labels) => labels?.team === "red");
    for (const { team, wait } of turns) {
      world.now += wait;
      const bound = bindPod(world, teams[team], { target: { name: NODE } }, true);
      assertEquals(isRed(bound), team === 0);
      assertEquals(bound.status?.message, bound.metadata.name);
      assertEquals(conditionOf(bound, "PodScheduled")?.lastTransitionTime, timestamp(world.now));
    }
  },
});
