/** The fields of every built-in type. A type's row of the table is parsed when it is first asked for. */
import { entry, own } from "../../base/records.ts";
import { ROOTS, TYPES } from "./fields_generated.ts";

/** A struct, such as `core.v1.PodSpec`. */
export interface StructType {
  id: string;
  /** `PodSpec` */
  name: string;
  fields: ReadonlyMap<string, Field>;
  /** The fields that are stored even when they are not given. */
  always: readonly Field[];
  /** The fields whose default the schema itself states. */
  defaulted: readonly Field[];
}

/** A struct's id, a scalar (`string`, `int32`, `Quantity`...) or free-form JSON (`any.RawExtension`). */
export type TypeId = string;

export type Shape = "single" | "list" | "map";

export interface Field {
  name: string;
  shape: Shape;
  /** The type of the value, or of each entry. The few maps of lists have one such as `[]string`. */
  type: TypeId;
  /** Whether it is a single string. */
  isText: boolean;
  /** Go's name, where it has one of its own, such as `v1.RestartPolicy` or `v1.ResourceList`. */
  goName?: string;
  required: boolean;
  /** Whether it is stored even when it is not given. */
  always: boolean;
  /** Whether `0`, `""` and `false` differ from leaving it out. */
  pointer: boolean;
  /** The field by which a strategic merge patch pairs the entries of a list. */
  mergeKey?: string;
  /** Any of "merge", "replace" and "retainKeys". */
  strategy: readonly string[];
  allowed?: readonly string[];
  default?: unknown;
  /** Kept by `structIn`. */
  struct?: StructType | null;
}

/** Reads `name:type,option,option=value`, where a list's type starts with `[]` and a map's with `{}`. */
function parseField(text: string): Field {
  const [head, ...rest] = text.split(",");
  const [name, type] = head.split(":");
  const options = new Map(rest.map((option) => option.split("=") as [string, string]));
  const shape = type.startsWith("[]") ? "list" : type.startsWith("{}") ? "map" : "single";
  return {
    name,
    shape,
    type: shape === "single" ? type : type.slice(2),
    isText: type === "string",
    goName: options.get("go"),
    required: options.has("required"),
    always: options.has("always"),
    pointer: options.has("pointer"),
    mergeKey: options.get("merge"),
    strategy: options.get("strategy")?.split("|") ?? [],
    allowed: options.get("enum")?.split("|"),
    default: options.has("default") ? JSON.parse(options.get("default")!) : undefined,
    struct: undefined,
  };
}

function parseStruct(id: string, row: string): StructType {
  const fields = row.split(" ").map(parseField);
  return {
    id,
    name: shortName(id),
    fields: new Map(fields.map((field) => [field.name, field])),
    always: fields.filter((field) => field.always),
    defaulted: fields.filter((field) => field.default !== undefined),
  };
}

const structs = new Map<TypeId, StructType>();

/** Undefined for a type that is no struct. */
export function structOf(type: TypeId | undefined): StructType | undefined {
  if (type === undefined) return undefined;
  const known = structs.get(type);
  if (known) return known;
  const row = own(TYPES, type);
  return row === undefined ? undefined : structs.set(type, parseStruct(type, row)).get(type);
}

const ROOTS_BY_KIND = new Map<string, Map<string, TypeId>>();
for (const [root, type] of Object.entries(ROOTS)) {
  const [apiVersion, kind] = root.split(" ");
  entry(ROOTS_BY_KIND, kind, () => new Map()).set(apiVersion, type);
}

/** Undefined for a custom kind, and for a version that is not served. */
export function typeOfKind(apiVersion: string, kind: string): TypeId | undefined {
  return ROOTS_BY_KIND.get(kind)?.get(apiVersion);
}

/** The struct that a field holds, or each of its entries. */
export function structIn(field: Field): StructType | undefined {
  if (field.struct === undefined) field.struct = structOf(field.type) ?? null;
  return field.struct ?? undefined;
}

export function fieldOf(type: TypeId | undefined, name: string): Field | undefined {
  return structOf(type)?.fields.get(name);
}

/** A type's name without its package. */
export function shortName(type: TypeId): string {
  return type.slice(type.lastIndexOf(".") + 1);
}
