/** Podlab's advice on a field that cannot be decoded. Only quantities are ever quoted back. */
import { closest } from "../../base/text.ts";
import { type Field, structOf, type StructType } from "../schema/schema.ts";

/** A struct that encloses a field, and its path. */
export interface Place {
  struct: StructType;
  path: string;
}

const MAX_LEVELS_DOWN = 4;

const join = (path: string, name: string): string => path ? `${path}.${name}` : name;

/** The structs one level below, leaving out those that users seldom mean. */
function childrenOf({ struct, path }: Place): Place[] {
  return [...struct.fields.values()].flatMap(({ name, type, shape }) => {
    const child = structOf(type);
    const seldom = /^(status|managedFields|ownerReferences|ephemeralContainers)$/.test(name);
    return child && !seldom
      ? [{ struct: child, path: join(path, shape === "list" ? `${name}[]` : name) }]
      : [];
  });
}

/** The nearest struct at or below `start`, within `levels`, that has the field. */
function findBelow(start: Place, name: string, levels: number): Place | undefined {
  let places = [start];
  for (let level = 0; level <= levels; level++) {
    const found = places.find(({ struct }) => struct.fields.has(name));
    if (found) return found;
    places = places.flatMap(childrenOf);
  }
}

/** `enclosing` runs from the struct that holds the unknown field out to the whole object. */
export function unknownFieldHint(name: string, enclosing: Place[]): string | undefined {
  const [here, ...outer] = enclosing;
  const meant = closest(name, here.struct.fields.keys());
  const misspelt = meant && `did you mean "${meant}"?`;
  if (meant?.toLowerCase() === name.toLowerCase()) return misspelt;
  const belongs = (place: Place | undefined): string | undefined =>
    place && `"${name}" belongs ${place.path ? `under ${place.path}` : "at the top level"}`;
  const searchFrom = (starts: Place[], levels: number): string | undefined =>
    starts.map((start) => belongs(findBelow(start, name, levels))).find(Boolean);
  return searchFrom(outer.slice(0, 1), 0) ?? searchFrom([here], 1) ?? misspelt ?? searchFrom(outer, 0) ??
    searchFrom(enclosing, MAX_LEVELS_DOWN);
}

export function quantityHint(text: string): string {
  const [, amount, unit = ""] = /^(\d{1,20}(?:\.\d{1,20})?) *([a-z]+)?$/i.exec(text) ?? [];
  const prefix = /^([kmgtp])i?b?$/i.exec(unit)?.[1].toUpperCase();
  if (unit === "m") return `write ${amount}m, with no space`;
  if (prefix) {
    const decimal = prefix === "K" ? "k" : prefix;
    return `write ${amount}${prefix}i (powers of 1024) or ${amount}${decimal} (powers of 1000)`;
  }
  if (/^(b|bytes?|cores?|v?cpus?)$/i.test(unit)) return `write ${amount}, with no unit`;
  return "a quantity is a number with an optional suffix, such as 2, 250m, 128Mi or 1G";
}

/** `wanted` is a field's shape, or the type of one value. */
export function wrongTypeHint(value: unknown, wanted: Field["shape"] | Field["type"]): string | undefined {
  if (wanted === "list") return `this field is a list: start each entry with "- "`;
  if (wanted === "map" || structOf(wanted)) {
    return Array.isArray(value)
      ? `this is a mapping, not a list: remove the "- "`
      : `write "key: value" pairs here`;
  }
  if (wanted === "string" || wanted === "bytes") {
    if (typeof value === "boolean") {
      return "put the value in quotes: YAML reads a bare true, false, yes, no, on, off, y or n as a boolean";
    }
    return typeof value === "number" ? "put the value in quotes: YAML reads it as a number" : undefined;
  }
  if (wanted === "bool") return "write true or false, with no quotes";
  if (wanted === "int32" || wanted === "int64") {
    return Number.isInteger(value) ? "the number is too large" : "write a whole number, with no quotes";
  }
}
