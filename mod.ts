/**
 * A model of how Kubernetes 1.34 schedules, admits, evicts and autoscales pods. It needs no permissions.
 *
 * @example
 * ```ts
 * import { Cluster } from "./mod.ts";
 * import { assertEquals } from "./lib/dev_deps.ts";
 *
 * const cluster = new Cluster({ nodes: "1x2cpu/4Gi" });
 * cluster.run("kubectl run web --image=nginx");
 * assertEquals(cluster.get("Pod", "web")?.spec.nodeName, "node-1");
 * ```
 *
 * @module
 */
export * from "./eviction.ts";
export * from "./hpa.ts";
export * from "./qos.ts";
export * from "./quota.ts";
export * from "./scheduler.ts";
export * from "./lib/public/check.ts";
export * from "./lib/public/cluster.ts";
export type { NodePool } from "./lib/public/nodes.ts";
export { parseManifests } from "./lib/public/manifests.ts";
