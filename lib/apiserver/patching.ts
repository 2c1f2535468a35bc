/** The three kinds of patch, and the API server's words for one that is wrong. */
import { ApiError } from "../api/errors.ts";
import { jsonPatch } from "../api/patch/json_patch.ts";
import { goText, mergePatch, SET_ORDER, strategicPatch } from "../api/patch/merge.ts";
import type { PatchType } from "../api/request.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { KubeObject } from "../api/types.ts";
import { InputError } from "../base/errors.ts";
import { asFields, isRecord, mapValues, without } from "../base/records.ts";

/** Hands the patched object to `store`. When it cannot be decoded, the API server blames the patch. */
export function applyPatch(
  old: KubeObject,
  type: PatchType,
  patch: unknown,
  store: (patched: unknown) => KubeObject,
): KubeObject {
  const value = patched(old, type, patch);
  const { kind, apiVersion, metadata } = asFields(value);
  if (kind !== old.kind || apiVersion !== old.apiVersion || !isRecord(metadata)) {
    throw new ApiError(
      "BadRequest",
      "a patch must leave apiVersion, kind and the shape of metadata as they are",
    );
  }
  try {
    return store(value);
  } catch (error) {
    // A Secret's patch holds its values, which no error may show.
    if (!(error instanceof ApiError) || old.kind === "Secret") throw error;
    const detail = error.details.undecodable;
    if (detail === undefined) throw error;
    const quoted = JSON.stringify(goText(withoutOrderedLists(patch)));
    throw new ApiError("Invalid", `patch: Invalid value: ${quoted}: ${detail}`, error.causes);
  }
}

/** Merging uses up the lists that come with an order, so the API server's quotation lacks them. */
function withoutOrderedLists(patch: unknown): unknown {
  if (!isRecord(patch)) return patch;
  const used = Object.keys(patch).filter((key) =>
    key.startsWith(SET_ORDER) || Object.hasOwn(patch, SET_ORDER + key)
  );
  return mapValues(without(patch, ...used), withoutOrderedLists);
}

function patched(object: KubeObject, type: PatchType, patch: unknown): unknown {
  if (type === "json") {
    if (Array.isArray(patch) && patch.every(isRecord)) return jsonPatch(object, patch);
    throw undecodable(patch, type, "[]handlers.jsonPatchOp", "--type=json takes a list of steps");
  }
  if (!isRecord(patch)) {
    throw undecodable(
      patch,
      type,
      "map[string]interface {}",
      "this patch must be a mapping; a list of steps needs --type=json",
    );
  }
  if (type === "merge") return mergePatch(object, patch);
  if (kindOf(object).builtIn) return strategicPatch(object, patch);
  throw new InputError(`a strategic merge patch is not supported by ${object.kind}: use --type=merge`);
}

function undecodable(patch: unknown, type: string, goType: string, hint: string): ApiError {
  const found = Array.isArray(patch) ? "array" : typeof patch;
  const prefix = type === "strategic" ? "" : "error decoding patch: ";
  const message = `${prefix}json: cannot unmarshal ${found} into Go value of type ${goType}`;
  return new ApiError("BadRequest", message, [{ path: "", message, hint }]);
}
