/** Merge patches, plain (RFC 7386) and strategic. Neither changes its arguments. */
import {
  asFields,
  entry,
  type Fields,
  goText,
  isRecord,
  own,
  setOwn,
  stableJson,
  without,
} from "../../base/records.ts";
import { unforeseen } from "../errors.ts";
import { fieldOf, typeOfKind } from "../schema/schema.ts";

/** The keys of a strategic merge patch that are instructions, and not data. */
export const DIRECTIVE = "$patch";
export const RETAIN_KEYS = "$retainKeys";
export const SET_ORDER = "$setElementOrder/";
export const DELETE_FROM_LIST = "$deleteFromPrimitiveList/";

/** How a strategic merge treats one field. */
export interface MergeRule {
  /** The type of the field, or of its items. */
  type?: string;
  /** Whether a list is merged item by item, where others are replaced whole. */
  mergesItems?: boolean;
  /** The field that tells which item is which; none for a list of strings. */
  key?: string;
  replacesWhole?: boolean;
  /** Whether applying it drops the keys that the manifest leaves out, as for a volume's source. */
  retainsKeys?: boolean;
}

export function rootRule({ apiVersion, kind }: { apiVersion: string; kind: string }): MergeRule {
  return { type: typeOfKind(apiVersion, kind) };
}

export function fieldRule({ type }: MergeRule, name: string): MergeRule {
  const field = fieldOf(type, name);
  if (!field || field.shape === "map") return {};
  return {
    type: field.type,
    mergesItems: field.strategy.includes("merge"),
    key: field.mergeKey,
    replacesWhole: field.strategy.includes("replace"),
    retainsKeys: field.strategy.includes("retainKeys"),
  };
}

/** What tells an item of a merged list from the others. */
export function identityOf(item: unknown, { key }: MergeRule): unknown {
  if (key === undefined) return item;
  const identity = isRecord(item) ? own(item, key) : undefined;
  if (identity !== undefined) return identity;
  throw unforeseen(`map: ${goText(item)} does not contain declared merge key: ${key}`, [
    { path: "", message: "", hint: `each item of this list needs a "${key}", which says which one it is` },
  ]);
}

/** Mappings merge, null deletes, and all else replaces. */
export function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isRecord(patch)) return patch;
  const result: Fields = isRecord(target) ? { ...target } : {};
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) delete result[name];
    else setOwn(result, name, mergePatch(own(result, name), value));
  }
  return result;
}

/** As `mergePatch`, but lists such as `containers` merge item by item, and directives are obeyed. */
export function strategicPatch(object: { apiVersion: string; kind: string }, patch: Fields): Fields {
  return mergeFields(object, patch, rootRule(object));
}

function mergeFields(target: Fields, patch: Fields, rule: MergeRule): Fields {
  const directive = own(patch, DIRECTIVE);
  if (directive === "delete") return {};
  if (directive === "replace") return without(patch, DIRECTIVE);
  if (directive !== undefined) {
    throw unforeseen(`unknown patch type: ${goText(directive)} in map: ${goText(patch)}`);
  }
  const retained = own(patch, RETAIN_KEYS);
  const result = Object.fromEntries(
    Object.entries(target).filter(([name]) => !Array.isArray(retained) || retained.includes(name)),
  );
  const names = Object.keys(without(patch, RETAIN_KEYS)).map((name) =>
    name.replace(SET_ORDER, "").replace(DELETE_FROM_LIST, "")
  );
  for (const name of new Set(names)) {
    const value = mergeField(own(result, name), patch, name, fieldRule(rule, name));
    if (value === null || value === undefined) delete result[name];
    else setOwn(result, name, value);
  }
  return result;
}

function mergeField(old: unknown, patch: Fields, name: string, rule: MergeRule): unknown {
  const value = own(patch, name);
  if (isRecord(value)) return rule.replacesWhole ? value : mergeFields(asFields(old), value, rule);
  if (!rule.mergesItems || !(value === undefined || Array.isArray(value))) {
    return value === undefined ? old : value;
  }
  const unwanted = new Set(asList(own(patch, DELETE_FROM_LIST + name)));
  const kept = asList(old).filter((item) => !unwanted.has(item));
  return mergeItems(kept, asList(value), own(patch, SET_ORDER + name), rule);
}

const asList = (value: unknown): unknown[] => Array.isArray(value) ? value : [];

function mergeItems(old: unknown[], patch: unknown[], order: unknown, rule: MergeRule): unknown[] {
  const directiveOf = (item: unknown): unknown => isRecord(item) ? own(item, DIRECTIVE) : undefined;
  const changes = patch.filter((item) => directiveOf(item) === undefined);
  if (patch.some((item) => directiveOf(item) === "replace")) return changes;

  const idOf = (item: unknown): string => stableJson(identityOf(item, rule));
  const deleted = new Set(patch.filter((item) => directiveOf(item) === "delete").map(idOf));
  const items = old.filter((item) => !deleted.has(idOf(item)));
  const oldIds = items.map(idOf);
  // A list that is new is taken as it is, so two ports may share a number.
  if (old.length === 0 && rule.key !== undefined) return changes.map((item) => mergeItem({}, item, rule));
  const places = firstPlaces(oldIds);
  for (const change of changes) {
    const index = entry(places, idOf(change), () => items.push({}) - 1);
    items[index] = mergeItem(items[index], change, rule);
  }
  return inOrder(items, (Array.isArray(order) ? order : changes).map(idOf), oldIds, idOf);
}

function mergeItem(old: unknown, change: unknown, rule: MergeRule): unknown {
  return isRecord(old) && isRecord(change) ? mergeFields(old, change, rule) : change;
}

/** The items that the patch names take its order. Any other stays ahead of those it was ahead of. */
function inOrder(
  items: unknown[],
  wantedIds: string[],
  oldIds: string[],
  idOf: (item: unknown) => string,
): unknown[] {
  const [wanted, old] = [firstPlaces(wantedIds), firstPlaces(oldIds)];
  const placeIn = (places: Map<string, number>, item: unknown): number => places.get(idOf(item)) ?? -1;
  const named = items.filter((item) => wanted.has(idOf(item)))
    .sort((a, b) => placeIn(wanted, a) - placeIn(wanted, b));
  const others = items.filter((item) => !wanted.has(idOf(item)));
  let next = 0;
  const result: unknown[] = [];
  for (const item of named) {
    const place = placeIn(old, item);
    while (next < others.length && placeIn(old, others[next]) < place) result.push(others[next++]);
    result.push(item);
  }
  return [...result, ...others.slice(next)];
}

function firstPlaces(ids: string[]): Map<string, number> {
  return new Map(ids.map((id, index) => [id, index] as const).reverse());
}
