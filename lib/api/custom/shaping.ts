/** Prunes and defaults a custom object by its schema. */
import { clone, type Fields, isRecord, own, setOwn } from "../../base/records.ts";
import type { KubeObject } from "../types.ts";
import { type Schema, schemaOfKey } from "./schema.ts";

const OF_EVERY_OBJECT = ["apiVersion", "kind", "metadata"];

interface Shaping {
  /** Gets the path of each field that is dropped. */
  unknown?: string[];
  defaults?: boolean;
  /** Keeps a null that has no default for validation to refuse, as an apply does. */
  keepsNulls?: boolean;
}

/** A copy without the fields that the schema lacks, and with its defaults unless they are turned off. */
export function shaped(object: KubeObject, schema: Schema, shaping: Shaping = {}): KubeObject {
  const root = { ...schema, "x-kubernetes-embedded-resource": true };
  return shape(object, root, "", shaping, false) as KubeObject;
}

function shape(value: unknown, schema: Schema, path: string, shaping: Shaping, inOpenList: boolean): unknown {
  const { unknown, defaults = true } = shaping;
  const isOpen = inOpenList || schema["x-kubernetes-preserve-unknown-fields"] === true;
  if (Array.isArray(value)) {
    const items = schema.items ?? {};
    const fallback = defaults && !items.nullable ? items.default ?? null : null;
    return value.map((item, i) => shape(item ?? fallback, items, `${path}[${i}]`, shaping, isOpen));
  }
  if (!isRecord(value)) return value;

  const result: Fields = {};
  const below = (key: string): string => path ? `${path}.${key}` : key;
  const defaultOf = (inner: Schema): unknown => shape(clone(inner.default), inner, path, {}, false);
  for (const [key, each] of Object.entries(value)) {
    if (each === undefined) continue;
    const inner = schemaOfKey(schema, key);
    if (schema["x-kubernetes-embedded-resource"] && OF_EVERY_OBJECT.includes(key)) result[key] = each;
    else if (!inner) {
      if (schema.additionalProperties !== undefined) {
        setOwn(result, key, shape(each, {}, below(key), shaping, false));
      } else if (isOpen) setOwn<unknown>(result, key, each);
      else unknown?.push(below(key));
    } else if (each !== null || inner.nullable) {
      setOwn(result, key, shape(each, inner, below(key), shaping, false));
    } else if (defaults && inner.default !== undefined) setOwn(result, key, defaultOf(inner));
    else if (shaping.keepsNulls) setOwn<unknown>(result, key, null);
  }
  for (const [key, inner] of Object.entries(defaults && schema.properties || {})) {
    if (inner?.default !== undefined && own(result, key) === undefined) setOwn(result, key, defaultOf(inner));
  }
  return result;
}
