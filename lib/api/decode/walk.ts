/** Copies JSON data along the field table, keeping what Go's structs would keep. */
import { entry, type Fields, isRecord, setOwn } from "../../base/records.ts";
import { type Field, structIn, structOf, type StructType, type TypeId } from "../schema/schema.ts";
import type { BadValue, Path } from "./faults.ts";
import { Malformed, Mismatch, readScalar, ZERO_VALUES } from "./scalars.ts";

export const MAX_DEPTH = 200;

/** Where a walk stands, and what it has found wrong. */
export interface Walk {
  path: Path;
  unknown: Path[];
  bad: BadValue[];
  tooDeep: boolean;
}

export function newWalk(): Walk {
  return { path: [], unknown: [], bad: [], tooDeep: false };
}

/** By decoded struct: the lists that were given as `[]`. They are not stored, but a refusal quotes them so. */
export const emptyLists = new WeakMap<Fields, string[]>();

function refuse(walk: Walk, value: unknown, problem: Mismatch | Malformed): undefined {
  walk.bad.push({ path: [...walk.path], value, problem });
}

/** Once true it stays so, which ends the walk of a cyclic value at once. */
function isTooDeep(walk: Walk, depth: number): boolean {
  return walk.tooDeep ||= depth > MAX_DEPTH;
}

/** Free-form JSON, copied as it is. */
export function copyJson(walk: Walk, value: unknown, depth: number): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (isTooDeep(walk, depth)) return undefined;
  if (value instanceof Date) return value.toJSON();
  if (Array.isArray(value)) return value.map((item) => copyJson(walk, item, depth + 1));
  const copy: Fields = {};
  for (const [key, item] of Object.entries(value)) {
    if (item !== undefined) setOwn(copy, key, copyJson(walk, item, depth + 1));
  }
  return copy;
}

function zeroOf(walk: Walk, type: TypeId): unknown {
  const struct = structOf(type);
  return struct ? decodeStruct(walk, {}, struct) : ZERO_VALUES.get(type);
}

function decodeValue(walk: Walk, value: unknown, type: TypeId): unknown {
  if (type === "string" && typeof value === "string") return value;
  if (value === null || value === undefined) return zeroOf(walk, type) ?? null;
  const scalar = readScalar(value, type);
  if (scalar instanceof Mismatch || scalar instanceof Malformed) return refuse(walk, value, scalar);
  if (scalar !== undefined) return scalar;
  const struct = structOf(type);
  if (struct) {
    return isRecord(value) ? decodeStruct(walk, value, struct) : refuse(walk, value, new Mismatch(type));
  }
  if (type.startsWith("[]")) return decodeList(walk, value, type.slice(2));
  return copyJson(walk, value, walk.path.length);
}

function decodeEntry(walk: Walk, key: string | number, value: unknown, type: TypeId): unknown {
  walk.path.push(key);
  const decoded = decodeValue(walk, value, type);
  walk.path.pop();
  return decoded;
}

function decodeList(walk: Walk, value: unknown, type: TypeId): unknown[] | undefined {
  if (!Array.isArray(value)) return refuse(walk, value, new Mismatch("list"));
  return value.map((item, index) => decodeEntry(walk, index, item, type) ?? zeroOf(walk, type) ?? null);
}

/** Undefined when it has no entries. */
function decodeMap(walk: Walk, value: unknown, type: TypeId): Fields | undefined {
  if (!isRecord(value)) return refuse(walk, value, new Mismatch("map"));
  let map: Fields | undefined;
  for (const key of Object.keys(value)) {
    const decoded = value[key] === undefined ? undefined : decodeEntry(walk, key, value[key], type);
    if (decoded !== undefined) setOwn<unknown>(map ??= {}, key, decoded);
  }
  return map;
}

/** Undefined when the value is one that is not stored. */
function decodeField(walk: Walk, value: unknown, field: Field): unknown {
  if (field.shape === "map") return decodeMap(walk, value, field.type);
  const struct = field.shape === "single" && structIn(field);
  if (struct && isRecord(value)) return decodeStruct(walk, value, struct);
  if (field.shape === "list") {
    const list = decodeList(walk, value, field.type);
    return list?.length || field.always ? list : undefined;
  }
  const decoded = decodeValue(walk, value, field.type);
  return decoded || field.pointer || field.type === "IntOrString" || field.type.startsWith("any.")
    ? decoded
    : undefined;
}

function fillAbsent(walk: Walk, result: Fields, struct: StructType): void {
  for (const { name, shape, type, required } of struct.always) {
    if (result[name] !== undefined) continue;
    const zero = shape === "single" ? zeroOf(walk, type) : shape === "list" && required ? [] : undefined;
    if (zero !== undefined) result[name] = zero;
  }
}

export function decodeStruct(walk: Walk, value: Fields, struct: StructType): Fields {
  const result: Fields = {};
  if (isTooDeep(walk, walk.path.length)) return result;
  const keys = Object.keys(value);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const item = value[key];
    if (item === undefined) continue;
    const field = struct.fields.get(key);
    if (!field) walk.unknown.push([...walk.path, key]);
    else if (typeof item === "string" && item !== "" && field.isText) result[key] = item;
    else if (item !== null) {
      walk.path.push(key);
      const decoded = decodeField(walk, item, field);
      walk.path.pop();
      if (decoded !== undefined) result[key] = decoded;
      else if (field.shape === "list") entry(emptyLists, result, (): string[] => []).push(key);
    }
  }
  fillAbsent(walk, result, struct);
  return result;
}
