/** What an expression works on, and the two ways in which it can end without a value. */
import type { Fields } from "../../base/records.ts";
import type { Quantity } from "../quantity.ts";

export interface Semver {
  readonly numbers: readonly bigint[];
  readonly prerelease: readonly string[];
}

export type Opaque =
  | { readonly type: "quantity"; readonly quantity: Quantity }
  | { readonly type: "semver"; readonly semver: Semver }
  | { readonly type: "optional"; readonly value?: CelValue }
  | { readonly type: "type"; readonly name: string };

/** An int is a bigint and a double is a number. A map or an object is a Map. */
export type CelValue = null | boolean | bigint | number | string | CelValue[] | CelMap | Opaque;
export interface CelMap extends Map<CelValue, CelValue> {}

/** Thrown while evaluating. It is no Error, as `||` and `all` absorb many and need no stack. */
export class Failure {
  constructor(readonly kind: "error" | "unsupported", readonly text: string, readonly absent?: string) {}
}

/** Ends with an error that Kubernetes would give too, in these words. */
export function fail(message: string): never {
  throw new Failure("error", message);
}

/** Ends without saying what Kubernetes would do. */
export function lack(reason: string): never {
  throw new Failure("unsupported", reason);
}

/** A map whose values are found when they are asked for. */
export function lazyMap(find: (key: CelValue) => CelValue | undefined, known: CelMap = new Map()): CelMap {
  return Object.assign(new Map(known), { get: find });
}

/** A map that answers `fallback` for the keys that it lacks. */
export function mapWithDefault(entries: CelMap, fallback: CelValue): CelMap {
  return lazyMap((key) => entries.get(key) ?? fallback, entries);
}

/** JSON as the API server decodes it: whole numbers are ints. No built-in kind has a field that is a double. */
export function fromJson(json: unknown): CelValue {
  if (typeof json === "number") return Number.isInteger(json) ? BigInt(json) : json;
  if (typeof json === "string" || typeof json === "boolean" || typeof json === "bigint") return json;
  if (Array.isArray(json)) return json.map(fromJson);
  if (typeof json !== "object" || json === null) return null;
  const map: CelMap = new Map();
  for (const key of Object.keys(json)) {
    const value = (json as Fields)[key];
    if (value !== undefined) map.set(key, fromJson(value));
  }
  return map;
}

export function optional(value: CelValue | undefined): CelValue {
  return { type: "optional", value };
}

export function isOpaque<T extends Opaque["type"]>(value: CelValue, type: T): value is Opaque & { type: T } {
  return typeof value === "object" && value !== null && "type" in value && value.type === type;
}

export function isNumeric(value: CelValue): value is bigint | number {
  return typeof value === "bigint" || typeof value === "number";
}

export function typeOf(value: CelValue): string {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "bool";
  if (isNumeric(value)) return typeof value === "bigint" ? "int" : "double";
  if (value === null) return "null_type";
  return Array.isArray(value) ? "list" : value instanceof Map ? "map" : value.type;
}

export function int64(value: bigint): bigint {
  return BigInt.asIntN(64, value) === value ? value : fail("integer overflow");
}

const MOST_STEPS = 500_000;
let stepsLeft = Infinity;

/** Runs `work` on a budget of steps. An evaluation within another, as of a variable, shares the outer budget. */
export function bounded<T>(work: () => T): T {
  if (stepsLeft !== Infinity) return work();
  stepsLeft = MOST_STEPS;
  try {
    return work();
  } finally {
    stepsLeft = Infinity;
  }
}

/** Kubernetes has a cost limit too, but counts in its own way, so running out decides nothing. */
export function spend(steps: number): void {
  if ((stepsLeft -= steps) < 0) throw new RangeError(`it takes more than ${MOST_STEPS} steps`);
}
