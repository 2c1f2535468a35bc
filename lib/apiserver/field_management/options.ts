import { type FieldError, invalid } from "../../api/errors.ts";
import type { ApiRequest } from "../../api/request.ts";

const MAX_MANAGER_BYTES = 128;
const OPTIONS: Record<string, string> = {
  create: "CreateOptions",
  update: "UpdateOptions",
  patch: "PatchOptions",
};

/** Refuses a write whose `fieldManager` or `force` makes no sense. */
export function checkOptions({ verb, options = {} }: ApiRequest): void {
  const { fieldManager = "", force, patchType } = options;
  if (!OPTIONS[verb]) return;
  const causes: FieldError[] = [];
  const path = "fieldManager";
  const bytesIn = (text: string): number => new TextEncoder().encode(text).length;
  if (patchType === "apply" && !fieldManager) {
    causes.push({ path, reason: "Required", message: "Required value: is required for apply patch" });
  }
  if (verb === "patch" && patchType !== "apply" && force !== undefined) {
    causes.push({
      path: "force",
      reason: "Forbidden",
      message: "Forbidden: may not be specified for non-apply patch",
    });
  }
  if (bytesIn(fieldManager) > MAX_MANAGER_BYTES) {
    causes.push({
      path,
      reason: "TooLong",
      message: `Too long: may not be more than ${MAX_MANAGER_BYTES} bytes`,
    });
  }
  for (const { 0: character, index } of fieldManager.matchAll(/(?! )[\p{C}\p{Z}]/gu)) {
    const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
    const why = `invalid character U+${code} (at position ${bytesIn(fieldManager.slice(0, index))})`;
    causes.push({
      path,
      reason: "Invalid",
      message: `Invalid value: ${JSON.stringify(fieldManager)}: ${why}`,
    });
  }
  if (causes.length > 0) throw invalid({ kind: OPTIONS[verb], plural: "", group: "meta.k8s.io" }, "", causes);
}
