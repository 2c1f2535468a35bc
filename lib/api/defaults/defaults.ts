/** Fills in what the API server fills in before it validates an object. */
import { entry, type Fields, remembering, setOwn, shallowCopy } from "../../base/records.ts";
import { formatQuantity, parseQuantity, roundUpToMilli } from "../quantity.ts";
import { structIn, structOf, type StructType, typeOfKind } from "../schema/schema.ts";
import type { KubeObject, PodSpec, ResourceList } from "../types.ts";
import { CLUSTER_DEFAULTS } from "./cluster.ts";
import { fill } from "./defaulter.ts";
import { DEVICE_DEFAULTS } from "./devices.ts";
import { POD_DEFAULTS, setPodOnlyDefaults } from "./pod.ts";
import { WORKLOAD_DEFAULTS } from "./workloads.ts";

const DEFAULTERS = new Map(
  Object.entries({ ...POD_DEFAULTS, ...WORKLOAD_DEFAULTS, ...CLUSTER_DEFAULTS, ...DEVICE_DEFAULTS }),
);

const rounded = remembering((text) => formatQuantity(roundUpToMilli(parseQuantity(text))));

function roundResources(list: ResourceList): void {
  for (const resource in list) setOwn(list, resource, rounded(String(list[resource])));
}

/** A struct comes before its parts, so that what it adds gets defaults too. */
function defaultStruct(value: Fields, struct: StructType): void {
  const defaulter = DEFAULTERS.get(struct.id);
  if (typeof defaulter === "function") defaulter(value as never);
  else if (defaulter) fill(value, defaulter);
  for (const field of struct.defaulted) value[field.name] ??= field.default;
  for (const name in value) {
    const part = value[name];
    const field = typeof part === "object" && part !== null ? struct.fields.get(name) : undefined;
    if (!field) continue;
    // A RuntimeClass's overhead is the one resource list that is stored as it is written.
    if (field.goName === "v1.ResourceList" && name !== "podFixed") roundResources(part as ResourceList);
    const inner = field.shape === "map" ? undefined : structIn(field);
    if (!inner) continue;
    if (Array.isArray(part)) part.forEach((item) => defaultStruct(item, inner));
    else defaultStruct(part as Fields, inner);
  }
}

/** Changes a freshly decoded object in place. Doing it twice changes nothing more. */
export function setDefaults(object: KubeObject): void {
  const struct = structOf(typeOfKind(object.apiVersion, object.kind));
  if (struct) defaultStruct(object as unknown as Fields, struct);
}

const podSpecs = new WeakMap<PodSpec, PodSpec>();

/**
 * A stored template's spec, with the defaults that only Pods get. It shares what it does not change.
 * Every pod of the template gets the same one, and with it all that has been worked out about its containers.
 */
export function podSpecFromTemplate(template: PodSpec): PodSpec {
  return entry(podSpecs, template, () => {
    const spec = shallowCopy(template);
    spec.containers = template.containers.map(shallowCopy);
    if (spec.initContainers) spec.initContainers = spec.initContainers.map(shallowCopy);
    setPodOnlyDefaults(spec);
    return spec;
  });
}
