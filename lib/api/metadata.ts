/** What any object's metadata and conditions say. */
import { shallowCopy } from "../base/records.ts";
import { compareText } from "../base/text.ts";
import { timestamp } from "../base/time.ts";
import type { Condition, Kinds, KubeObject, Labels, OwnerReference } from "./types.ts";

/** A custom resource may share a built-in kind's name, but its group is never one of Kubernetes' own. */
export function isKind<K extends keyof Kinds>(object: KubeObject, kind: K): object is Kinds[K] {
  return object.kind === kind && isOwnVersion(object.apiVersion);
}

function isOwnVersion(apiVersion: string): boolean {
  return apiVersion === "v1" || apiVersion === "apps/v1" || /^([a-z]+(\.k8s\.io)?\/)?v\w+$/.test(apiVersion);
}

/** A copy with metadata of its own, for the next write to change. */
export function nextVersionOf<T extends KubeObject>(object: T): T {
  const next = shallowCopy(object);
  next.metadata = shallowCopy(object.metadata);
  return next;
}

/** `namespace/name`, with an empty namespace for a kind that has none. */
export function keyOf({ metadata }: KubeObject): string {
  return `${metadata.namespace ?? ""}/${metadata.name}`;
}

export function splitKey(key: string): [namespace: string, name: string] {
  const slash = key.indexOf("/");
  return [key.slice(0, slash), key.slice(slash + 1)];
}

/** The order in which the API server lists objects. */
export function byKey(a: KubeObject, b: KubeObject): number {
  const sameNamespace = a.metadata.namespace === b.metadata.namespace;
  return sameNamespace ? compareText(a.metadata.name, b.metadata.name) : compareText(keyOf(a), keyOf(b));
}

/** A test of objects by their labels alone. Replicas share theirs, so a run of them is judged once. */
export function byLabels(test: (labels: Labels | undefined) => boolean): (object: KubeObject) => boolean {
  let last: { labels?: Labels; holds: boolean } | undefined;
  return ({ metadata: { labels } }) => {
    if (last === undefined || last.labels !== labels) last = { labels, holds: test(labels) };
    return last.holds;
  };
}

export function isTerminating(object: KubeObject): boolean {
  return object.metadata.deletionTimestamp !== undefined;
}

export function controllerOf(object: KubeObject): OwnerReference | undefined {
  const owners = object.metadata.ownerReferences;
  // Nearly every object has one owner at most, and every watch of every write asks.
  return owners?.[0]?.controller ? owners[0] : owners?.find((owner) => owner.controller);
}

export function controllerReference({ apiVersion, kind, metadata }: KubeObject): OwnerReference {
  return {
    apiVersion,
    kind,
    name: metadata.name,
    uid: metadata.uid!,
    controller: true,
    blockOwnerDeletion: true,
  };
}

export function conditionOf(
  object: { status?: { conditions?: Condition[] } },
  type: string,
): Condition | undefined {
  const conditions = object.status?.conditions;
  for (let i = 0; conditions && i < conditions.length; i++) {
    if (conditions[i].type === type) return conditions[i];
  }
}

/** Adds or replaces a condition. Its transition time moves only when its status does. */
export function withCondition(
  conditions: Condition[] | undefined,
  condition: Condition,
  now: number,
): Condition[] {
  const old = conditions?.find(({ type }) => type === condition.type);
  const lastTransitionTime = old?.status === condition.status ? old.lastTransitionTime : timestamp(now);
  const next = shallowCopy(condition);
  next.lastTransitionTime = lastTransitionTime;
  return old ? conditions!.map((each) => each === old ? next : each) : [...conditions ?? [], next];
}
