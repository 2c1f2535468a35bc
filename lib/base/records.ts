/** Plain objects used as maps. Keys come from users, so `__proto__` and `constructor` are ordinary. */
import { compareText, unicodeEscape } from "./text.ts";

export type Fields = Record<string, unknown>;

export function isRecord(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Anything but a mapping counts as an empty one. */
export function asFields(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

/** `record[key]`, blind to what objects inherit. */
export function own<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** `record[key] = value`, even for `__proto__`. */
export function setOwn<T>(record: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

/** `{ ...record }`, which V8 is several times slower to make at a place where objects of many shapes pass. */
export function shallowCopy<T extends object>(record: T): T {
  return Object.hasOwn(record, "__proto__") ? { ...record } : Object.assign({}, record);
}

export function without<T extends object>(record: T, ...keys: string[]): T {
  const rest: Fields = {};
  for (const key of Object.keys(record)) if (!keys.includes(key)) setOwn(rest, key, (record as Fields)[key]);
  return rest as T;
}

export function sortedEntries<T>(record: Record<string, T> | undefined): [string, T][] {
  return Object.entries(record ?? {}).sort(([a], [b]) => compareText(a, b));
}

export function mapValues<A, B>(
  record: Record<string, A>,
  convert: (value: A, key: string) => B,
): Record<string, B> {
  const result: Record<string, B> = {};
  for (const key of Object.keys(record)) setOwn(result, key, convert(record[key], key));
  return result;
}

/** A deep copy of JSON data, without its undefined fields. */
export function clone<T>(value: T): T {
  if (Array.isArray(value)) return value.map(clone) as T;
  if (!isRecord(value)) return value;
  const copy: Fields = {};
  for (const key of Object.keys(value)) {
    if (value[key] !== undefined) setOwn<unknown>(copy, key, clone(value[key]));
  }
  return copy as T;
}

/** Deep equality of JSON data. An undefined field equals an absent one. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object") return false;
  if (Array.isArray(a)) return Array.isArray(b) && equalItems(a, b);
  if (!isRecord(a) || !isRecord(b)) return false;
  let unmatched = 0;
  for (const key in a) {
    const value = a[key];
    if (value === undefined) continue;
    if (value !== b[key] && !equal(value, own(b, key))) return false;
    unmatched--;
  }
  for (const key in b) if (b[key] !== undefined) unmatched++;
  return unmatched === 0;
}

function equalItems(a: unknown[], b: unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!equal(a[i], b[i])) return false;
  return true;
}

/** JSON with sorted keys, so that equal data gives equal text. */
export function stableJson(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  let text = "";
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) text += (i > 0 ? "," : "[") + stableJson(value[i]);
    return text ? text + "]" : "[]";
  }
  const keys = sortedKeys(value);
  for (let i = 0; i < keys.length; i++) {
    const field = (value as Fields)[keys[i]];
    if (field !== undefined) text += (text ? laterKey : firstKey)(keys[i]) + stableJson(field);
  }
  return text ? text + "}" : "{}";
}

const firstKey = remembering((key) => ["{", JSON.stringify(key), ":"].join(""));
const laterKey = remembering((key) => [",", JSON.stringify(key), ":"].join(""));

/** Most objects have a few keys, which an insertion sort orders in a fraction of the time. */
function sortedKeys(record: object): string[] {
  const keys = Object.keys(record);
  if (keys.length > 16) return keys.sort();
  for (let i = 1; i < keys.length; i++) {
    const key = keys[i];
    let at = i;
    for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
    keys[at] = key;
  }
  return keys;
}

/** Most text needs no escapes, which is much quicker to find out than to call `JSON.stringify`. */
function quoted(text: string): string {
  return /^[ !#-[\]-~]*$/.test(text) ? `"${text}"` : JSON.stringify(text);
}

/** JSON as Go writes it: keys sorted, and the characters that matter to HTML escaped. */
export function goJson(value: unknown): string {
  return stableJson(value).replace(/[<>&]/g, unicodeEscape);
}

/** As Go prints a value, which is what a custom column shows: `map[cpu:1]`, `[a b]`. */
export function goText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(goText).join(" ")}]`;
  if (!isRecord(value)) return String(value ?? "<nil>");
  const keys = Object.keys(value).filter((key) => value[key] !== undefined).sort();
  return `map[${keys.map((key) => `${key}:${goText(value[key])}`).join(" ")}]`;
}

export function deepFreeze<T>(value: T): T {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const child of Object.values(value)) deepFreeze(child);
  return Object.freeze(value);
}

/** The map's value for `key`, made on first use. */
export function entry<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, value = make());
  return value;
}

const MOST_REMEMBERED = 10_000;
const LONGEST_REMEMBERED = 256;

/** A pure function of text that keeps its recent answers. Manifests repeat few texts, such as `1Gi`, very often. */
export function remembering<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let answer = known.get(text);
    if (answer !== undefined) return answer;
    answer = compute(text);
    if (known.size >= MOST_REMEMBERED) known.clear();
    if (text.length <= LONGEST_REMEMBERED) known.set(text, answer);
    return answer;
  };
}

/** `JSON.stringify`, for a place that is often given the same as last time. The same text is a quick key, too. */
export function repeatedJson(): (value: unknown) => string {
  let last: { value: unknown; text: string } | undefined;
  return (value) => {
    if (!last || !equal(last.value, value)) last = { value, text: JSON.stringify(value) };
    return last.text;
  };
}

/** `Map.groupBy`, which Node.js 20 lacks. */
export function groupBy<K, T>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** `groupBy`, for groups that are taken apart by name. */
export function groupsOf<K extends string, T>(
  items: Iterable<T>,
  nameOf: (item: T) => K,
): Partial<Record<K, T[]>> {
  return Object.fromEntries(groupBy(items, nameOf)) as Partial<Record<K, T[]>>;
}

/** `Array.prototype.every` for any iterable. It copies nothing, so a wait can ask it often. */
export function every<T>(items: Iterable<T>, holds: (item: T) => boolean): boolean {
  for (const item of items) if (!holds(item)) return false;
  return true;
}

/** An empty group goes too, or names that never come back would pile up. */
export function leaveGroup<K, M>(groups: Map<K, Set<M> | Map<M, unknown>>, key: K, member: M): void {
  const group = groups.get(key);
  if (group?.delete(member) && group.size === 0) groups.delete(key);
}
