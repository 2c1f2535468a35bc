/** A StatefulSet's pod is known by its ordinal, which gives it its name, its host name and its claims. */
import { withSpec } from "../../api/pods.ts";
import type { PersistentVolumeClaim, Pod, PodSpec, PodTemplate, StatefulSet } from "../../api/types.ts";
import { podFromTemplate } from "../shared/pod_control.ts";
import { REVISION_LABEL } from "../shared/revisions.ts";

export const INDEX_LABEL = "apps.kubernetes.io/pod-index";
export const NAME_LABEL = "statefulset.kubernetes.io/pod-name";

/** A template, and the name of its revision. */
export interface Version {
  name: string;
  template: PodTemplate;
}

/** The ordinals that the set wants: from `start`, up to but without `end`. */
export function ordinalsOf({ spec }: StatefulSet): { start: number; end: number } {
  const start = spec.ordinals?.start ?? 0;
  return { start, end: start + (spec.replicas ?? 1) };
}

export function isWanted(set: StatefulSet, ordinal: number): boolean {
  const { start, end } = ordinalsOf(set);
  return ordinal >= start && ordinal < end;
}

export function podNameOf(set: StatefulSet, ordinal: number): string {
  return `${set.metadata.name}-${ordinal}`;
}

/** Undefined for a pod whose name is not one of the set's. */
export function ordinalOf(set: StatefulSet, { metadata: { name } }: Pod): number | undefined {
  const parent = set.metadata.name;
  const digits = name.slice(parent.length + 1);
  return name[parent.length] === "-" && name.startsWith(parent) && /^\d+$/.test(digits)
    ? Number(digits)
    : undefined;
}

export function claimNameOf(set: StatefulSet, template: PersistentVolumeClaim, ordinal: number): string {
  return `${template.metadata.name}-${podNameOf(set, ordinal)}`;
}

export function statefulPod(set: StatefulSet, ordinal: number, version: Version): Pod {
  const pod = podFromTemplate(set, version.template);
  const name = podNameOf(set, ordinal);
  const labels = {
    ...pod.metadata.labels,
    [INDEX_LABEL]: String(ordinal),
    [REVISION_LABEL]: version.name,
    [NAME_LABEL]: name,
  };
  const claimed = (set.spec.volumeClaimTemplates ?? []).map((template) => ({
    name: template.metadata.name,
    persistentVolumeClaim: { claimName: claimNameOf(set, template, ordinal) },
  }));
  const others = (pod.spec.volumes ?? []).filter((volume) =>
    !claimed.some(({ name }) => name === volume.name)
  );
  Object.assign(pod.metadata, { name, labels });
  const own: Partial<PodSpec> = { hostname: name };
  if (set.spec.serviceName) own.subdomain = set.spec.serviceName;
  if (claimed.length > 0) own.volumes = [...claimed, ...others];
  return withSpec(pod, own);
}
