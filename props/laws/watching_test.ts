/** A client that lists and then watches knows what the server knows, and a server that forgets can still say why. */
import { byKey, keyOf } from "../../lib/api/metadata.ts";
import type { KubeObject } from "../../lib/api/types.ts";
import { create, remove, revise } from "../../lib/apiserver/calls.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { explainPod } from "../../lib/cluster/decisions.ts";
import { condensePast } from "../../lib/cluster/forgetting.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { listClient } from "../../lib/serve/watch/testing.ts";
import { settle, sleep } from "../../lib/world/loop.ts";
import { forkWorld, type World } from "../../lib/world/world.ts";
import { law } from "../law.ts";

const lesson = "01-how-a-pod-reaches-a-node";
const EMPTY = createWorld({ nodes: "2x2cpu/4Gi" });

interface Step {
  name: string;
  namespace: string;
  /** Without one, the pod is deleted. */
  team: string | undefined;
}

const steps = (minLength: number): fc.Arbitrary<Step[]> =>
  fc.array(
    fc.record({
      name: fc.constantFrom("a", "b", "c"),
      namespace: fc.constantFrom("default", "kube-public"),
      team: fc.constantFrom("red", "red", "blue", undefined),
    }),
    { minLength, maxLength: minLength + 6 },
  );

/** Creates, relabels or deletes a pod. Four pods fill the cluster. */
function take(world: World, { name, namespace, team }: Step): void {
  const pod = world.store.get("Pod", namespace, name);
  if (pod && team) revise(world, pod, { metadata: { labels: { team } } });
  else if (pod) remove(world, pod);
  else if (team) {
    const containers = [{ name: "app", image: "app", resources: { requests: { cpu: "900m" } } }];
    const metadata = { name, namespace, labels: { team } };
    create(world, { apiVersion: "v1", kind: "Pod", metadata, spec: { containers } });
  }
  settle(world);
  sleep(world, 1);
}

law({
  says: "A list, and then the events of a watch from its version, give the later list.",
  when: "The version is recent. The selector may be any, and pods may change between the list's pages.",
  lesson,
  runs: 40,
  given: fc.record({
    before: steps(5),
    during: steps(5),
    path: fc.constantFrom("/api/v1/pods", "/api/v1/namespaces/default/pods"),
    labelSelector: fc.constantFrom("", "team=red", "team!=red"),
    fieldSelector: fc.constantFrom("", "", "status.phase=Running", "metadata.name!=a"),
    limit: fc.constantFrom(1, 1, 2, 0),
  }),
  reaches: { "a write between pages": 0.15, "a pod leaves the selector": 0.1 },
  async holds({ before, during, path, labelSelector, fieldSelector, limit }, seen) {
    const world = forkWorld(EMPTY);
    const { list, watch } = listClient(world);
    const url = `${path}?${new URLSearchParams({ labelSelector, fieldSelector })}`;
    for (const step of before) take(world, step);

    const [whole, waiting] = [await list(url), [...during]];
    let page = await list(`${url}&limit=${limit}`);
    const items = [...page.items];
    while (page.metadata.continue) {
      seen("a write between pages");
      for (const step of waiting.splice(0, 3)) take(world, step);
      page = await list(`${url}&limit=${limit}&continue=${page.metadata.continue}`);
      items.push(...page.items);
    }
    assertEquals({ ...page, items }, whole);

    const known = new Map(items.map((item) => [keyOf(item), item]));
    let version = Number(page.metadata.resourceVersion);
    const watcher = await watch(`${url}&watch=1&resourceVersion=${version}`);
    for (const step of waiting) take(world, step);
    const events = await watcher.drain();
    await watcher.close();
    for (const { type, object } of events) {
      const { kind: _kind, apiVersion: _apiVersion, ...item } = object;
      assert(Number(object.metadata.resourceVersion) > version, "versions must grow");
      version = Number(object.metadata.resourceVersion);
      assertEquals(known.has(keyOf(object)), type !== "ADDED");
      if (type === "DELETED") known.delete(keyOf(object));
      else known.set(keyOf(object), item as KubeObject);
      seen("a pod leaves the selector", type === "DELETED" && !object.metadata.deletionTimestamp);
    }
    assertEquals([...known.values()].sort(byKey), (await list(url)).items);
  },
});

law({
  says: "Condensing a cluster's history changes no pod's explanation.",
  when: "The pod still exists.",
  lesson,
  runs: 30,
  given: fc.tuple(steps(6), steps(6)),
  holds(rounds) {
    const [condensed, whole] = [forkWorld(EMPTY), forkWorld(EMPTY)];
    const explained = (world: World): unknown => world.store.list("Pod").map((pod) => explainPod(world, pod));
    for (const round of rounds) {
      for (const world of [condensed, whole]) for (const step of round) take(world, step);
      condensePast(condensed);
      assertEquals(explained(condensed), explained(whole));
    }
  },
});
