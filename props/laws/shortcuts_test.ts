/** What a check drops or remembers to save time leaves its answers as they were. */
import { whyPod } from "../../lib/advice/why/pod.ts";
import { podRequests, requestedAmounts, toAmounts } from "../../lib/api/resources.ts";
import type { Pod } from "../../lib/api/types.ts";
import { byLabels, conditionOf, joinKey, splitKey } from "../../lib/api/metadata.ts";
import { Field } from "../../lib/api/validation/field.ts";
import { checkTemplate } from "../../lib/api/validation/pod.ts";
import { bindPod } from "../../lib/apiserver/binding.ts";
import { create } from "../../lib/apiserver/calls.ts";
import { equal, remembering, repeatedJson, shallowCopy, stableJson } from "../../lib/base/records.ts";
import { timestamp } from "../../lib/base/time.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { forgetLongPast } from "../../lib/cluster/forgetting.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { troubleLines } from "../../lib/view/why/why.ts";
import { settle } from "../../lib/world/loop.ts";
import { WorkQueue } from "../../lib/world/work_queue.ts";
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

law({
  says: "A work queue holds the keys that a set would, in the same order.",
  when: "Always: also when a key comes back after its turn.",
  lesson,
  runs: 30,
  given: fc.array(
    fc.tuple(fc.constantFrom("add", "add", "delete"), fc.constantFrom(..."abcd"), fc.boolean()),
    {
      minLength: 20,
    },
  ),
  holds(steps) {
    const [queue, set] = [new WorkQueue(), new Set<string>()];
    for (const [action, key, looks] of steps) {
      queue[action](key);
      set[action](key);
      assertEquals(queue.size, set.size);
      if (looks) assertEquals(queue.keys(), [...set]);
    }
  },
});

law({
  says: "A key is split at its first slash, whatever keys were made before it.",
  when: "The names may be invalid.",
  lesson,
  runs: 30,
  given: fc.array(fc.tuple(fc.constantFrom("", "a", "a/b"), fc.constantFrom("c", "b/c")), { minLength: 6 }),
  holds(names) {
    for (const [namespace, name] of names) {
      const key = joinKey(namespace, name);
      assertEquals(splitKey(key), /^(.*?)\/(.*)$/.exec(key)!.slice(1) as [string, string]);
    }
  },
});

law({
  says: "Data is written, compared and copied the same by the quick means as by the plain ones.",
  when: "Always: for any JSON, and whatever was written just before.",
  lesson,
  runs: 60,
  given: fc.array(
    fc.dictionary(fc.constantFrom("a", "b", "10", "__proto__"), fc.jsonValue({ maxDepth: 1 })),
    {
      minLength: 4,
    },
  ),
  holds(records) {
    const write = repeatedJson();
    const read = (text: string): string => stableJson(JSON.parse(text));
    const parsed: object[] = records.map((each) => JSON.parse(JSON.stringify(each)));
    for (const [i, record] of parsed.entries()) {
      const sorted = Object.entries(record).sort(([a], [b]) => a < b ? -1 : 1);
      const text = stableJson(record);
      assertEquals(text, `{${sorted.map(([key, value]) => `"${key}":${stableJson(value)}`)}}`);
      assertEquals([read(write(record)), stableJson(shallowCopy(record))], [text, text]);
      for (const other of [parsed.at(i - 1), JSON.parse(text), {}]) {
        assertEquals([equal(record, other), equal(other, record)], Array(2).fill(stableJson(other) === text));
      }
    }
  },
});

const requests = fc.record({ cpu: fc.constantFrom("1m", "2"), memory: fc.constantFrom("1500m", "1Gi") }, {
  requiredKeys: [],
});
const containers = fc.array(requests.map((requests) => ({ name: "app", resources: { requests } })), {
  minLength: 1,
  maxLength: 2,
});

law({
  says: "Pods that share their containers are each charged for their own init containers and overhead.",
  when: "Always, and in any order.",
  lesson,
  runs: 40,
  given: fc.tuple(
    containers,
    fc.array(fc.record({ initContainers: containers, overhead: requests }, { requiredKeys: [] }), {
      minLength: 4,
    }),
  ),
  holds([containers, variants]) {
    for (const spec of variants.map((variant) => ({ containers, ...variant }))) {
      assertEquals([...requestedAmounts(spec)], [...toAmounts(podRequests(spec))]);
    }
  },
});

law({
  says: "A template that is checked again has the faults that it had the first time.",
  when: "Always. A ReplicaSet shares the template of its Deployment.",
  lesson,
  runs: 10,
  given: fc.record({
    name: fc.constantFrom("app", "App"),
    restartPolicy: fc.constantFrom("Always", "Often"),
  }),
  holds({ name, restartPolicy }) {
    const template = { spec: { containers: [{ name, image: "app" }], restartPolicy } };
    const [first, second] = [new Field(), new Field()];
    for (const field of [first, second]) checkTemplate(template, field);
    assertEquals(second.errors, first.errors);
  },
});
