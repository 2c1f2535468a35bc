/** Equality and order of CEL's values. */
import { compareQuantities } from "../quantity.ts";
import { compareSemvers } from "./semver.ts";
import { type CelValue, isNumeric, isOpaque, lack, spend, typeOf } from "./values.ts";

export function equal(a: CelValue, b: CelValue): boolean {
  spend(1);
  if (isNumeric(a) && isNumeric(b)) return a <= b && a >= b;
  if (typeof a !== "object" || a === null || b === null) return a === b;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((x, i) => equal(x, b[i]));
  if (a instanceof Map) {
    return b instanceof Map && a.size === b.size &&
      [...a].every(([key, value]) => b.has(key) && equal(value, b.get(key)!));
  }
  if (a.type === "type") return isOpaque(b, "type") && a.name === b.name;
  if (a.type === "optional") {
    if (!isOpaque(b, "optional")) return false;
    return a.value === undefined || b.value === undefined ? a.value === b.value : equal(a.value, b.value);
  }
  if (a.type === "quantity" && isOpaque(b, "quantity")) {
    return compareQuantities(a.quantity, b.quantity) === 0;
  }
  if (a.type === "semver" && isOpaque(b, "semver")) return compareSemvers(a.semver, b.semver) === 0;
  return lack(`it compares ${typeOf(a)} with ${typeOf(b)}`);
}

export function includes(list: CelValue[], value: CelValue): boolean {
  return list.some((item) => equal(value, item));
}

/** Below, at or above zero; undefined if the two have no order. */
export function order(a: CelValue, b: CelValue): number | undefined {
  if (Number.isNaN(a) || Number.isNaN(b)) lack("it orders NaN");
  if (isNumeric(a) && isNumeric(b)) return a < b ? -1 : a > b ? 1 : 0;
  if (typeof a === "boolean" && typeof b === "boolean") return Number(a) - Number(b);
  if (typeof a !== "string" || typeof b !== "string") return undefined;
  // Go orders by code point, where `<` orders by UTF-16 unit.
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
