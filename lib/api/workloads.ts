/** The kinds that make pods, and where each keeps its template and selector. */
import { isKind } from "./metadata.ts";
import type {
  DaemonSet,
  Deployment,
  Job,
  KubeObject,
  LabelSelector,
  PodTemplate,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from "./types.ts";

/** An object that makes pods from `spec.template`. */
type Workload = Deployment | ReplicaSet | ReplicationController | StatefulSet | DaemonSet | Job;

export const WORKLOAD_KINDS = [
  "Deployment",
  "ReplicaSet",
  "ReplicationController",
  "StatefulSet",
  "DaemonSet",
  "Job",
] as const;

export function isWorkload(object: KubeObject): object is Workload {
  const kind = object.kind as typeof WORKLOAD_KINDS[number];
  return WORKLOAD_KINDS.includes(kind) && isKind(object, kind);
}

/** A workload whose number of replicas can be set. */
export type Scalable = Deployment | ReplicaSet | ReplicationController | StatefulSet;

export const SCALABLE_KINDS: string[] = ["Deployment", "ReplicaSet", "ReplicationController", "StatefulSet"];

export function isScalable(object: KubeObject): object is Scalable {
  return isWorkload(object) && SCALABLE_KINDS.includes(object.kind);
}

export function templateOf(object: KubeObject): PodTemplate | undefined {
  if (isKind(object, "CronJob")) return object.spec.jobTemplate.spec.template;
  return isWorkload(object) ? object.spec.template : undefined;
}

export function selectorOf(object: KubeObject): LabelSelector | undefined {
  if (isKind(object, "ReplicationController") || isKind(object, "Service")) {
    return object.spec?.selector && { matchLabels: object.spec.selector };
  }
  return isWorkload(object) ? object.spec.selector : undefined;
}
