/**
 * Where the scheduler would put a pod, and why, without the rest of Podlab.
 *
 * @example
 * ```ts
 * import { schedule } from "./scheduler.ts";
 * import { assertEquals } from "./lib/dev_deps.ts";
 *
 * const node = { apiVersion: "v1", kind: "Node", metadata: { name: "a" }, status: { capacity: { pods: 1 } } };
 * assertEquals(schedule({ spec: { containers: [{ name: "app", image: "nginx" }] } }, [node]).node, "a");
 * ```
 *
 * @module
 */
export * from "./lib/public/types.ts";
export * from "./lib/public/scheduler.ts";
export type { Decision, Facts, NodeVerdict, PodName, Rejection } from "./lib/scheduler/decision.ts";
