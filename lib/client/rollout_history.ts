/** The templates that a workload has had, and going back to one. */
import { controllerOf } from "../api/metadata.ts";
import type { Client } from "../api/request.ts";
import { annotationsAfterRollback, revisionOf, templateIn, withoutHash } from "../api/revisions.ts";
import type { Deployment, KubeObject, Labels, PodTemplate } from "../api/types.ts";
import { list } from "./calls.ts";
import type { Rollable } from "./rollouts.ts";

export interface PastRevision {
  number: number;
  template: PodTemplate;
  annotations: Labels;
}

/** Oldest first. A Deployment keeps its history in ReplicaSets, and the others in ControllerRevisions. */
export function historyOf(client: Client, workload: Rollable): PastRevision[] {
  const { namespace, uid } = workload.metadata;
  const isOwn = (object: KubeObject): boolean => controllerOf(object)?.uid === uid;
  const entryFor = (
    { metadata }: KubeObject,
    number: number,
    template: PodTemplate | undefined,
  ): PastRevision[] =>
    template && number > 0 ? [{ number, template, annotations: metadata.annotations ?? {} }] : [];
  const history = workload.kind === "Deployment"
    ? list(client, "ReplicaSet", namespace).filter(isOwn).flatMap((set) =>
      entryFor(set, revisionOf(set), set.spec.template)
    )
    : list(client, "ControllerRevision", namespace).filter(isOwn).flatMap((each) =>
      entryFor(each, each.revision, templateIn(each))
    );
  return history.sort((a, b) => a.number - b.number);
}

/** The workload with a past template. A Deployment gets back its annotations too. */
export function rolledBack(workload: Rollable, { template, annotations }: PastRevision): Rollable {
  const { metadata, spec } = workload;
  if (workload.kind !== "Deployment") return { ...workload, spec: { ...spec, template } } as Rollable;
  return {
    ...workload,
    metadata: { ...metadata, annotations: annotationsAfterRollback(metadata.annotations ?? {}, annotations) },
    spec: { ...spec, template: withoutHash(template) },
  } as Deployment;
}
