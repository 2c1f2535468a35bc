import { qosClassOf } from "../api/qos.ts";
import type { Pod, QosClass } from "../api/types.ts";
import { expect } from "./arguments.ts";
import { acceptAs } from "./input.ts";
import type { Manifest } from "./types.ts";

/**
 * The quality-of-service class that Kubernetes gives a pod.
 *
 * @example A limit with no request is the request too
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const resources = { limits: { cpu: 1, memory: "200Mi" } };
 * assertEquals(qosClass({ spec: { containers: [{ name: "app", resources }] } }), "Guaranteed");
 * ```
 */
export function qosClass(pod: Manifest<Pod>): QosClass {
  expect({ pod }, { pod: "an object" });
  return qosClassOf(acceptAs("Pod", pod, "pod").spec);
}
