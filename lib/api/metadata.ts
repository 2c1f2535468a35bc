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

type KeyParts = readonly [namespace: string, name: string];

const MOST_RECENT_KEYS = 256;

/** A key is mostly split soon after it was made. Its own parts are then much quicker to look up than slices of it. */
let recentKeys = new Map<string, KeyParts>();

/** `namespace/name`, with an empty namespace for a kind that has none. */
export function keyOf({ metadata }: KubeObject): string {
  return joinKey(metadata.namespace, metadata.name);
}

export function joinKey(namespace: string | undefined = "", name: string): string {
  const key = `${namespace}/${name}`;
  if (recentKeys.size >= MOST_RECENT_KEYS) recentKeys = new Map();
  // A manifest that is yet to be checked may have a slash in its namespace.
  if (typeof name === "string" && !`${namespace}`.includes("/")) recentKeys.set(key, [namespace, name]);
  return key;
}

export function splitKey(key: string): KeyParts {
  const recent = recentKeys.get(key);
  if (recent) return recent;
  const slash = key.indexOf("/");
  return [key.slice(0, slash), key.slice(slash + 1)];
}

/** The order in which the API server lists objects. */
export function byKey({ metadata: a }: KubeObject, { metadata: b }: KubeObject): number {
  if (a.namespace === b.namespace) return compareText(a.name, b.name);
  return compareText(`${a.namespace ?? ""}/${a.name}`, `${b.namespace ?? ""}/${b.name}`);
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

/** A condition's transition time moves only when its status does. */
export function transitionTime(old: Condition | undefined, status: string, now: number): string | undefined {
  return old?.status === status ? old.lastTransitionTime : timestamp(now);
}

/** Adds or replaces a condition. */
export function withCondition(
  conditions: Condition[] | undefined,
  condition: Condition,
  now: number,
): Condition[] {
  const old = conditions?.find(({ type }) => type === condition.type);
  const next = shallowCopy(condition);
  next.lastTransitionTime = transitionTime(old, condition.status, now);
  return old ? conditions!.map((each) => each === old ? next : each) : [...conditions ?? [], next];
}
