import { qosClassOf } from "../api/qos.ts";
import type { QosClass } from "../api/types.ts";
import { acceptAs } from "./input.ts";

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
export function qosClass(pod: object): QosClass {
  const { spec } = acceptAs("Pod", pod);
  return qosClassOf({ ...spec, containers: spec.containers ?? [] });
}
