/**
 * Runs each case against the real API server and against `podlab serve`. Its assertions must hold on both,
 * and the answers that it marks must be equal.
 */
import { assert } from "../../lib/dev_deps.ts";
import { accessIn } from "../../lib/serve/server/kubeconfig.ts";
import type { Connection } from "../../props/conformance/api.ts";
import { startControlPlane } from "../../props/conformance/control_plane.ts";
import { CUSTOM_RESOURCES } from "./protocol/custom_resources.ts";
import { DELETIONS } from "./protocol/deletions.ts";
import { differences, KNOWN_OMISSIONS, shows } from "./protocol/differences.ts";
import { DISCOVERY } from "./protocol/discovery.ts";
import { LISTS } from "./protocol/lists.ts";
import { PATCHES } from "./protocol/patches.ts";
import { PROTOBUF_BODIES } from "./protocol/protobuf.ts";
import { REFUSALS } from "./protocol/refusals.ts";
import { type Cases, openSession, type Session } from "./protocol/session.ts";
import { SUBRESOURCES } from "./protocol/subresources.ts";
import { TABLES } from "./protocol/tables.ts";
import { WATCHES } from "./protocol/watches.ts";
import { startServed } from "./served.ts";

const CASES: Cases = {
  ...DISCOVERY,
  ...TABLES,
  ...REFUSALS,
  ...LISTS,
  ...WATCHES,
  ...PATCHES,
  ...DELETIONS,
  ...SUBRESOURCES,
  ...PROTOBUF_BODIES,
  ...CUSTOM_RESOURCES,
};

/** Runs a case in a new namespace, and gives what it heard. */
async function run(
  test: Cases[string],
  connection: Connection,
  namespace: string,
): Promise<Session["heard"]> {
  const ending = new AbortController();
  const session = openSession({ ...connection, signal: ending.signal }, namespace);
  try {
    await session.expect(201, "POST /api/v1/namespaces", { body: { metadata: { name: namespace } } });
    await test(session);
    return session.heard;
  } finally {
    ending.abort();
  }
}

function heardFrom(server: string, outcome: PromiseSettledResult<Session["heard"]>): Session["heard"] {
  if (outcome.status === "fulfilled") return outcome.value;
  throw new Error(`On ${server}: ${outcome.reason.message}`, { cause: outcome.reason });
}

Deno.test("podlab serve speaks the protocol as the real API server does", async (t) => {
  await using started = new AsyncDisposableStack();
  const plane = started.adopt(
    await startControlPlane({ controllers: false, kubelet: false }),
    ({ stop }) => stop(),
  );
  const served = started.adopt(await startServed({ args: ["--nodes", "1x4cpu/16Gi"] }), ({ stop }) => stop());
  const { url, token, certificate } = accessIn(await Deno.readTextFile(served.kubeconfig))!;
  const client = started.use(Deno.createHttpClient({ caCerts: [certificate] }));
  const podlab = { ...plane.api.connection, server: url, token, client };

  // All at once, since several cases wait for seconds.
  const runs = Object.entries(CASES).map(([name, test], index) => ({
    name,
    outcomes: Promise.allSettled(
      [plane.api.connection, podlab].map((server) => run(test, server, `case-${index}`)),
    ),
  }));
  const seen: string[] = [];
  const isKnown = (line: string): boolean =>
    Object.values(KNOWN_OMISSIONS).some((known) => shows(line, known));
  for (const { name, outcomes } of runs) {
    await t.step(name, async () => {
      const [onReal, onOurs] = await outcomes;
      const [real, ours] = [heardFrom("the real API server", onReal), heardFrom("podlab serve", onOurs)];
      const found = real.flatMap(([what, value], at) => differences(value, ours[at]?.[1], `${what} `));
      seen.push(...found);
      const news = found.filter((line) => !isKnown(line));
      assert(news.length === 0, `The servers differ:\n${news.join("\n")}`);
    });
  }
  for (const [name, known] of Object.entries(KNOWN_OMISSIONS)) {
    await t.step(
      `Podlab leaves out ${name}`,
      () => assert(seen.some((line) => shows(line, known)), "It is gone."),
    );
  }
});
