/**
 * What one sync of a HorizontalPodAutoscaler decides, without the rest of Podlab.
 *
 * @example
 * ```ts
 * import { recommendReplicas } from "./hpa.ts";
 * import { assertEquals } from "./lib/dev_deps.ts";
 *
 * const spec = { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, maxReplicas: 3 };
 * assertEquals(recommendReplicas({ spec }, { pods: [], replicas: 5 }).replicas, 3);
 * ```
 *
 * @module
 */
export * from "./lib/public/types.ts";
export * from "./lib/public/hpa.ts";
