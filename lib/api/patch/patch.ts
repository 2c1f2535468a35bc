/** The three kinds of patch, and the API server's words for one that is wrong. */
import { InputError } from "../../base/errors.ts";
import { asFields, isRecord } from "../../base/records.ts";
import { ApiError } from "../errors.ts";
import type { PatchType } from "../request.ts";
import { kindOf } from "../schema/kinds.ts";
import type { KubeObject } from "../types.ts";
import { jsonPatch } from "./json_patch.ts";
import { mergePatch, strategicPatch } from "./merge.ts";

/** The result is yet to be decoded. */
export function patched(old: KubeObject, type: PatchType, patch: unknown): KubeObject {
  const value = merged(old, type, patch);
  const { kind, apiVersion, metadata } = asFields(value);
  if (kind !== old.kind || apiVersion !== old.apiVersion || !isRecord(metadata)) {
    throw new ApiError(
      "BadRequest",
      "a patch must leave apiVersion, kind and the shape of metadata as they are",
    );
  }
  return value as KubeObject;
}

function merged(object: KubeObject, type: PatchType, patch: unknown): unknown {
  if (type === "json") {
    if (Array.isArray(patch) && patch.every(isRecord)) return jsonPatch(object, patch);
    throw undecodable(patch, type, "[]handlers.jsonPatchOp", "--type=json takes a list of steps");
  }
  if (!isRecord(patch)) {
    const hint = "this patch must be a mapping; a list of steps needs --type=json";
    throw undecodable(patch, type, "map[string]interface {}", hint);
  }
  if (type === "merge") return mergePatch(object, patch);
  if (kindOf(object).builtIn || kindOf(object).id === "Scale.autoscaling") {
    return strategicPatch(object, patch);
  }
  throw new InputError(`a strategic merge patch is not supported by ${object.kind}: use --type=merge`);
}

function undecodable(patch: unknown, type: string, goType: string, hint: string): ApiError {
  const found = Array.isArray(patch) ? "array" : typeof patch;
  const prefix = type === "strategic" ? "" : "error decoding patch: ";
  const message = `${prefix}json: cannot unmarshal ${found} into Go value of type ${goType}`;
  return new ApiError("BadRequest", message, [{ path: "", message, hint }]);
}
