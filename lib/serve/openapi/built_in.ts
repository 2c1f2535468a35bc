/** The schemas of built-in types, made from the field table. */
import { type Field, shortName, structOf, type StructType, type TypeId } from "../../api/schema/schema.ts";
import { DIVISIONS } from "../../apiserver/field_management/list_types_generated.ts";
import { own } from "../../base/records.ts";
import { descriptionOf } from "../../kubectl/read/field_notes.ts";
import { annotated, reference, type Schema, type Schemas } from "./schema.ts";

const MACHINERY = "io.k8s.apimachinery.pkg";
const META = `${MACHINERY}.apis.meta.v1`;

const PRIMITIVES: Schemas = {
  bool: { type: "boolean" },
  bytes: { type: "string", format: "byte" },
  float64: { type: "number", format: "double" },
  int32: { type: "integer", format: "int32" },
  int64: { type: "integer", format: "int64" },
  string: { type: "string" },
};

const ZEROS: Record<TypeId, unknown> = { bool: false, float64: 0, int32: 0, int64: 0, string: "" };

/** The types that have a name but no fields, each with its package. */
const NAMED: Record<TypeId, [string, Schema]> = {
  Quantity: [`${MACHINERY}.api.resource`, { oneOf: [{ type: "string" }, { type: "number" }] }],
  IntOrString: [`${MACHINERY}.util.intstr`, {
    format: "int-or-string",
    oneOf: [{ type: "integer" }, { type: "string" }],
  }],
  Time: [META, { type: "string", format: "date-time" }],
  MicroTime: [META, { type: "string", format: "date-time" }],
  "any.FieldsV1": [META, { type: "object" }],
  "any.Patch": [META, { type: "object" }],
  "any.RawExtension": [`${MACHINERY}.runtime`, { type: "object" }],
};

const PACKAGES: Record<string, string> = {
  meta: `${MACHINERY}.apis`,
  apiextensions: "io.k8s.apiextensions-apiserver.pkg.apis",
  apiregistration: "io.k8s.kube-aggregator.pkg.apis",
};

/** `core.v1.Pod` is `io.k8s.api.core.v1.Pod`. */
export function schemaName(type: TypeId): string {
  if (structOf(type)) return `${own(PACKAGES, type.split(".")[0]) ?? "io.k8s.api"}.${type}`;
  // All other free-form types are parts of a CustomResourceDefinition.
  return `${own(NAMED, type)?.[0] ?? `${PACKAGES.apiextensions}.apiextensions.v1`}.${shortName(type)}`;
}

/** Adds the type to `schemas`, with all that it is made of, and gives what stands for it. */
export function addType(schemas: Schemas, type: TypeId): Schema {
  if (type.startsWith("[]")) return { type: "array", items: addType(schemas, type.slice(2)) };
  const primitive = own(PRIMITIVES, type);
  if (primitive) return primitive;
  const name = schemaName(type);
  if (!schemas[name]) {
    // Some types contain themselves, so the name is taken before the fields are visited.
    schemas[name] = own(NAMED, type)?.[1] ?? (type.endsWith("Status") ? { type: "object" } : {});
    const struct = structOf(type);
    if (struct) schemas[name] = structSchema(schemas, struct);
  }
  return reference(name);
}

function structSchema(schemas: Schemas, { id, fields }: StructType): Schema {
  const all = [...fields.values()];
  const required = all.filter((field) => field.required).map(({ name }) => name);
  return {
    type: "object",
    required: required.length > 0 ? required : undefined,
    properties: Object.fromEntries(all.map((field) => [field.name, fieldSchema(schemas, id, field)])),
    "x-kubernetes-map-type": own(DIVISIONS, id),
  };
}

/** Go's zero value, which the API server gives as the default of whatever is held by value. */
function zeroOf(type: TypeId): unknown {
  return structOf(type) ? {} : own(ZEROS, type);
}

function fieldSchema(schemas: Schemas, owner: TypeId, field: Field): Schema {
  const value = addType(schemas, field.type);
  const entry = annotated(value, { default: zeroOf(field.type) });
  const shaped: Schema = field.shape === "list"
    ? { type: "array", items: entry }
    : field.shape === "map"
    ? { type: "object", additionalProperties: entry }
    : value.$ref
    ? { allOf: [value] }
    : value;
  const isByValue = field.always && !field.pointer && field.shape === "single";
  return annotated(shaped, {
    description: descriptionOf(owner, field.name),
    default: field.default ?? (isByValue ? zeroOf(field.type) : undefined),
    enum: field.allowed,
    "x-kubernetes-patch-merge-key": field.mergeKey,
    "x-kubernetes-patch-strategy": field.strategy.join(",") || undefined,
    ...divisionOf(owner, field),
  });
}

/** How server-side apply divides the field among its managers. */
function divisionOf(owner: TypeId, { name, shape }: Field): Schema {
  const division = own(DIVISIONS, `${owner} ${name}`);
  if (shape !== "list") return { "x-kubernetes-map-type": division };
  if (typeof division !== "object") return { "x-kubernetes-list-type": division ?? "atomic" };
  return { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": Object.keys(division) };
}
