/**
 * What a kubelet does when its node runs short, without the rest of Podlab.
 *
 * @example
 * ```ts
 * import { oomScoreAdj } from "./eviction.ts";
 * import { assertEquals } from "./lib/dev_deps.ts";
 *
 * assertEquals(oomScoreAdj({ spec: { containers: [{ name: "app" }] } }, "4Gi"), { app: 1000 });
 * ```
 *
 * @module
 */
export * from "./lib/public/types.ts";
export * from "./lib/public/eviction.ts";
export type { EvictionCandidate } from "./lib/kubelet/eviction.ts";
