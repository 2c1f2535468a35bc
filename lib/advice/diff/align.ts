/** Takes out of a change what would only shift luck: the order of the objects, and the names of ReplicaSets. */
import { keyOf } from "../../api/metadata.ts";
import type { KubeObject } from "../../api/types.ts";
import { addCount } from "../../base/numbers.ts";
import { asFields, isRecord, mapValues, stableJson } from "../../base/records.ts";
import { RESTARTED_AT } from "../../client/rollouts.ts";
import type { Document } from "../../manifest/documents.ts";
import type { Hooks, World } from "../../world/world.ts";

/** `after` in the order of `before`. What is new comes last, as it would in a running cluster. */
export function inOrderOf(before: Document[], after: Document[], namespace: string): Document[] {
  const places = new Map(keysOf(before, namespace).map((key, index) => [key, index]));
  return keysOf(after, namespace)
    .map((key, index) => ({ document: after[index], place: places.get(key) ?? before.length }))
    .sort((a, b) => a.place - b.place)
    .map(({ document }) => document);
}

/** An object that is defined twice has two keys, so that the same definition still wins. */
function keysOf(documents: Document[], namespace: string): string[] {
  const seen = new Map<string, number>();
  return documents.map(({ value }) => {
    const { apiVersion, kind, metadata } = value as KubeObject;
    const { name, namespace: own } = asFields(metadata);
    const group = apiVersion.replace(/\/?[^/]*$/, "");
    const key = name ? stableJson([group, kind, own || namespace, name]) : withoutImages(value);
    addCount(seen, key);
    return `${key} ${seen.get(key)}`;
  });
}

/** Whether two lists in the same order differ in nothing but images. */
export function areAlike(before: Document[], after: Document[]): boolean {
  return before.length === after.length &&
    before.every(({ value }, index) => withoutImages(value) === withoutImages(after[index].value));
}

function withoutImages(object: unknown): string {
  const strip = (value: unknown, key?: string): unknown => {
    if (Array.isArray(value)) return value.map((item) => strip(item));
    if (isRecord(value)) return mapValues(value, strip);
    return key === "image" && typeof value === "string" ? "" : value;
  };
  return stableJson(strip(object));
}

/** Gives each Deployment's ReplicaSets the names that they have in `before`, and would have after a restart. */
export function namesakesIn(before: World): Hooks["namesake"] {
  const templates = new Map(before.store.list("Deployment").map((each) => [keyOf(each), each.spec.template]));
  return (deployment) => {
    const { template } = deployment.spec;
    const old = templates.get(keyOf(deployment)) ?? template;
    const restart = template.metadata?.annotations?.[RESTARTED_AT];
    if (restart === undefined) return old;
    const annotations = { ...old.metadata?.annotations, [RESTARTED_AT]: restart };
    return { ...old, metadata: { ...old.metadata, annotations } };
  };
}
