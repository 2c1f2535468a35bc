/** Gives containers their namespace's default requests and limits, then holds pods and claims to its bounds. */
import { aggregate } from "../api/errors.ts";
import { byKey, isKind, isTerminating } from "../api/metadata.ts";
import { cite, containerPath, type Rule } from "../api/rules.ts";
import type { Container, KubeObject, LimitRange, Objects, Pod } from "../api/types.ts";
import { own } from "../base/records.ts";
import { type LimitViolation, limitViolations } from "./limit_range_bounds.ts";
import { type AdmissionPlugin, Refusal } from "./plugin.ts";

const ANNOTATION = "kubernetes.io/limit-ranger";

export const limitRanger: AdmissionPlugin = {
  mutate(pod, cluster, old) {
    return old || !isKind(pod, "Pod") ? pod : rangesOver(pod, cluster).reduce(withDefaults, pod);
  },

  validate(object, cluster, old) {
    // A pod is judged once. A claim can grow, so it is judged on every update.
    if (old && (isKind(old, "Pod") || isTerminating(old))) return;
    if (object.kind !== "Pod" && object.kind !== "PersistentVolumeClaim") return;
    for (const range of rangesOver(object, cluster)) {
      const violations = limitViolations(object, range);
      if (violations.length === 0) continue;
      const rules = violations.map((violation) => ruleFor(object, range, violation));
      throw new Refusal(aggregate(violations.map(({ message }) => message)), ...rules);
    }
  },
};

const BOUNDS = { min: "minimum", max: "maximum", maxLimitRequestRatio: "limit-to-request ratio" };

function ruleFor(
  object: KubeObject,
  range: LimitRange,
  { type, resource, bound, container }: LimitViolation,
): Rule {
  const items = range.spec!.limits!;
  const index = items.findIndex((item) => item.type === type && own(item[bound], resource) !== undefined);
  const field = isKind(object, "Pod")
    ? container ? containerPath(object.spec, container) : undefined
    : "spec";
  return {
    id: `limitRange.${bound}`,
    text:
      `LimitRange ${range.metadata.name} sets a ${resource} ${BOUNDS[bound]} of ${
        bound === "maxLimitRequestRatio" ? "at most " : ""
      }${items[index][bound]![resource]} ` +
      `for each ${type} in namespace ${range.metadata.namespace}${
        container ? `, which container ${container} breaks` : ""
      }.`,
    by: [cite(range, `spec.limits[${index}].${bound}[${resource}]`)],
    fields: [field ? `${field}.resources` : "spec.containers"],
  };
}

/** Kubernetes takes several ranges in no fixed order. Here they go by name. */
function rangesOver({ metadata }: KubeObject, cluster: Objects): LimitRange[] {
  return cluster.list("LimitRange", metadata.namespace ?? "").sort(byKey);
}

/** Fills in what each container leaves out, and says so in an annotation. */
export function withDefaults(pod: Pod, range: LimitRange): Pod {
  const items = (range.spec?.limits ?? []).filter(({ type }) => type === "Container");
  const defaults = {
    requests: Object.fromEntries(items.flatMap((item) => Object.entries(item.defaultRequest ?? {}))),
    limits: Object.fromEntries(items.flatMap((item) => Object.entries(item.default ?? {}))),
  };
  const notes: string[] = [];
  const fill = (role: string) => (container: Container): Container => {
    const resources = { ...container.resources };
    for (const [side, noun] of [["requests", "request"], ["limits", "limit"]] as const) {
      const missing = Object.keys(defaults[side]).filter((name) => own(resources[side], name) === undefined);
      if (missing.length === 0) continue;
      resources[side] = { ...defaults[side], ...resources[side] };
      notes.push(`${missing.sort().join(", ")} ${noun} for ${role} ${container.name}`);
    }
    return { ...container, resources };
  };
  const { containers, initContainers } = pod.spec;
  const spec = {
    ...pod.spec,
    ...containers && { containers: containers.map(fill("container")) },
    ...initContainers && { initContainers: initContainers.map(fill("init container")) },
  };
  if (notes.length === 0) return pod;
  const annotations = {
    ...pod.metadata.annotations,
    [ANNOTATION]: `LimitRanger plugin set: ${notes.join("; ")}`,
  };
  return { ...pod, metadata: { ...pod.metadata, annotations }, spec };
}
