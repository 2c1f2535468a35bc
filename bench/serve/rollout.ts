/** Many watchers follow one rollout, each over its own connection. Throws if any of them loses an event. */
import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
import { startServed } from "../../e2e/clients/served.ts";
import type { KubeObject } from "../../lib/api/types.ts";
import { create, update } from "../../lib/apiserver/calls.ts";
import { MEBIBYTE } from "../../lib/base/numbers.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { assert, assertEquals } from "../../lib/dev_deps.ts";
import { settle } from "../../lib/world/loop.ts";
import { bodyOf, pathOf, type WatchEvent } from "../../props/conformance/api.ts";
import { times } from "../clusters.ts";
import { lineTo } from "./line.ts";
import { residentMiB } from "./start_up.ts";

export interface Rollout {
  /** For each watcher. */
  events: number;
  receivedMiB: number;
  seconds: number;
  residentMiB: number;
}

interface Received {
  events: number;
  bytes: number;
  checksum: number;
}

interface PodList {
  metadata: { resourceVersion: string };
  items: KubeObject[];
}

const PODS = pathOf("Pod", "default");
const LONGEST_SECONDS = 1800;
const BUFFER_BYTES = 64 * 1024;
const NEWLINE = 10;

function deployment(replicas: number, image: string): object {
  const labels = { app: "web" };
  const template = { metadata: { labels }, spec: { containers: [{ name: "web", image }] } };
  const spec = { replicas, selector: { matchLabels: labels }, template };
  return { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web" }, spec };
}

/** How often the rollout writes a pod, counted at the store of a cluster that is not served. */
function podWrites(nodes: string, pods: number): number {
  const world = createWorld({ nodes });
  create(world, deployment(pods, "web:1"));
  settle(world);
  let writes = 0;
  world.watchers.add(({ kind }) => writes += Number(kind === "Pod"));
  update(world, deployment(pods, "web:2"));
  settle(world);
  return writes;
}

async function receive(
  body: ReadableStream<Uint8Array>,
  expected: number,
  keep?: Uint8Array[],
): Promise<Received> {
  const received = { events: 0, bytes: 0, checksum: 0 };
  // One buffer is used again and again, or the client would be slower than the server.
  const reader = body.getReader({ mode: "byob" });
  for (let buffer = new ArrayBuffer(BUFFER_BYTES); received.events < expected;) {
    const { done, value: chunk } = await reader.read(new Uint8Array(buffer));
    if (done) break;
    for (let at = -1; (at = chunk.indexOf(NEWLINE, at + 1)) >= 0;) received.events++;
    received.bytes += chunk.length;
    received.checksum = crc32(chunk, received.checksum);
    keep?.push(chunk.slice());
    buffer = chunk.buffer;
  }
  await reader.cancel();
  return received;
}

const versionsOf = ({ items }: PodList): Map<string, string | undefined> =>
  new Map(items.map(({ metadata }) => [metadata.name, metadata.resourceVersion]));

/** The events must be in order, and must turn the first list into the last. */
function replay(first: PodList, chunks: Uint8Array[], last: PodList): void {
  const known = versionsOf(first);
  let version = Number(first.metadata.resourceVersion);
  for (const line of Buffer.concat(chunks).toString().trim().split("\n")) {
    const { type, object: { metadata: { name, resourceVersion } } }: WatchEvent = JSON.parse(line);
    assert(Number(resourceVersion) > version, `Out of order: ${line}`);
    assert(known.has(name) === (type !== "ADDED"), `An event is missing before: ${line}`);
    version = Number(resourceVersion);
    if (type === "DELETED") known.delete(name);
    else known.set(name, resourceVersion);
  }
  assertEquals(known, versionsOf(last));
}

export async function watchedRollout(watchers: number, pods: number): Promise<Rollout> {
  const nodes = `${Math.ceil(pods / 50)}x16cpu/64Gi`;
  const events = podWrites(nodes, pods);
  const served = await startServed({ args: ["--nodes", nodes] });
  try {
    const { api, open } = lineTo(served.kubeconfig);
    bodyOf(await api.create(deployment(pods, "web:1")));
    const first = bodyOf<PodList>(await api.request("GET", PODS));
    const query =
      `watch=1&resourceVersion=${first.metadata.resourceVersion}&timeoutSeconds=${LONGEST_SECONDS}`;
    const bodies = await Promise.all(times(watchers, () => open(`${PODS}?${query}`)));

    const [start, chunks] = [performance.now(), [] as Uint8Array[]];
    const [all] = await Promise.all([
      Promise.all(bodies.map((body, index) => receive(body, events, index === 0 ? chunks : undefined))),
      api.request("PUT", pathOf("Deployment", "default", "web"), deployment(pods, "web:2")).then(bodyOf),
    ]);
    const [seconds, resident] = [(performance.now() - start) / 1000, await residentMiB()];

    for (const [index, each] of all.entries()) assertEquals(each, { ...all[0], events }, `Watcher ${index}`);
    const [last, old] = [bodyOf<PodList>(await api.request("GET", PODS)), versionsOf(first)];
    assertEquals([old.size, last.items.filter(({ metadata }) => !old.has(metadata.name)).length], [
      pods,
      pods,
    ]);
    replay(first, chunks, last);
    return { events, receivedMiB: all[0].bytes / MEBIBYTE, seconds, residentMiB: resident };
  } finally {
    await served.stop();
  }
}
