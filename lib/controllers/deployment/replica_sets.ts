/** A Deployment's ReplicaSets: one for each template that it has had. */
import { ApiError, attempt } from "../../api/errors.ts";
import { byKey, controllerReference } from "../../api/metadata.ts";
import {
  DESIRED_REPLICAS,
  HASH_LABEL,
  MAX_REPLICAS,
  NOT_COPIED,
  REVISION,
  REVISION_HISTORY,
  revisionOf,
  withoutHash,
} from "../../api/revisions.ts";
import type { Deployment, Labels, PodTemplate, ReplicaSet } from "../../api/types.ts";
import { createBuilt, revise } from "../../apiserver/calls.ts";
import { getObject } from "../../apiserver/reading.ts";
import { revisionHash } from "../../base/identifiers.ts";
import { scaled } from "../../base/numbers.ts";
import { equal, shallowCopy, stableJson, without } from "../../base/records.ts";
import { timeOf } from "../../base/time.ts";
import type { World } from "../../world/world.ts";
import { claim } from "../shared/ownership.ts";
import { tell } from "../shared/pod_control.ts";

export interface ReplicaSets {
  /** The one whose template is the Deployment's. */
  current?: ReplicaSet;
  /** Oldest first. */
  old: ReplicaSet[];
}

export const sizeOf = (workload: Deployment | ReplicaSet): number => workload.spec.replicas ?? 1;
export const availableIn = (set: ReplicaSet): number => set.status?.availableReplicas ?? 0;
export const allOf = ({ current, old }: ReplicaSets): ReplicaSet[] => current ? [...old, current] : old;

/** How far a rolling update may go above, and fall below, the wanted number of replicas. */
export function rolloutBounds(deployment: Deployment): { surge: number; unavailable: number } {
  const { type, rollingUpdate } = deployment.spec.strategy ?? {};
  if (type === "Recreate") return { surge: 0, unavailable: 0 };
  const surge = scaled(rollingUpdate?.maxSurge, sizeOf(deployment), Math.ceil);
  const unavailable = scaled(rollingUpdate?.maxUnavailable, sizeOf(deployment), Math.floor);
  // Rounding can leave no room either way, and then one pod may go.
  return { surge, unavailable: Math.min(surge + unavailable === 0 ? 1 : unavailable, sizeOf(deployment)) };
}

export function replicaSetsOf(world: World, deployment: Deployment): ReplicaSets {
  const created = ({ metadata }: ReplicaSet): number => timeOf(metadata.creationTimestamp);
  const sets = claim(world, deployment, "ReplicaSet")
    .sort((a, b) => created(a) - created(b) || revisionOf(a) - revisionOf(b) || byKey(a, b));
  const current = sets.find((set) => isMadeFrom(set.spec.template, deployment.spec.template));
  return { current, old: sets.filter((set) => set !== current) };
}

const sources = new WeakMap<PodTemplate, PodTemplate>();

/** Stored templates never change, and every sync asks several times, so a match is remembered. */
function isMadeFrom(template: PodTemplate, wanted: PodTemplate): boolean {
  if (sources.get(template) === wanted) return true;
  const isMatch = equal(withoutHash(template), withoutHash(wanted));
  if (isMatch) sources.set(template, wanted);
  return isMatch;
}

/** What a ReplicaSet notes of its Deployment's size, so that a later change of size can be told from a rollout. */
function sizeAnnotations(deployment: Deployment): Labels {
  const size = sizeOf(deployment);
  return { [DESIRED_REPLICAS]: String(size), [MAX_REPLICAS]: String(size + rolloutBounds(deployment).surge) };
}

const nextRevision = (old: ReplicaSet[]): number => Math.max(0, ...old.map(revisionOf)) + 1;

/** Throws when the API server refuses, as a quota on ReplicaSets can make it. */
export function createReplicaSet(
  world: World,
  deployment: Deployment,
  old: ReplicaSet[],
  replicas: number,
): ReplicaSet {
  const { metadata: { name, namespace, annotations = {} }, spec: { template, selector, minReadySeconds } } =
    deployment;
  const nameFor = (hash: string): string => `${name.slice(0, 252 - hash.length)}-${hash}`;
  let hash = revisionHash(stableJson(world.hooks.namesake?.(deployment) ?? template));
  while (world.store.get("ReplicaSet", namespace, nameFor(hash))) hash = revisionHash(hash);
  const labels = { ...template.metadata?.labels, [HASH_LABEL]: hash };
  const set: ReplicaSet = {
    apiVersion: "apps/v1",
    kind: "ReplicaSet",
    metadata: {
      name: nameFor(hash),
      namespace,
      labels,
      annotations: {
        ...without(annotations, ...NOT_COPIED),
        ...sizeAnnotations(deployment),
        [REVISION]: String(nextRevision(old)),
      },
      ownerReferences: [controllerReference(deployment)],
    },
    spec: {
      replicas,
      ...minReadySeconds && { minReadySeconds },
      selector: { ...selector, matchLabels: { ...selector.matchLabels, [HASH_LABEL]: hash } },
      template: { ...template, metadata: { ...template.metadata, labels } },
    },
  };
  sources.set(set.spec.template, template);
  const refusal = attempt(() => createBuilt(world, set));
  if (refusal) {
    const message = `Failed to create new replica set "${set.metadata.name}": ${refusal.message}`;
    throw new ApiError(refusal.reason, message);
  }
  announceScaling(world, deployment, set, 0);
  return getObject(world, "ReplicaSet", namespace, set.metadata.name);
}

/** Going back to an old template revives its ReplicaSet under the next revision number. */
export function refreshReplicaSet(
  world: World,
  deployment: Deployment,
  set: ReplicaSet,
  old: ReplicaSet[],
): ReplicaSet {
  const annotations = Object.assign(
    shallowCopy(set.metadata.annotations ?? {}),
    without(deployment.metadata.annotations ?? {}, ...NOT_COPIED),
  );
  if (revisionOf(set) < nextRevision(old)) {
    const history = [annotations[REVISION_HISTORY], annotations[REVISION]].filter(Boolean).join(",");
    if (history) annotations[REVISION_HISTORY] = history;
    annotations[REVISION] = String(nextRevision(old));
  }
  const { minReadySeconds } = deployment.spec;
  const spec = minReadySeconds === set.spec.minReadySeconds ? set.spec : { ...set.spec, minReadySeconds };
  return revise(world, set, { metadata: { annotations }, spec });
}

export function resize(world: World, deployment: Deployment, set: ReplicaSet, replicas: number): void {
  const annotations = { ...set.metadata.annotations, ...sizeAnnotations(deployment) };
  const resized = revise(world, set, { metadata: { annotations }, spec: { ...set.spec, replicas } });
  announceScaling(world, deployment, resized, sizeOf(set));
}

function announceScaling(world: World, deployment: Deployment, set: ReplicaSet, from: number): void {
  const to = sizeOf(set);
  if (to === from) return;
  const direction = to > from ? "up" : "down";
  const message = `Scaled ${direction} replica set ${set.metadata.name} from ${from} to ${to}`;
  tell(world, deployment, "Normal", "ScalingReplicaSet", message);
}
