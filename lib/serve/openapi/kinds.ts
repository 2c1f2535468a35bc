/** The schema of a kind, built in or custom, and that of its list. */
import type { KindInfo } from "../../api/schema/kinds.ts";
import { typeOfKind } from "../../api/schema/schema.ts";
import { isRecord } from "../../base/records.ts";
import { addType, schemaName } from "./built_in.ts";
import { annotated, groupVersionKind, KIND_KEY, reference, type Schema, type Schemas } from "./schema.ts";

const ANY_OBJECT: Schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

function header(schemas: Schemas, metadata: string, notes: Schema = {}): Schemas {
  return {
    apiVersion: { type: "string" },
    kind: { type: "string" },
    metadata: { allOf: [addType(schemas, `meta.v1.${metadata}`)], ...notes },
  };
}

const TYPES = [undefined, "array", "boolean", "integer", "number", "object", "string"];

/** A schema that clients cannot read would cost them the whole document, and with it every other kind. */
function isReadable(schema: unknown): boolean {
  if (!isRecord(schema)) return false;
  const { $ref, type, format = "", description = "", required = [], properties = {}, items } = schema;
  const { additionalProperties: values = true, allOf = [] } = schema;
  return $ref === undefined && TYPES.some((known) => known === type) &&
    Array.isArray(required) && [format, description, ...required].every((text) => typeof text === "string") &&
    isRecord(properties) && Object.values(properties).every(isReadable) &&
    Array.isArray(allOf) && allOf.every(isReadable) &&
    (items === undefined || isReadable(items)) && (typeof values === "boolean" || isReadable(values));
}

/** Spells out what Kubernetes' extensions imply, as the API server does when it publishes a definition. */
function unfolded(schemas: Schemas, given: Schema): Schema {
  const schema = { ...given };
  const { items, properties, additionalProperties: values } = given;
  if (items) schema.items = unfolded(schemas, items);
  if (values && values !== true) schema.additionalProperties = unfolded(schemas, values);
  if (properties) {
    schema.properties = Object.fromEntries(
      Object.entries(properties).map(([name, field]) => [name, unfolded(schemas, field)]),
    );
  }
  if (schema["x-kubernetes-int-or-string"]) schema.anyOf ??= [{ type: "integer" }, { type: "string" }];
  if (schema["x-kubernetes-embedded-resource"]) {
    schema.properties = { ...schema.properties, ...header(schemas, "ObjectMeta") };
    schema.required = [...new Set([...schema.required ?? [], "kind", "apiVersion"])];
  }
  return schema;
}

/** Gives the name of the kind's schema. A custom kind with no `defined` schema may hold anything. */
export function addKind(schemas: Schemas, kind: KindInfo, defined?: unknown): string {
  const type = typeOfKind(kind.apiVersion, kind.kind);
  const name = type
    ? schemaName(type)
    : [...kind.group.split(".").reverse(), kind.version, kind.kind].join(".");
  if (type) addType(schemas, type);
  else {
    const schema = unfolded(schemas, isReadable(defined) ? defined as Schema : ANY_OBJECT);
    schemas[name] = { ...schema, properties: { ...schema.properties, ...header(schemas, "ObjectMeta") } };
  }
  schemas[name][KIND_KEY] = [groupVersionKind(kind)];
  return name;
}

export function addList(schemas: Schemas, kind: KindInfo, itemName: string): string {
  const zero = kind.builtIn ? { default: {} } : {};
  schemas[`${itemName}List`] = {
    type: "object",
    required: ["items"],
    properties: {
      ...header(schemas, "ListMeta", zero),
      items: { type: "array", items: annotated(reference(itemName), zero) },
    },
    [KIND_KEY]: [groupVersionKind({ ...kind, kind: `${kind.kind}List` })],
  };
  return `${itemName}List`;
}
