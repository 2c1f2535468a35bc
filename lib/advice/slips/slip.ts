import { isKind } from "../../api/metadata.ts";
import type { Container, KubeObject, PodSpec } from "../../api/types.ts";
import { templateOf } from "../../api/workloads.ts";

/** Something that Kubernetes accepts, and that its author cannot have meant. */
export interface Slip {
  path: string;
  message: string;
  /** The fix. */
  hint: string;
}

/** The pod spec of a pod or a workload, and the path to it. */
export function podSpecIn(object: KubeObject): { spec: PodSpec; path: string } | undefined {
  if (isKind(object, "Pod")) return { spec: object.spec, path: "spec" };
  const path = object.kind === "CronJob" ? "spec.jobTemplate.spec.template.spec" : "spec.template.spec";
  const template = templateOf(object);
  return template && { spec: template.spec, path };
}

/** Each container, and the path to it from the pod's spec. */
export function containersIn(spec: PodSpec): { container: Container; path: string }[] {
  return (["initContainers", "containers"] as const).flatMap((list) =>
    (spec[list] ?? []).map((container, i) => ({ container, path: `${list}[${i}]` }))
  );
}
