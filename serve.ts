/**
 * A `Cluster` behind the Kubernetes API, for real clients: on a port with `serve`, or with none by `handler`.
 *
 * @example
 * ```ts
 * import { Cluster } from "./mod.ts";
 * import { handler } from "./serve.ts";
 * import { assertEquals } from "./lib/dev_deps.ts";
 *
 * const api = handler(new Cluster({ nodes: "3x4cpu/16Gi" }));
 * const nodes = await (await api(new Request("https://cluster/api/v1/nodes"))).json();
 * assertEquals(nodes.items.length, 3);
 * ```
 *
 * @module
 */
export * from "./lib/serve/library.ts";
