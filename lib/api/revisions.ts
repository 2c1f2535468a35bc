/** How a workload's past templates are kept: by its controller, for `kubectl rollout` to read. */
import { without } from "../base/records.ts";
import type { ControllerRevision, KubeObject, Labels, PodTemplate } from "./types.ts";
import { LAST_APPLIED } from "./well_known.ts";

export const HASH_LABEL = "pod-template-hash";
export const REVISION = "deployment.kubernetes.io/revision";
export const DESIRED_REPLICAS = "deployment.kubernetes.io/desired-replicas";
export const MAX_REPLICAS = "deployment.kubernetes.io/max-replicas";
export const REVISION_HISTORY = "deployment.kubernetes.io/revision-history";
export const NOT_COPIED = [REVISION, REVISION_HISTORY, DESIRED_REPLICAS, MAX_REPLICAS, LAST_APPLIED];

/** A rollback takes the ReplicaSet's annotations, but for those that each keeps for itself. */
export function annotationsAfterRollback(deployment: Labels, set: Labels): Labels {
  const kept = Object.entries(deployment).filter(([key]) => NOT_COPIED.includes(key));
  return { ...Object.fromEntries(kept), ...without(set, ...NOT_COPIED) };
}

export const revisionOf = ({ metadata }: KubeObject): number => Number(metadata.annotations?.[REVISION]) || 0;

export function withoutHash({ metadata, spec }: PodTemplate): PodTemplate {
  return { metadata: { ...metadata, labels: without(metadata?.labels ?? {}, HASH_LABEL) }, spec };
}

/** A revision holds its template as a patch. */
export function templateIn({ data }: ControllerRevision): PodTemplate | undefined {
  return data?.spec?.template && without(data.spec.template, "$patch");
}
