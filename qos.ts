/**
 * A pod's quality-of-service class, without the rest of Podlab.
 *
 * @example
 * ```ts
 * import { qosClass } from "./qos.ts";
 * import { assertEquals } from "./lib/dev_deps.ts";
 *
 * assertEquals(qosClass({ spec: { containers: [{ name: "app" }] } }), "BestEffort");
 * ```
 *
 * @module
 */
export * from "./lib/public/types.ts";
export * from "./lib/public/qos.ts";
