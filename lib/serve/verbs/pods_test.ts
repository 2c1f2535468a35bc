import type { Pod } from "../../api/types.ts";
import { assertEquals, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { sleep } from "../../world/loop.ts";
import { apiOf, MERGE, named, podNamed, PODS } from "./testing.ts";

Deno.test("an eviction that a budget refuses gets 429, with the budget as its cause", async () => {
  const { world, send } = apiOf();
  const budgets = "/apis/policy/v1/namespaces/default/poddisruptionbudgets";
  await send(`POST ${PODS}`, podNamed("p"));
  await send(`POST ${budgets}`, { ...named("b"), spec: { minAvailable: 1, selector: {} } });
  sleep(world, 10);
  const { code, body } = await send(`POST ${PODS}/p/eviction`, named("p"));
  const message = "The disruption budget b needs 1 healthy pods and has 1 currently";
  assertEquals([code, body.details], [429, { causes: [{ reason: "DisruptionBudget", message }] }]);
  await send(`DELETE ${budgets}/b`);
  const evict = async (deleteOptions: object): Promise<number[]> => [
    (await send(`POST ${PODS}/p/eviction`, { ...named("p"), deleteOptions })).code,
    (await send(`GET ${PODS}/p`)).code,
  ];
  assertEquals(await evict({ gracePeriodSeconds: 0, dryRun: ["All"] }), [201, 200]);
  assertEquals(await evict({ gracePeriodSeconds: 0, preconditions: { uid: "other" } }), [409, 200]);
  assertEquals(await evict({ gracePeriodSeconds: 0 }), [201, 404]);
});

Deno.test("a pod can be bound once, resized, labelled through its status, and measured", async () => {
  const { world, send } = apiOf();
  const sized = (cpu: string) => [{ name: "main", image: "nginx", resources: { requests: { cpu } } }];
  await send(`POST ${PODS}`, podNamed("p", undefined, { schedulerName: "none", containers: sized("1") }));
  assertEquals((await send(`GET ${PODS}/p/log`)).code, 204);
  const binding = { ...named("p"), target: { name: world.store.list("Node")[0].metadata.name } };
  assertEquals((await send(`POST ${PODS}/p/binding`, binding)).body.status, "Success" as unknown);
  assertEquals((await send("POST /api/v1/namespaces/default/bindings", binding)).code, 409);
  const resized = await send(
    `PATCH ${PODS}/p/resize`,
    { spec: { containers: sized("2") } },
    "application/strategic-merge-patch+json",
  );
  assertEquals((resized.body as unknown as Pod).spec.containers[0].resources?.requests, { cpu: "2" });
  const labelled = await send(`PATCH ${PODS}/p/status`, { metadata: { labels: { a: "b" } } }, MERGE);
  assertEquals(labelled.body.metadata.labels, { app: "p", a: "b" });
  sleep(world, 60);
  const metrics = "/apis/metrics.k8s.io/v1beta1/namespaces/default/pods";
  assertMatch((await send(`GET ${metrics}/p`)).text, /"usage":\{"cpu":"\d+n".*"window":"15s"/);
  assertEquals((await send(`GET ${metrics}?labelSelector=a=c`)).body.items, []);
});

Deno.test("a log can be cut, stamped, followed to its end, and read after a restart", async () => {
  const { world, send, open } = apiOf();
  await send(`POST ${PODS}`, podNamed("p", "echo one; sleep 20; echo two; sleep 20; echo three; exit 1"));
  sleep(world, 30);
  const log = async (query: string): Promise<string> => (await send(`GET ${PODS}/p/log?${query}`)).text;
  assertEquals([await log(""), await log("tailLines=1"), await log("limitBytes=2")], [
    "one\ntwo\n",
    "two\n",
    "on",
  ]);
  assertEquals(await log("sinceSeconds=15"), "two\n");
  assertMatch(
    await log("timestamps=true"),
    /^2025-01-01T00:00:0(\d)\.0{9}Z one\n2025-01-01T00:00:2\1\.0{9}Z two\n$/,
  );
  assertStringIncludes(await log("previous=true"), "previous terminated container");
  assertStringIncludes(await log("container=other"), "container other is not valid for pod p");
  const followed = await open(`GET ${PODS}/p/log?follow=true&tailLines=1`);
  sleep(world, 25);
  assertEquals(await followed.text(), "two\nthree\n");
  assertEquals([await log("previous=true"), await log("")], ["one\ntwo\nthree\n", "one\n"]);
});
