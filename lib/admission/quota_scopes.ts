/** Which objects a ResourceQuota looks at. */
import { meetsRequirement } from "../api/matching/selectors.ts";
import { isKind } from "../api/metadata.ts";
import { qosClassOf } from "../api/qos.ts";
import { sharedByReplicas } from "../api/resources.ts";
import type { KubeObject, PodAffinity, PodSpec, ResourceQuota } from "../api/types.ts";

interface Scope {
  scopeName: string;
  operator?: string;
  values?: string[];
}

/** An object must be in every scope. Only pods and claims are in any. */
export function isInScope(object: KubeObject, { spec }: ResourceQuota): boolean {
  return (spec?.scopes ?? []).every((scopeName) => matches(object, { scopeName })) &&
    (spec?.scopeSelector?.matchExpressions ?? []).every((scope) => matches(object, scope));
}

const isBestEffort = sharedByReplicas((spec) => qosClassOf(spec) === "BestEffort");

function matches(object: KubeObject, scope: Scope): boolean {
  if (isKind(object, "PersistentVolumeClaim")) {
    return scope.scopeName === "VolumeAttributesClass" &&
      selects(scope, object.spec.volumeAttributesClassName);
  }
  if (!isKind(object, "Pod")) return false;
  const { spec } = object;
  switch (scope.scopeName) {
    case "Terminating":
      return hasDeadline(spec);
    case "NotTerminating":
      return !hasDeadline(spec);
    case "BestEffort":
      return isBestEffort(spec);
    case "NotBestEffort":
      return !isBestEffort(spec);
    case "PriorityClass":
      return selects(scope, spec.priorityClassName);
    case "CrossNamespacePodAffinity":
      return [spec.affinity?.podAffinity, spec.affinity?.podAntiAffinity].some(crossesNamespaces);
    default:
      return false;
  }
}

/** This is all that the scope Terminating means. It has nothing to do with being deleted. */
export function hasDeadline(spec: PodSpec): boolean {
  return spec.activeDeadlineSeconds !== undefined;
}

function selects({ operator = "Exists", values }: Scope, className: string | undefined): boolean {
  return meetsRequirement({ key: "class", operator, values }, className ? { class: className } : {});
}

function crossesNamespaces(affinity: PodAffinity = {}): boolean {
  return [
    ...affinity.requiredDuringSchedulingIgnoredDuringExecution ?? [],
    ...(affinity.preferredDuringSchedulingIgnoredDuringExecution ?? []).map((each) => each.podAffinityTerm),
  ].some((term) => term?.namespaces?.length || term?.namespaceSelector);
}
