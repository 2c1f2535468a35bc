import { createWorld } from "../cluster/bootstrap.ts";
import { assert, assertEquals, assertStringIncludes } from "../dev_deps.ts";
import { MAX_BODY_BYTES } from "./http/body.ts";
import { warningHeaders } from "./http/warnings.ts";
import { apiOf, deploymentNamed, DEPLOYMENTS, MAPS, MERGE, named, PODS } from "./verbs/testing.ts";

Deno.test("a body without end gets 413, and is not read much past the limit", async () => {
  const chunk = new Uint8Array(65_536);
  let read = 0;
  const endless = new ReadableStream({
    pull: (controller) => (read += chunk.length, controller.enqueue(chunk)),
  });
  assertEquals((await apiOf().send(`POST ${MAPS}`, endless)).code, 413);
  assert(read <= MAX_BODY_BYTES + 3 * chunk.length);
});

Deno.test("malformed requests are refused, and write nothing", async () => {
  const { world, send } = apiOf();
  const { head } = world.store;
  const deep = `{"a":`.repeat(20_000) + "1" + "}".repeat(20_000);
  const codes = [
    await send(`POST ${MAPS}`, deep),
    await send(`POST ${MAPS}`, `a: ${"[".repeat(5000)}`, "application/yaml"),
    await send(`PATCH ${MAPS}/kube-root-ca.crt`, deep, MERGE),
    await send(`POST ${MAPS}`, new Uint8Array([0xff, 0xfe, 0])),
    await send(`GET ${MAPS}/%ff%`),
    await send(`POST ${DEPLOYMENTS}`, deploymentNamed("web", 1_000_000)),
  ].map(({ code }) => code);
  assertEquals(codes, [400, 400, 400, 400, 400, 403]);
  assertEquals(world.store.head.number, head.number);
});

Deno.test("__proto__ is a key like any other", async () => {
  const { send } = apiOf();
  await send(`POST ${MAPS}`, named("a"));
  const { text, warning } = await send(
    `PATCH ${MAPS}/a`,
    '{"data":{"__proto__":"x"},"__proto__":{"y":1}}',
    MERGE,
  );
  assertStringIncludes(text, '"data":{"__proto__":"x"}');
  assertEquals([warning, "y" in {}], ['299 - "unknown field \\"__proto__\\""', false]);
});

Deno.test("a bug in a controller takes the whole write back, and watchers hear of it", async () => {
  const world = createWorld();
  const { send } = apiOf(world);
  await send(`POST ${DEPLOYMENTS}`, deploymentNamed("web", 2));
  const pods = async (): Promise<unknown> =>
    (await send(`GET ${PODS}`)).body.items.map(({ metadata, spec }) => [metadata.uid, spec]);
  const [before, known] = [await pods(), new Set<string>()];
  world.watchers.add(({ kind, before, after }) => {
    if (kind === "Pod" && !before) known.add(after!.metadata.name);
    if (kind === "Pod" && !after) known.delete(before!.metadata.name);
  });
  const remembered = (): unknown => [...world.memory.all()].flatMap((table) => [...table]);
  const memories = remembered();
  world.hooks.progress = () => {
    assertEquals(known.size, 3);
    throw new TypeError("a slip");
  };
  const scale = () => send(`PATCH ${DEPLOYMENTS}/web`, { spec: { replicas: 5 } }, MERGE);
  const { code, body } = await scale();
  assertEquals([code, known.size, await pods()], [500, 0, before]);
  assertStringIncludes(body.message!, "a slip");
  assertEquals(remembered(), memories);
  delete world.hooks.progress;
  assertEquals([(await scale()).code, known.size], [200, 3]);
});

Deno.test("the text of a warning cannot leave its header, or grow without end", () => {
  assertEquals(warningHeaders(['a"\r\nX: \x1b\\é']), [
    '299 - "a\\"\\\\u000d\\\\u000aX: \\\\u001b\\\\\\\\u00e9"',
  ]);
  assertEquals(warningHeaders(Array(100).fill("x".repeat(9000))).length, 16);
});
