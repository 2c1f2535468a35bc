/** What the export `./serve` offers. */
import { expect, wrongArgument } from "../public/arguments.ts";
import type { Cluster } from "../public/cluster.ts";
import { worldOf } from "../public/worlds.ts";
import { handlerOf } from "./handler.ts";
import { MAX_SPEED } from "./server/clock.ts";
import { kubeconfigText, MAX_PORT } from "./server/kubeconfig.ts";

/** How to serve a cluster. */
export interface ServeOptions {
  /** The port on 127.0.0.1. The default is 0, which picks a free one. */
  port?: number;
  /** The cluster's seconds in each real one. The default is 1. At 0, only `cluster.sleep` moves the clock. */
  speed?: number;
}

/** A running server. `await using` closes it. */
export interface Server {
  /** As in `https://127.0.0.1:40000`. */
  readonly url: string;
  /** The text of a kubeconfig, which holds all that a client needs. No file is written. */
  readonly kubeconfig: string;
  /** The bearer token, for a client that reads no kubeconfig. */
  readonly token: string;
  /** The server's certificate as PEM, which such a client must trust. */
  readonly certificate: string;
  /** The address of the live map, with its key. */
  readonly mapUrl: string;
  /** Ends every connection and stops the clock. The cluster can still be used. */
  close(): Promise<void>;
  /** The same as `close`. */
  [Symbol.asyncDispose](): Promise<void>;
}

const served = new WeakSet<Cluster>();

/**
 * Serves the cluster over TLS on loopback, and lets its clock follow real time from where it stands.
 * The cluster's own methods still work, and clients see what they do. It needs `--allow-net=127.0.0.1`.
 *
 * @example
 * ```ts
 * import { Cluster } from "../../mod.ts";
 * import { assertEquals } from "../dev_deps.ts";
 *
 * await using server = await serve(new Cluster());
 * using client = Deno.createHttpClient({ caCerts: [server.certificate] });
 * const headers = { Authorization: `Bearer ${server.token}` };
 * const response = await fetch(`${server.url}/api/v1/namespaces/default`, { client, headers });
 * assertEquals((await response.json()).status.phase, "Active");
 * ```
 */
export async function serve(cluster: Cluster, options: ServeOptions = {}): Promise<Server> {
  const world = worldOf(cluster);
  expect({ options }, { options: { "port?": "a whole number", "speed?": "a number" } });
  const { port = 0, speed = 1 } = options;
  for (const [name, value, most] of [["port", port, MAX_PORT], ["speed", speed, MAX_SPEED]] as const) {
    if (value < 0 || value > most) throw wrongArgument(`options.${name}`, `it must be from 0 to ${most}`);
  }
  // Two clocks would each take the other's ticks for a sleep.
  if (served.has(cluster)) throw wrongArgument("cluster", "it is served already; serve a fork of it");
  served.add(cluster);
  try {
    const { startServer } = await import("./server/server.ts");
    const running = await startServer(world, { port, speed, isShared: true });
    let closing: Promise<void> | undefined;
    const close = (): Promise<void> => closing ??= (served.delete(cluster), running.close());
    return { ...running, kubeconfig: kubeconfigText(running), close, [Symbol.asyncDispose]: close };
  } catch (error) {
    served.delete(cluster);
    throw error;
  }
}

/**
 * The Kubernetes API of the cluster as a plain function, which needs no permission. It asks for no credential,
 * so do not put it on a port as it is. The clock moves only with `cluster.sleep`.
 *
 * @example
 * ```ts
 * import { Cluster } from "../../mod.ts";
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const cluster = new Cluster();
 * const api = handler(cluster);
 * const response = await api("https://cluster/api/v1/namespaces", {
 *   method: "POST",
 *   headers: { "Content-Type": "application/json" },
 *   body: JSON.stringify({ apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } }),
 * });
 * assertEquals(response.status, 201);
 * assertEquals(cluster.get("Namespace", "shop")?.metadata.name, "shop");
 * ```
 */
export function handler(
  cluster: Cluster,
): (input: Request | URL | string, init?: RequestInit) => Promise<Response> {
  const answer = handlerOf(worldOf(cluster));
  return async (input, init) => await answer(new Request(input, init));
}
