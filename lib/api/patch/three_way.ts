/** The patch that `kubectl apply` sends. */
import { asFields, equal, type Fields, isRecord, own, setOwn } from "../../base/records.ts";
import type { KubeObject } from "../types.ts";
import {
  DELETE_FROM_LIST,
  DIRECTIVE,
  fieldRule,
  identityOf,
  type MergeRule,
  RETAIN_KEYS,
  rootRule,
  SET_ORDER,
} from "./merge.ts";

/**
 * A strategic merge patch that gives `live` all that `wanted` says, and takes away what `last`, the manifest
 * applied before, said and `wanted` does not. What neither mentions is left alone. Empty when nothing differs.
 */
export function threeWayPatch(last: unknown, wanted: Fields, live: KubeObject): Fields {
  return diffFields(asFields(last), wanted, { ...live }, rootRule(live));
}

const isEmpty = (fields: Fields): boolean => Object.keys(fields).length === 0;

function diffFields(last: Fields, wanted: Fields, live: Fields, parent: MergeRule): Fields {
  const patch: Fields = {};
  for (const name of Object.keys(last)) {
    if (own(wanted, name) === undefined) setOwn<unknown>(patch, name, null);
  }
  for (const [name, value] of Object.entries(wanted)) {
    if (value === undefined) continue;
    const [before, now, rule] = [own(last, name), own(live, name), fieldRule(parent, name)];
    if (isRecord(value) && isRecord(now) && !rule.replacesWhole) {
      const changes = diffFields(asFields(before), value, now, rule);
      if (!isEmpty(changes)) setOwn<unknown>(patch, name, changes);
    } else if (Array.isArray(value) && Array.isArray(now) && rule.mergesItems) {
      Object.assign(patch, diffItems(name, Array.isArray(before) ? before : [], value, now, rule));
    } else if (!equal(value, now)) setOwn<unknown>(patch, name, value);
  }
  if (parent.retainsKeys) {
    const keys = Object.keys(wanted).filter((name) => wanted[name] !== null).sort();
    const hasOthers = Object.keys(live).some((name) => !keys.includes(name));
    if (keys.length > 0 && (hasOthers || !isEmpty(patch))) patch[RETAIN_KEYS] = keys;
  }
  return patch;
}

function diffItems(
  name: string,
  last: unknown[],
  wanted: unknown[],
  live: unknown[],
  rule: MergeRule,
): Fields {
  const { key } = rule;
  const idOf = (item: unknown): unknown => identityOf(item, rule);
  const stub = (item: unknown): unknown => key === undefined ? item : { [key]: idOf(item) };
  /** Items that share an identity, as a TCP and a UDP port may, pair off in order. */
  const partnersIn = (list: unknown[], items: unknown[]): unknown[] => {
    const free = [...list];
    return items.map((item) => {
      const index = free.findIndex((other) => equal(idOf(other), idOf(item)));
      return index < 0 ? undefined : free.splice(index, 1)[0];
    });
  };

  const [befores, nows] = [partnersIn(last, wanted), partnersIn(live, wanted)];
  const changes = wanted.flatMap((item, index): unknown[] => {
    if (nows[index] === undefined) return [item];
    if (key === undefined) return [];
    const patch = diffFields(asFields(befores[index]), asFields(item), asFields(nows[index]), rule);
    return isEmpty(patch) ? [] : [{ ...patch, [key]: idOf(item) }];
  });
  const dropped = last.filter((item) => !befores.includes(item));
  const patch: Fields = {};
  if (key !== undefined) {
    changes.push(...dropped.map((item) => ({ [DIRECTIVE]: "delete", [key]: idOf(item) })));
  } else if (dropped.length > 0) patch[DELETE_FROM_LIST + name] = dropped;
  if (changes.length > 0) patch[name] = changes;
  const reordered = !equal(wanted.map(idOf), live.map(idOf));
  if (wanted.length > 0 && (reordered || !isEmpty(patch))) patch[SET_ORDER + name] = wanted.map(stub);
  return patch;
}
