/** What the API server finds wrong with a CustomResourceDefinition. Its validation rules are not compiled. */
import { equal, isRecord, sortedEntries } from "../../base/records.ts";
import type { Field } from "../validation/field.ts";
import type { Check } from "../validation/object.ts";
import type { DefinedVersion, Definition } from "./definition.ts";
import type { Schema } from "./schema.ts";

const TYPES = ["array", "boolean", "integer", "number", "object", "string"];

export const checkDefinition: Check<Definition> = ({ metadata, spec, status }, root, old) => {
  const { group = "", scope, names, versions = [] } = spec;
  const field = root.at("spec");
  if (metadata.name !== `${names.plural ?? ""}.${group}`) {
    root.at("metadata").at("name").invalid(metadata.name, 'must be spec.names.plural+"."+spec.group');
  }
  if (!group) field.at("group").required();
  else if (!group.includes(".")) field.at("group").invalid(group, "should be a domain with at least one dot");
  field.at("scope").requiredOneOf(scope, ["Cluster", "Namespaced"]);
  checkVersions(versions, field);
  for (const name of ["plural", "singular", "kind", "listKind"] as const) {
    if (!names[name]) field.at("names").at(name).required();
  }
  if (old?.status?.conditions?.some(({ type, status }) => type === "Established" && status === "True")) {
    field.at("scope").immutable(scope, old.spec.scope);
    field.at("names").at("kind").immutable(names.kind, old.spec.names.kind);
  }
  root.at("status").at("storedVersions").each(status?.storedVersions, (stored, item) => {
    if (versions.some(({ name = "" }) => name === stored)) return;
    item.invalid(
      stored,
      `missing from spec.versions; ${stored} was previously a storage version, and must remain in spec.versions ` +
        `until a storage migration ensures no data remains persisted in ${stored} and removes ${stored} from status.storedVersions`,
    );
  });
};

function checkVersions(versions: DefinedVersion[], spec: Field): void {
  const schemas = versions.map(({ schema }) => schema?.openAPIV3Schema);
  // The API server moves a schema that all versions share to the top, and reports it there.
  const isShared = schemas.every((schema) => equal(schema, schemas[0]));
  spec.at("versions").each(schemas, (schema, version, index) => {
    const field = (schema && isShared ? spec.at("validation") : version.at("schema")).at("openAPIV3Schema");
    if (!schema) field.required();
    else if (index === 0 || !isShared) checkStructure(schema, field, "at the root");
  });
  const names = versions.map(({ name }) => name);
  if (new Set(names).size < names.length) {
    spec.at("versions").invalid(names, "must contain unique version names");
  }
  if (versions.filter(({ storage }) => storage).length !== 1) {
    spec.at("versions").invalid(names, "must have exactly one version marked as storage version");
  }
}

/** Decoding leaves `items` and `additionalProperties` free-form, so the shape of each keyword is checked here. */
function checkStructure(schema: Schema, field: Field, where: string): void {
  const misshapen = misshapenKeyword(schema);
  if (misshapen !== undefined) {
    return field.at(misshapen).forbidden("must have the type that OpenAPI gives it");
  }
  const { type, properties, additionalProperties, items } = schema;
  if (isRecord(additionalProperties)) {
    checkStructure(additionalProperties, field.at("additionalProperties"), "for specified object fields");
  }
  if (items) checkStructure(items, field.at("items"), "for specified array items");
  else if (type === "array") field.at("items").required("must be specified");
  for (const [key, inner] of sortedEntries(properties)) {
    checkStructure(inner, field.at("properties").key(key), "for specified object fields");
  }
  if (type) field.at("type").oneOf(type, TYPES);
  else if (!schema["x-kubernetes-int-or-string"] && !schema["x-kubernetes-preserve-unknown-fields"]) {
    field.at("type").required(`must not be empty ${where}`);
  }
}

const isText = (value: unknown): boolean => typeof value === "string";
const listOf = (holds: (item: unknown) => boolean) => (value: unknown): boolean =>
  Array.isArray(value) && value.every(holds);
const isSchema = (value: unknown): boolean =>
  isRecord(value) && misshapenKeyword(value, DEEP_SHAPES) === undefined;
const isRule = (value: unknown): boolean =>
  isRecord(value) && isText(value.rule) &&
  [value.message, value.messageExpression, value.fieldPath].every((text) => isText(text ?? ""));

const shapesWith = (isInner: (value: unknown) => boolean) =>
  new Map<string, (value: unknown) => boolean>(Object.entries({
    type: isText,
    format: isText,
    pattern: isText,
    enum: Array.isArray,
    required: listOf(isText),
    properties: (value: unknown) => isRecord(value) && Object.values(value).every(isInner),
    additionalProperties: (value: unknown) => typeof value === "boolean" || isInner(value),
    items: isInner,
    allOf: listOf(isSchema),
    anyOf: listOf(isSchema),
    oneOf: listOf(isSchema),
    not: isSchema,
    "x-kubernetes-list-map-keys": listOf(isText),
    "x-kubernetes-validations": listOf(isRule),
  }));

/** The deep shapes also look into the inner schemas, for the places that `checkStructure` does not visit. */
const [SHAPES, DEEP_SHAPES] = [shapesWith(isRecord), shapesWith(isSchema)];

function misshapenKeyword(schema: Schema, shapes = SHAPES): string | undefined {
  return Object.keys(schema).find((key) => shapes.get(key)?.(schema[key as keyof Schema]) === false);
}
