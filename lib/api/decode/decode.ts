/** Turns JSON data into the object that the API server would hold, or refuses it in the same words. */
import { type Fields, isRecord, without } from "../../base/records.ts";
import { ApiError, type FieldError } from "../errors.ts";
import { kindOf, splitApiVersion } from "../schema/kinds.ts";
import { structOf, typeOfKind } from "../schema/schema.ts";
import { isCustomGroup, noMatchForKind } from "../schema/versions.ts";
import type { KubeObject } from "../types.ts";
import { badValueErrors, unknownFieldErrors } from "./faults.ts";
import { copyJson, decodeStruct, MAX_DEPTH, newWalk, type Walk } from "./walk.ts";

/** What becomes of an unknown field. It is dropped unless the object is refused. */
export type FieldValidation = "strict" | "warn" | "ignore";

/** Stands in for a custom kind: only its `apiVersion`, `kind` and `metadata` are read. */
const ANY_OBJECT = "core.v1.ConfigMap";

function requireText(value: Fields, field: string): string {
  const text = value[field];
  if (typeof text === "string" && text !== "") return text;
  throw new ApiError("BadRequest", `${field} not set`, [{ path: field, message: "Required value" }]);
}

function decodeCustom(walk: Walk, value: Fields): Fields {
  const { apiVersion, kind, metadata } = value;
  return {
    ...decodeStruct(walk, { apiVersion, kind, metadata }, structOf(ANY_OBJECT)!),
    ...copyJson(walk, without(value, "metadata"), 0) as Fields,
  };
}

/**
 * A fresh copy, without the nulls and zero values that are not stored, with the empty structs that are,
 * and with canonical quantities. `warnings` are the unknown fields, when `validation` is "warn".
 */
export function decodeObject(
  value: unknown,
  validation: FieldValidation = "strict",
  duplicates: FieldError[] = [],
): { object: KubeObject; warnings: FieldError[] } {
  if (!isRecord(value)) {
    throw new ApiError("BadRequest", "an object must be a mapping with apiVersion and kind");
  }
  const [apiVersion, kind] = [requireText(value, "apiVersion"), requireText(value, "kind")];
  const type = typeOfKind(apiVersion, kind);
  if (!type && !isCustomGroup(apiVersion)) throw noMatchForKind(apiVersion, kind);
  const refusal = (why: string, causes: FieldError[] = []): ApiError => {
    const version = JSON.stringify(splitApiVersion(apiVersion)[1]);
    const message = `${kind} in version ${version} cannot be handled as a ${kind}: ${why}`;
    return new ApiError("BadRequest", message, causes, undefined, { undecodable: why });
  };

  const walk = newWalk();
  const fields = type ? decodeStruct(walk, value, structOf(type)!) : decodeCustom(walk, value);
  if (walk.tooDeep) throw refusal(`exceeded max depth of ${MAX_DEPTH}`);
  const unknown = validation === "ignore"
    ? []
    : [...unknownFieldErrors(type ?? ANY_OBJECT, walk.unknown), ...duplicates];
  if (walk.bad.length > 0) {
    const bad = badValueErrors(type ?? ANY_OBJECT, kind, walk.bad);
    throw refusal(bad[0].message, validation === "strict" ? [...bad, ...unknown] : bad);
  }
  if (unknown.length > 0 && validation === "strict") {
    throw refusal(`strict decoding error: ${unknown.map(({ message }) => message).join(", ")}`, unknown);
  }
  const object = fields as unknown as KubeObject;
  // The table's own text is much quicker to compare than a parser's.
  if (type) object.kind = kindOf(object).kind;
  object.metadata.name ??= "";
  return { object, warnings: unknown };
}

/** What is left of an object of a built-in kind without the fields that cannot be decoded. */
export function salvageObject(value: KubeObject): KubeObject | undefined {
  const struct = structOf(typeOfKind(value.apiVersion, value.kind));
  const walk = newWalk();
  const fields = struct && decodeStruct(walk, { ...value }, struct);
  return walk.tooDeep ? undefined : fields as KubeObject | undefined;
}
