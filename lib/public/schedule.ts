import { admissionChain } from "../admission/chain.ts";
import { DEFAULT_ADMISSION } from "../admission/plugin.ts";
import { withLabelKeysResolved } from "../api/defaults/label_keys.ts";
import type { Pod } from "../api/types.ts";
import { DEFAULT_SEED } from "../cluster/bootstrap.ts";
import { BUILT_IN_OBJECTS } from "../cluster/system_objects.ts";
import type { Decision } from "../scheduler/decision.ts";
import { schedulePod } from "../scheduler/schedule.ts";
import { acceptAll, acceptAs, requireValid } from "./input.ts";

/**
 * Where the default scheduler would put `pod`, and why. `objects` are the nodes, the pods already bound to
 * them, and whatever else the pod depends on, such as claims or a PriorityClass. The seed breaks ties.
 * Nothing is changed. Throws an `ApiError` for a pod that the API server would refuse.
 *
 * @example
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const node = (name: string, cpu: string) => (
 *   { apiVersion: "v1", kind: "Node", metadata: { name }, status: { capacity: { cpu, memory: "4Gi", pods: "110" } } }
 * );
 * const pod = { spec: { containers: [{ name: "app", image: "nginx", resources: { requests: { cpu: "2" } } }] } };
 *
 * const decision = schedule(pod, [node("large", "4"), node("small", "1")]);
 * assertEquals(decision.node, "large");
 * assertEquals(decision.nodes[1].reasons, ["Insufficient cpu"]);
 * ```
 */
export function schedule(pod: object, objects: readonly object[], options: { seed?: number } = {}): Decision {
  const cluster = acceptAll([...BUILT_IN_OBJECTS, ...objects]);
  const given = acceptAs("Pod", pod);
  // A pod that comes from a cluster has been through admission, which is what gave it a priority.
  const admitted = given.spec.priority === undefined
    ? admissionChain(DEFAULT_ADMISSION).mutate(given, cluster) as Pod
    : given;
  const spec = withLabelKeysResolved(requireValid(admitted).spec, admitted.metadata.labels);
  return schedulePod({ ...admitted, spec }, cluster, { seed: options.seed ?? DEFAULT_SEED });
}
