/** JSON data in which each value remembers the field of the user's file that it came from. */
import { isRecord } from "../../base/records.ts";
import type { Document } from "../../manifest/documents.ts";

export interface Field {
  document: Document;
  /** As the API server prints it, or "" for the whole object. */
  path: string;
}

export interface Traced {
  /** Undefined for a field that is not set, which still has a place where it could be. */
  value?: string | number | boolean | Traced[] | Map<string, Traced>;
  from?: Field;
  /** Where the rule spells out the key that holds this value. */
  rulePath?: string;
}

export function pathTo(parent: string, key: string | number): string {
  if (typeof key === "number" || !/^[\w$-]+$/.test(key)) return `${parent}[${key}]`;
  return parent ? `${parent}.${key}` : key;
}

export function below(field: Field | undefined, key: string | number): Field | undefined {
  return field && { ...field, path: pathTo(field.path, key) };
}

/** Null and "" count as not set, as they do for an operator. */
export function isSet({ value }: Traced): boolean {
  return value !== undefined && value !== false && value !== "" && !(Array.isArray(value) && !value.length);
}

export function trace(data: unknown, from?: Field): Traced {
  if (Array.isArray(data)) return { value: data.map((item, i) => trace(item, below(from, i))), from };
  if (!isRecord(data)) return { value: (data ?? undefined) as Traced["value"], from };
  const entries = Object.entries(data).map(([key, item]) => [key, trace(item, below(from, key))] as const);
  return { value: new Map(entries), from };
}

export function plain({ value }: Traced): unknown {
  if (Array.isArray(value)) return value.map(plain);
  if (!(value instanceof Map)) return value;
  const present = [...value].filter(([, item]) => item.value !== undefined);
  return Object.fromEntries(present.map(([key, item]) => [key, plain(item)]));
}

/** A key of a list is that key of each item. */
export function child({ value, from }: Traced, key: string | number): Traced {
  if (Array.isArray(value) && typeof key === "string") {
    return { value: value.map((item) => child(item, key)) };
  }
  const found = Array.isArray(value) ? value[Number(key)] : value instanceof Map && value.get(String(key));
  return found || { from: below(from, key) };
}

/** Mappings merge by key and lists by `name`. Items with a new name or none are added. Otherwise `over` wins. */
export function merge(base: Traced, over: Traced): Traced {
  const [a, b] = [base.value, over.value];
  if (b === undefined) return Array.isArray(a) ? base : { ...base, from: base.from ?? over.from };
  if (a instanceof Map && b instanceof Map) {
    const value = new Map(a);
    for (const [key, item] of b) value.set(key, merge(a.get(key) ?? {}, item));
    return { value, from: over.from ?? base.from };
  }
  if (!Array.isArray(a) || !Array.isArray(b)) return over;
  const value = [...a];
  for (const item of b) {
    const name = child(item, "name").value;
    const at = name === undefined ? -1 : a.findIndex((each) => child(each, "name").value === name);
    if (at < 0) value.push(item);
    else value[at] = merge(value[at], item);
  }
  return { value };
}

/** The values from `root` down to `path`, as far as it leads, each with what is left of the path. */
export function along(root: Traced, path: string): { node: Traced; rest: string }[] {
  const { value } = root;
  const items = value instanceof Map || Array.isArray(value) ? [...value.entries()] : [];
  for (const [key, item] of items) {
    const step = [`${key}`, `.${key}`, `[${key}]`].find((each) =>
      path.startsWith(each) && /^($|[.[])/.test(path.slice(each.length))
    );
    if (step) return [{ node: root, rest: path }, ...along(item, path.slice(step.length))];
  }
  return [{ node: root, rest: path }];
}

/** The user's field that decides `path`, whether it is set or not. */
export function fieldBehind(root: Traced, path: string): Field | undefined {
  const { node: { from } = {}, rest } = along(root, path).findLast(({ node }) => node.from) ?? {};
  return from && { ...from, path: from.path + rest };
}
