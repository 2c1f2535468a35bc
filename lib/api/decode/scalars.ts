/** Reads one value that is no struct, list or map, as the API server's Go types do. */
import { InputError, orFault } from "../../base/errors.ts";
import { remembering } from "../../base/records.ts";
import { formatQuantity, hasKnownSuffix, parseGivenQuantity } from "../quantity.ts";
import type { TypeId } from "../schema/schema.ts";
import { quantityHint } from "./hints.ts";

/** A value of the wrong JSON type. */
export class Mismatch {
  /** `wanted` is the Go type that it was read as. */
  constructor(readonly wanted: string) {}
}

/** A value of the right JSON type that does not parse. */
export class Malformed {
  constructor(readonly message: string, readonly hint?: string) {}
}

export const NOT_A_QUANTITY =
  "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
const QUANTITY_SHAPE = /^[+-]?\d*(\.\d*)?[eEinumkKMGTP]*[-+]?\d*$/;
const TIME_LAYOUT = "2006-01-02T15:04:05Z07:00";
const TIME_PARTS: [layout: string, pattern: RegExp][] = [
  ["2006", /^\d{4}/],
  ["-", /^-/],
  ["01", /^\d\d/],
  ["-", /^-/],
  ["02", /^\d\d/],
  ["T", /^T/],
  ["15", /^\d\d/],
  [":", /^:/],
  ["04", /^\d\d/],
  [":", /^:/],
  ["05", /^\d\d(\.\d+)?/],
  ["Z07:00", /^(Z|[+-]\d\d:\d\d)$/],
];

function readInteger(value: unknown, type: "int32" | "int64"): unknown {
  const limit = type === "int32" ? 2 ** 31 : 2 ** 63;
  const fits = typeof value === "number" && Number.isInteger(value) && value >= -limit && value < limit;
  return fits ? value : new Mismatch(type);
}

function readQuantity(value: unknown): string | Malformed {
  return canonicalQuantity(typeof value === "string" || typeof value === "number" ? String(value) : "");
}

const canonicalQuantity = remembering((given): string | Malformed => {
  const text = given.trim();
  const quantity = orFault(() => parseGivenQuantity(text));
  if (!(quantity instanceof InputError)) return formatQuantity(quantity);
  if (text === "" || !QUANTITY_SHAPE.test(text)) return new Malformed(NOT_A_QUANTITY, quantityHint(text));
  if (hasKnownSuffix(text)) return new Malformed(quantity.message);
  return new Malformed("unable to parse quantity's suffix", quantityHint(text));
});

function timeProblem(text: string): Malformed {
  const refuse = (why: string): Malformed =>
    new Malformed(`parsing time ${JSON.stringify(text)}${why}`, "write a time such as 2025-01-01T00:00:00Z");
  let rest = text;
  for (const [layout, pattern] of TIME_PARTS) {
    const part = pattern.exec(rest);
    if (!part) return refuse(` as "${TIME_LAYOUT}": cannot parse ${JSON.stringify(rest)} as "${layout}"`);
    rest = rest.slice(part[0].length);
  }
  return refuse(": out of range");
}

/** Times are stored in UTC, to the second or to the microsecond. */
function readTime(value: unknown, type: "Time" | "MicroTime"): unknown {
  // Some YAML parsers turn a timestamp into a Date.
  const text = value instanceof Date ? value.toJSON() : value;
  if (typeof text !== "string") return new Mismatch("string");
  const [, seconds, fraction = "", zone] =
    /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)$/.exec(text) ?? [];
  const time = seconds === undefined ? NaN : Date.parse(seconds + zone);
  if (Number.isNaN(time)) return timeProblem(text);
  const utc = zone === "Z" ? seconds : new Date(time).toISOString().slice(0, 19);
  return type === "Time" ? `${utc}Z` : `${utc}.${fraction.padEnd(6, "0").slice(0, 6)}Z`;
}

/** The offset that Go's decoder blames, or -1. It skips line breaks. */
function base64Fault(text: string): number {
  const data = /^[A-Za-z0-9+/\r\n]*/.exec(text)![0];
  const loose = data.replace(/[\r\n]/g, "").length % 4;
  const rest = text.slice(data.length);
  if (rest === "") return loose === 0 ? -1 : text.length - loose;
  if (rest[0] !== "=" || loose < 2) return data.length;
  const padding = (loose === 2 ? /^=[\r\n]*=[\r\n]*/ : /^=[\r\n]*/).exec(rest)?.[0];
  if (padding === undefined) return /^=[\r\n]*$/.test(rest) ? text.length : data.length;
  return padding === rest ? -1 : data.length + padding.length;
}

function readBytes(value: unknown): unknown {
  if (typeof value !== "string") return new Mismatch("[]uint8");
  const fault = base64Fault(value);
  if (fault < 0) return value.replace(/[\r\n]/g, "");
  return new Malformed(
    `illegal base64 data at input byte ${fault}`,
    "encode the value as base64; a Secret takes plain text under stringData",
  );
}

/** The value as stored, a Mismatch or a Malformed; undefined when `type` is no scalar. */
export function readScalar(value: unknown, type: TypeId): unknown {
  switch (type) {
    case "string":
      return typeof value === "string" ? value : new Mismatch(type);
    case "bool":
      return typeof value === "boolean" ? value : new Mismatch(type);
    case "int32":
    case "int64":
      return readInteger(value, type);
    case "float64":
      return Number.isFinite(value) ? value : new Mismatch(type);
    case "IntOrString":
      return typeof value === "string" ? value : readInteger(value, "int32");
    case "Quantity":
      return readQuantity(value);
    case "Time":
    case "MicroTime":
      return readTime(value, type);
    case "bytes":
      return readBytes(value);
  }
}

/** What Go holds for a scalar that was not given. */
export const ZERO_VALUES: ReadonlyMap<TypeId, unknown> = new Map<TypeId, unknown>([
  ["string", ""],
  ["bytes", ""],
  ["bool", false],
  ["int32", 0],
  ["int64", 0],
  ["float64", 0],
  ["IntOrString", 0],
  ["Quantity", "0"],
]);
