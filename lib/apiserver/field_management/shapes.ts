/** How a value divides into fields that can be owned: by the built-in tables, or by a custom kind's schema. */
import { fieldOf, structOf, typeOfKind } from "../../api/schema/schema.ts";
import { asFields, type Fields, isRecord, own, stableJson } from "../../base/records.ts";
import { DIVISIONS } from "./list_types_generated.ts";

/** What a value may be. Free-form JSON may be all three. */
export interface Shape {
  scalar?: "string" | "numeric" | "boolean" | "any";
  list?: ListShape;
  map?: MapShape;
}

export interface ListShape {
  item: Shape;
  /** "set", or each key with its default or null. Without it the list is atomic. */
  keys?: "set" | Fields;
}

export interface MapShape {
  isAtomic?: boolean;
  /** Undefined unless the schema names the field. */
  named?(name: string): Shape | undefined;
  /** The shape of any other entry. */
  rest?: Shape;
}

export const DEDUCED: Shape = { scalar: "any" };
DEDUCED.list = { item: DEDUCED };
DEDUCED.map = { rest: DEDUCED };

const OPAQUE: Shape = { ...DEDUCED, map: { rest: DEDUCED, isAtomic: true } };

const SCALARS: Record<string, Shape["scalar"]> = {
  bool: "boolean",
  boolean: "boolean",
  bytes: "string",
  string: "string",
  float64: "numeric",
  int32: "numeric",
  int64: "numeric",
  integer: "numeric",
  number: "numeric",
};

function shapeOfType(type: string, division = own(DIVISIONS, type)): Shape {
  if (type.startsWith("[]")) return { list: { item: shapeOfType(type.slice(2)) } };
  if (type.startsWith("any.")) return OPAQUE;
  if (!structOf(type)) return { scalar: own(SCALARS, type) ?? "any" };
  return { map: { isAtomic: division === "atomic", named: (name) => shapeOfField(type, name) } };
}

function shapeOfField(owner: string, name: string): Shape | undefined {
  const field = fieldOf(owner, name);
  if (!field) return undefined;
  const division = own(DIVISIONS, `${owner} ${name}`);
  if (field.shape === "single") return shapeOfType(field.type, division);
  const item = shapeOfType(field.type);
  if (field.shape === "map") return { map: { isAtomic: division === "atomic", rest: item } };
  return { list: { item, keys: division as ListShape["keys"] } };
}

export function builtInShape(apiVersion: string, kind: string): Shape | undefined {
  const type = typeOfKind(apiVersion, kind);
  return type === undefined ? undefined : shapeOfType(type);
}

/** `schema` is a definition's openAPIV3Schema. Without one, the shape is deduced from the values. */
export function customShape(schema: unknown): Shape {
  const given = isRecord(schema) ? schema : { "x-kubernetes-preserve-unknown-fields": true };
  return shapeOfSchema({ ...given, type: "object", "x-kubernetes-embedded-resource": true });
}

function shapeOfSchema(schema: Fields): Shape {
  if (schema.type === "array") return { list: listOfSchema(schema) };
  if (schema.type === "object") return { map: mapOfSchema(schema) };
  const scalar = own(SCALARS, String(schema.type));
  return scalar ? { scalar } : { ...DEDUCED, map: mapOfSchema(schema) };
}

function listOfSchema(schema: Fields): ListShape {
  const items = asFields(schema.items);
  const [type, names] = [schema["x-kubernetes-list-type"], schema["x-kubernetes-list-map-keys"]];
  const defaultOf = (name: string): unknown =>
    asFields(own(asFields(items.properties), name)).default ?? null;
  const keys = type === "map" && Array.isArray(names)
    ? Object.fromEntries(names.map((name) => [name, defaultOf(name)]))
    : undefined;
  return { item: shapeOfSchema(items), keys: type === "set" ? type : keys };
}

function mapOfSchema(schema: Fields): MapShape {
  const { properties, additionalProperties: others } = schema;
  const isOpen = schema["x-kubernetes-preserve-unknown-fields"] || others === true || !properties;
  return {
    isAtomic: schema["x-kubernetes-map-type"] === "atomic",
    rest: isRecord(others) ? shapeOfSchema(others) : isOpen ? DEDUCED : undefined,
    named(name): Shape | undefined {
      if (schema["x-kubernetes-embedded-resource"] && ["apiVersion", "kind", "metadata"].includes(name)) {
        return shapeOfField("core.v1.ConfigMap", name);
      }
      const property = own(asFields(properties), name);
      return isRecord(property) ? shapeOfSchema(property) : undefined;
    },
  };
}

/** The step that leads to an item of an associative list or a set. */
export function stepTo(item: unknown, keys: "set" | Fields): string {
  if (keys === "set") return `v:${stableJson(item)}`;
  const values = Object.entries(keys).map((
    [key, usual],
  ) => [key, own(asFields(item), key) ?? usual ?? undefined]);
  return `k:${stableJson(Object.fromEntries(values))}`;
}

/** A part of a value that can be owned by itself. */
export interface Part {
  step: string;
  value: unknown;
  shape: Shape;
  /** A struct's field, as opposed to an entry of a map or list. */
  isNamed: boolean;
}

/** Undefined for a value that is owned whole. */
export function partsOf(value: unknown, { list, map }: Shape): Part[] | undefined {
  if (Array.isArray(value) && list?.keys) {
    return value.map((item) => ({
      step: stepTo(item, list.keys!),
      value: item,
      shape: list.item,
      isNamed: false,
    }));
  }
  if (!isRecord(value) || !map || map.isAtomic) return undefined;
  return Object.keys(value).filter((name) => value[name] !== undefined).map((name) => {
    const named = map.named?.(name);
    return { step: `f:${name}`, value: value[name], shape: named ?? map.rest ?? DEDUCED, isNamed: !!named };
  });
}

/** A list or a map, as `like` is, made of the parts. */
export function assemble(like: unknown, parts: Part[]): unknown {
  if (Array.isArray(like)) return parts.map(({ value }) => value);
  return Object.fromEntries(parts.map(({ step, value }) => [step.slice(2), value]));
}
