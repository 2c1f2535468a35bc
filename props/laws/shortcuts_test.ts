/** What a check drops or remembers to save time leaves its answers as they were. */
import { whyPod } from "../../lib/advice/why/pod.ts";
import { create } from "../../lib/apiserver/calls.ts";
import { remembering, stableJson } from "../../lib/base/records.ts";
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
