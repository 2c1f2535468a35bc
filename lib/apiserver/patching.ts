/** The way of a patch. */
import { ApiError } from "../api/errors.ts";
import { SET_ORDER } from "../api/patch/merge.ts";
import { patched } from "../api/patch/patch.ts";
import type { PatchType } from "../api/request.ts";
import type { KubeObject } from "../api/types.ts";
import { goText, isRecord, mapValues, without } from "../base/records.ts";

/** Hands the patched object to `store`. When it cannot be decoded, the API server blames the patch. */
export function applyPatch(
  old: KubeObject,
  type: PatchType,
  patch: unknown,
  store: (patched: unknown) => KubeObject,
): KubeObject {
  const value = patched(old, type, patch);
  try {
    return store(value);
  } catch (error) {
    // A Secret's patch holds its values, which no error may show.
    if (!(error instanceof ApiError) || old.kind === "Secret") throw error;
    const detail = error.details.undecodable;
    if (detail === undefined) throw error;
    const quoted = JSON.stringify(goText(withoutOrderedLists(patch)));
    const message = `patch: Invalid value: ${quoted}: ${detail}`;
    throw new ApiError("Invalid", message, error.causes, undefined, error.details);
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
