/** The messages whose JSON is not an object of their fields. Undefined stands for Go's null. */
import type { Fields } from "../../base/records.ts";
import { base64Decode } from "./wire.ts";

function time({ seconds, nanos }: Fields, digits: 0 | 6): string | undefined {
  if (seconds === undefined && nanos === undefined) return undefined;
  const whole = new Date(Number(seconds ?? 0) * 1000).toISOString().slice(0, -".000Z".length);
  return digits ? `${whole}.${String(nanos ?? 0).padStart(9, "0").slice(0, digits)}Z` : `${whole}Z`;
}

function embeddedJson(raw: unknown): unknown {
  return raw ? JSON.parse(new TextDecoder().decode(base64Decode(raw as string))) : undefined;
}

const items = (fields: Fields): unknown => fields.items ?? [];

export const JSON_FORMS: Record<string, (fields: Fields) => unknown> = {
  "api.resource.Quantity": (fields) => fields.string ?? "0",
  "util.intstr.IntOrString": ({ type, intVal, strVal }) => type ? strVal ?? "" : intVal ?? 0,
  "meta.v1.Time": (fields) => time(fields, 0),
  "meta.v1.MicroTime": (fields) => time(fields, 6),
  "meta.v1.FieldsV1": (fields) => embeddedJson(fields.Raw),
  "meta.v1.Verbs": items,
  "pkg.runtime.RawExtension": (fields) => embeddedJson(fields.raw),
  "authentication.v1.ExtraValue": items,
  "authorization.v1.ExtraValue": items,
  "certificates.v1.ExtraValue": items,
  "apiextensions.v1.JSON": (fields) => embeddedJson(fields.raw),
  "apiextensions.v1.JSONSchemaPropsOrArray": (fields) => fields.jSONSchemas ?? fields.schema,
  "apiextensions.v1.JSONSchemaPropsOrBool": (fields) => fields.schema ?? fields.allows ?? false,
  "apiextensions.v1.JSONSchemaPropsOrStringArray": (fields) => fields.property ?? fields.schema,
};
