import type { KubeObject } from "../../api/types.ts";
import { create, remove, replace, update } from "../../apiserver/calls.ts";
import { asFields } from "../../base/records.ts";
import { createWorld } from "../../cluster/bootstrap.ts";
import { assert, assertEquals, assertMatch } from "../../dev_deps.ts";
import { settle, sleep } from "../../world/loop.ts";
import type { World } from "../../world/world.ts";
import { journalOf } from "./journal.ts";
import { STALL } from "./stream.ts";
import { afterBurst, type ListClient, listClient, type WatchEvent } from "./testing.ts";

const MAPS = "/api/v1/namespaces/default/configmaps";
const OURS = `${MAPS}?labelSelector=ours`;
const LARGE = "x".repeat(900_000);

function start(): ListClient & { world: World; add(name: string, text?: string): KubeObject } {
  const world = createWorld({ nodes: "1x4cpu/16Gi" });
  const add = (name: string, text = ""): KubeObject =>
    create(world, {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name, labels: { ours: "" } },
      data: { text },
    });
  return { world, add, ...listClient(world) };
}

const brief = (events: WatchEvent[] = []): string[] =>
  events.map(({ type, object }) => `${type} ${object.metadata.name ?? object.code ?? ""}`.trim());
const versionOf = ({ metadata }: { metadata: { resourceVersion?: string } }): string =>
  metadata.resourceVersion!;

Deno.test("a page counts what remains only without a selector, and version 0 is not paged", async () => {
  const { add, list } = start();
  for (const name of ["a", "b", "c"]) add(name);
  const { length } = (await list(MAPS)).items;
  const page = await list(`${MAPS}?limit=1`);
  assertEquals([page.kind as string, page.metadata.remainingItemCount], ["ConfigMapList", length - 1]);
  assertEquals(Object.keys((await list(`${OURS}&limit=1`)).metadata), ["resourceVersion", "continue"]);
  assertEquals((await list(`${MAPS}?limit=1&resourceVersion=0`)).items.length, length);
});

Deno.test("bad parameters are refused in the API server's words", async () => {
  const { list } = start();
  const cases: [string, number, RegExp][] = [
    [`${MAPS}?limit=x`, 400, /^strconv.ParseInt: parsing "x": invalid syntax$/],
    [`${MAPS}?continue=zz`, 400, /^invalid continue token: continue key is not valid/],
    [`${MAPS}?resourceVersion=x`, 400, /^invalid resource version: resourceVersion: Invalid value: "x"/],
    [`${MAPS}?resourceVersion=99999`, 504, /^Timeout: Too large resource version: 99999, current: \d+$/],
    [`${MAPS}?resourceVersionMatch=Exact`, 422, /is forbidden unless resourceVersion is provided$/],
    [`${MAPS}?watch=1&sendInitialEvents=true`, 422, /requires setting resourceVersionMatch to NotOlderThan$/],
    [`${MAPS}?watch=1&fieldSelector=a=b`, 400, /^"a" is not a known field selector/],
    [
      "/api/v1/nodes?fieldSelector=metadata.namespace=a",
      400,
      /^field label not supported: metadata.namespace$/,
    ],
    ["/apis/apps/v1/replicasets?fieldSelector=status.replicas=1", 400, /is not a known field selector/],
    ["/api/v1/watch/namespaces/a?fieldSelector=metadata.name=b", 400, /doesn't match requested name$/],
  ];
  for (const [path, code, message] of cases) {
    const status = await list(path);
    assertEquals(status.code, code, path);
    assertMatch(status.message!, message);
  }
});

Deno.test("a watch with no version starts with what is there, and marks the end of it", async () => {
  const { add, watch } = start();
  const [, b] = [add("a"), add("b")];
  for (
    const query of ["", "&resourceVersion=0", "&sendInitialEvents=true&resourceVersionMatch=NotOlderThan"]
  ) {
    const watcher = await watch(`${OURS}&watch=1&allowWatchBookmarks=true${query}`);
    const events = await watcher.drain();
    assertEquals(brief(events), ["ADDED a", "ADDED b", "BOOKMARK"]);
    assertEquals<unknown>(events[2].object, {
      kind: "ConfigMap",
      apiVersion: "v1",
      metadata: { resourceVersion: versionOf(b), annotations: { "k8s.io/initial-events-end": "true" } },
    });
    await watcher.close();
  }
  const one = await watch("/api/v1/watch/namespaces/default/configmaps/b");
  assertEquals(brief(await one.drain()), ["ADDED b"]);
  await one.close();
});

Deno.test("a watch that times out ends with a bookmark past the writes that it did not select", async () => {
  const { add, watch } = start();
  const query = `watch=1&labelSelector=no&allowWatchBookmarks=1&timeoutSeconds=1`;
  const watcher = await watch(`${MAPS}?${query}&resourceVersion=${versionOf(add("a"))}`);
  const last = add("b");
  const [{ type, object }] = (await watcher.read())!;
  assertEquals([type, versionOf(object), await watcher.read()], ["BOOKMARK", versionOf(last), undefined]);
});

Deno.test("Events are watched as they happen, and from a list's version", async () => {
  const { world, list, watch } = start();
  const path = `/api/v1/events?watch=1&resourceVersion=${versionOf(await list("/api/v1/events"))}`;
  const live = await watch(path);
  create(world, {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "p" },
    spec: { containers: [{ name: "c", image: "i" }] },
  });
  settle(world);
  const [events, resumed] = [await live.drain(), await watch(path)];
  assertEquals(events[0].object.reason, "Scheduled");
  assertEquals(await resumed.drain(), events);
  await Promise.all([live.close(), resumed.close()]);
});

Deno.test("each watcher has a write in its own form, and a Table has its columns once", async () => {
  const { add, watch } = start();
  const as = (form: string): RequestInit => ({
    headers: { Accept: `application/json;as=${form};g=meta.k8s.io;v=v1` },
  });
  const watchers = await Promise.all(
    [{}, as("Table"), as("PartialObjectMetadata")].map((init) => watch(`${OURS}&watch=1`, init)),
  );
  for (const name of ["a", "b"]) add(name);
  const all = await Promise.all(watchers.map((watcher) => watcher.drain()));
  assertEquals(all.map((events) => events[1].object.kind), ["ConfigMap", "Table", "PartialObjectMetadata"]);
  assertEquals(all[1].map(({ object }) => Boolean(asFields(object).columnDefinitions)), [true, false]);
  await Promise.all(watchers.map((watcher) => watcher.close()));
});

Deno.test("an old version gets 410 once its writes are forgotten, and a token offers to go on", async () => {
  const { world, add, list, watch } = start();
  for (const name of ["a", "b"]) add(name);
  const { metadata } = await list(`${OURS}&limit=1`);
  for (const name of ["c", "d", "e"]) add(name, LARGE);
  await afterBurst();
  assertEquals((await list(`${OURS}&continue=${metadata.continue}`)).items.length, 1);
  sleep(world, 301);
  add("f");
  await afterBurst();
  const watcher = await watch(`${OURS}&watch=1&resourceVersion=${metadata.resourceVersion}`);
  assertEquals([brief(await watcher.read()), await watcher.read()], [["ERROR 410"], undefined]);
  const exact = await list(`${OURS}&resourceVersionMatch=Exact&resourceVersion=${metadata.resourceVersion}`);
  const refusal = await list(`${OURS}&continue=${metadata.continue}`);
  assertEquals([exact.reason, refusal.reason], ["Expired", "Expired"]);
  const { items } = await list(`${OURS}&continue=${refusal.metadata.continue}`);
  assertEquals(items.map(({ metadata }) => metadata.name), ["b", "c", "d", "e", "f"]);
});

Deno.test("the log waits for a reader, but drops one that has stopped and tells it", async () => {
  const { world, add, watch } = start();
  const { seconds } = STALL;
  STALL.seconds = 1;
  const [reading, stopped] = [await watch(`${OURS}&watch=1`), await watch(`${OURS}&watch=1`)];
  for (let i = 0; i < 6; i++) add(`m${i}`, LARGE);
  sleep(world, 301);
  await afterBurst();
  assertEquals((await reading.drain()).length, 6);
  await new Promise((resolve) => setTimeout(resolve, 1001));
  STALL.seconds = seconds;
  assertEquals([brief(await stopped.read()), await stopped.read()], [["ERROR 410"], undefined]);
  add("last");
  assertEquals(brief(await reading.drain()), ["ADDED last"]);
  await reading.close();
});

Deno.test("a write is serialised once for all watchers, and a disconnect frees each", async () => {
  const { world, add, watch } = start();
  const hangUp = new AbortController();
  const watchers = await Promise.all(
    [1, 2, 3].map(() => watch(`${OURS}&watch=1`, { signal: hangUp.signal })),
  );
  const map = add("a");
  await Promise.all(watchers.map((watcher) => watcher.drain()));
  let serialised = 0;
  const data = { toJSON: () => void serialised++ };
  replace(world, { ...map, metadata: { ...map.metadata }, data });
  // The journal has measured it.
  serialised = 0;
  for (const watcher of watchers) assertEquals(brief(await watcher.drain()), ["MODIFIED a"]);
  assertEquals(serialised, 1);
  hangUp.abort();
  assertEquals(journalOf(world).logOf("ConfigMap").readers.size, 0);
});

Deno.test("a watch of a custom kind selects by its fields, and ends with its definition", async () => {
  const { world, watch } = start();
  const spec = { type: "object", properties: { colour: { type: "string" } } };
  const definition = create(world, {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets" },
      versions: [{
        name: "v1",
        served: true,
        storage: true,
        selectableFields: [{ jsonPath: ".spec.colour" }],
        schema: { openAPIV3Schema: { type: "object", properties: { spec } } },
      }],
    },
  });
  settle(world);
  const listeners = world.watchers.size;
  const watcher = await watch("/apis/example.com/v1/widgets?watch=1&fieldSelector=spec.colour=red");
  for (const colour of ["red", "blue"]) {
    create(world, {
      apiVersion: "example.com/v1",
      kind: "Widget",
      metadata: { name: colour },
      spec: { colour },
    });
  }
  remove(world, definition);
  settle(world);
  assertEquals(brief(await watcher.drain()), ["ADDED red", "DELETED red"]);
  assertEquals([await watcher.read(), world.watchers.size], [undefined, listeners]);
});

Deno.test("a served cluster does not keep every write", async () => {
  const { world, add } = start();
  const map = add("a");
  for (let i = 0; i < 12; i++) update(world, { ...map, metadata: { name: "a" }, data: { text: LARGE + i } });
  await afterBurst();
  assert(world.store.head.previous === undefined);
});
