/** The structural schema of a custom kind, and how a value's parts pair with it. */
import { asFields, isRecord, own, sortedEntries, stableJson } from "../../base/records.ts";
import type { Field } from "../validation/field.ts";

export interface ValidationRule {
  rule: string;
  message?: string;
  messageExpression?: string;
  reason?: string;
  fieldPath?: string;
  optionalOldSelf?: boolean;
}

export interface Schema {
  type?: string;
  format?: string;
  nullable?: boolean;
  default?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: boolean;
  exclusiveMaximum?: boolean;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  minProperties?: number;
  maxProperties?: number;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  "x-kubernetes-embedded-resource"?: boolean;
  "x-kubernetes-int-or-string"?: boolean;
  "x-kubernetes-list-map-keys"?: string[];
  "x-kubernetes-list-type"?: string;
  "x-kubernetes-preserve-unknown-fields"?: boolean;
  "x-kubernetes-validations"?: ValidationRule[];
}

/** A value, with its schema, its place, and what stood there before an update. */
export interface Part {
  schema: Schema;
  value: unknown;
  old?: unknown;
  field: Field;
}

/** Hears of a check that Podlab cannot make. The reason reads like "it calls url(string)". */
export type Undecided = (field: Field, what: string, reason: string) => void;

export function schemaOfKey({ properties, additionalProperties }: Schema, key: string): Schema | undefined {
  return own(properties, key) ?? (isRecord(additionalProperties) ? additionalProperties : undefined);
}

/** What tells an item of a list of type `map` from the others. */
export function keysOfItem(list: Schema, item: unknown): unknown {
  const keys = list["x-kubernetes-list-map-keys"] ?? [];
  return Object.fromEntries(keys.map((key) => [key, own(asFields(item), key)]));
}

/** The parts that have a schema. Only in a list of type `map` does an item have an earlier self. */
export function partsOf({ schema, value, old, field }: Part, bracketsKeys = false): Part[] {
  if (isRecord(value)) {
    return sortedEntries(value).flatMap(([key, each]) => {
      const inner = schemaOfKey(schema, key);
      const place = bracketsKeys && !own(schema.properties, key) ? field.key(key) : field.at(key);
      return inner ? [{ schema: inner, value: each, old: own(asFields(old), key), field: place }] : [];
    });
  }
  const { items } = schema;
  if (!Array.isArray(value) || !items) return [];
  const idOf = (item: unknown): string => stableJson(keysOfItem(schema, item));
  const isMap = schema["x-kubernetes-list-type"] === "map" && Array.isArray(old);
  const before = new Map(isMap ? old.map((item) => [idOf(item), item]) : []);
  return value.map((item, i) => ({
    schema: items,
    value: item,
    old: before.get(idOf(item)),
    field: field.at(i),
  }));
}
