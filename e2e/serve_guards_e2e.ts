/** Who gets into a served cluster, and how its clock and its connections behave. */
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "../lib/dev_deps.ts";
import { makeIdentity } from "../lib/serve/server/certificate.ts";
import { isServing, sendCommand } from "../lib/serve/server/client.ts";
import { listen } from "../lib/serve/server/listener.ts";
import { COMMAND_PATH, PICTURE_PATH } from "../lib/serve/server/wire.ts";
import { Cluster } from "../mod.ts";
import { serve, type Server } from "../serve.ts";
import { ROOT } from "./process.ts";

/** Unlike fetch, it can set `Host`. */
async function ask(server: Server, url: string, headers: Record<string, string>, body?: string) {
  const options = {
    method: body ? "POST" : "GET",
    headers,
    agent: false,
    ca: server.certificate,
    servername: "localhost",
  };
  const sent = (url.startsWith("https") ? https : http).request(url, options).end(body);
  const [response]: http.IncomingMessage[] = await once(sent, "response");
  return { code: response.statusCode, body: await text(response) };
}

const bearer = (secret: string) => ({ Authorization: `Bearer ${secret}` });

Deno.test("only the right credential, Host and Origin get in", async () => {
  await using server = await serve(new Cluster());
  const { origin: plain, hash, port } = new URL(server.mapUrl);
  const [nodes, token, key] = [`${server.url}/api/v1/nodes`, bearer(server.token), bearer(hash.slice(1))];
  const cases: [number, string, Record<string, string>, string?][] = [
    [200, nodes, token],
    [200, nodes, { ...token, Host: `localhost:${port}` }],
    [401, nodes, {}],
    [401, nodes, bearer("0".repeat(server.token.length))],
    [401, nodes, key],
    [401, `${server.url}/healthz`, {}],
    [401, server.url + COMMAND_PATH, key, "{}"],
    [403, nodes, { ...token, Host: `example.com:${port}` }],
    [403, nodes, { ...token, Origin: "https://example.com" }],
    [403, nodes, { ...token, Origin: "null" }],
    [400, `${plain}/api/v1/nodes`, token],
    [400, plain + COMMAND_PATH, key, "{}"],
    [200, plain + PICTURE_PATH, key],
    [401, plain + PICTURE_PATH, {}],
    [403, plain + PICTURE_PATH, { ...key, Host: "example.com" }],
    [400, server.url + COMMAND_PATH, token, "{"],
    [413, server.url + COMMAND_PATH, token, "x".repeat(4 << 20)],
    [413, nodes, token, "x".repeat(4 << 20)],
    [200, nodes, token],
  ];
  for (const [code, url, headers, body] of cases) {
    const answer = await ask(
      server,
      url,
      { ...headers, ...body && { "Content-Length": `${body.length}` } },
      body,
    );
    assertEquals(
      answer.code,
      code,
      `${url} ${Object.keys(headers)}: ${answer.code} ${answer.body.slice(0, 200)}`,
    );
  }
  assertFalse((await ask(server, plain, {})).body.includes("kube-node1"));
});

Deno.test("a command reads none of the server's files, and its words are not parsed", async () => {
  await using server = await serve(new Cluster());
  const run = async (name: string, ...words: string[]): Promise<string> =>
    (await sendCommand(server, { name, words, namespace: "kube-system", files: {} })).output[0].text;
  assertStringIncludes(
    await run("load", "daemonset/kube-proxy", `--profile=${ROOT}deno.json`),
    "was not sent",
  );
  assertStringIncludes(await run("why", "pod/$(echo a); *"), '"$(echo a); *" not found');
  assertStringIncludes(await run("check", ROOT).catch(String), "no command that this Podlab knows");
});

Deno.test("a server that took over a kubeconfig's port is not taken for its own", async () => {
  await using server = await serve(new Cluster());
  const stale = { ...server, certificate: (await makeIdentity()).cert };
  assertEquals([await isServing(server), await isServing(stale)], [true, false]);
  const command = { name: "map", words: [], namespace: "default", files: {} };
  assertStringIncludes(await sendCommand(stale, command).then(String, String), "is not running");
});

Deno.test("the clock fires timers with no request, and speed 0 stops it", async () => {
  const [fast, still] = [new Cluster(), new Cluster()];
  await using _fast = await serve(fast, { speed: 1000 });
  await using stopped = await serve(still, { speed: 0 });
  fast.run("kubectl run nap --image=busybox --restart=Never -- sleep 60");
  await new Promise<void>((done) =>
    fast.watch(() => fast.get("Pod", "nap")?.status?.phase === "Succeeded" && done())
  );
  assert(fast.elapsed >= 60);
  still.sleep(5);
  await ask(stopped, `${stopped.url}/api/v1/nodes`, bearer(stopped.token));
  assertEquals(still.elapsed, 5);
});

Deno.test("the listener stops reading for a client that does, and tells of its leaving", async () => {
  const left = Promise.withResolvers<void>();
  let chunks = 0;
  const endless = new ReadableStream({
    pull: (controller) => (chunks++, controller.enqueue(new Uint8Array(1 << 20))),
    cancel: () => left.resolve(),
  });
  const listener = await listen(0, await makeIdentity(), () => new Response(endless));
  const [response] = await once(http.get(`http://127.0.0.1:${listener.port}`, { agent: false }), "response");
  for (let before = -1; before !== chunks && chunks < 100; await delay(100)) before = chunks;
  assert(chunks < 100);
  response.destroy();
  await left.promise;
  await listener.close();
});
