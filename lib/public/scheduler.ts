import { defaultTolerations } from "../admission/default_tolerations.ts";
import { limitRanger } from "../admission/limit_range.ts";
import { DEFAULT_ADMISSION, inTurn } from "../admission/plugin.ts";
import { priority } from "../admission/priority.ts";
import { runtimeClass } from "../admission/runtime_class.ts";
import { withLabelKeysResolved } from "../api/defaults/label_keys.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { Objects, Pod } from "../api/types.ts";
import { validateWith } from "../api/validation/object.ts";
import { checkNewPod } from "../api/validation/pod.ts";
import { BUILT_IN_OBJECTS } from "../cluster/system_objects.ts";
import type { Decision } from "../scheduler/decision.ts";
import { schedulePod } from "../scheduler/schedule.ts";
import { Store } from "../world/store.ts";
import { expect, KUBE_OBJECT } from "./arguments.ts";
import { accept, acceptAs, requireValid } from "./input.ts";
import type { Manifest } from "./types.ts";

/** Only the plugins that change where a pod may go, so that this export never loads those that judge policies. */
const ADMISSION = inTurn([limitRanger, priority, defaultTolerations(DEFAULT_ADMISSION), runtimeClass]);

/**
 * Where the default scheduler would put `pod`, and why. `objects` are the nodes, the pods already bound to
 * them, and whatever else the pod depends on, such as claims or a PriorityClass. The seed breaks ties.
 * For another scheduler profile, use a `Cluster` with `schedulerConfig`.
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
export function schedule(
  pod: Manifest<Pod>,
  objects: readonly Manifest[],
  options: { seed?: number } = {},
): Decision {
  expect({ pod, objects, options }, {
    pod: "an object",
    objects: [KUBE_OBJECT],
    options: { "seed?": "a number" },
  });
  const cluster = acceptAll([...BUILT_IN_OBJECTS, ...objects]);
  const given = acceptAs("Pod", pod, "pod");
  // A pod that comes from a cluster has been through admission, which is what gave it a priority.
  const admitted = given.spec.priority === undefined ? ADMISSION.mutate(given, cluster) as Pod : given;
  requireValid(admitted, (valid) => validateWith(checkNewPod, valid));
  const spec = withLabelKeysResolved(admitted.spec, admitted.metadata.labels);
  return schedulePod({ ...admitted, spec }, cluster, { seed: options.seed });
}

/** Of two objects with one name, the later stands. */
function acceptAll(values: readonly object[]): Objects {
  const store = new Store();
  for (const object of values.map(accept)) {
    const { id } = kindOf(object);
    object.metadata.uid ||= `${id}/${object.metadata.namespace}/${object.metadata.name}`;
    store.write(id, store.get(id, object.metadata.namespace, object.metadata.name), object, 0);
  }
  return store;
}
