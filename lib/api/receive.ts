import { decodeObject } from "./decode/decode.ts";
import { setDefaults } from "./defaults/defaults.ts";
import type { WriteOptions } from "./request.ts";
import { asStored } from "./schema/conversion.ts";
import { kindOf } from "./schema/kinds.ts";
import type { KubeObject } from "./types.ts";

/** Decodes and defaults, giving a copy that nobody else holds. */
export function receive(value: unknown, options: WriteOptions & { namespace?: string } = {}): KubeObject {
  const { object: decoded, warnings } = decodeObject(value, options.validation ?? "strict");
  const object = asStored(decoded);
  for (const field of warnings) options.warn?.(field.message, field);
  if (kindOf(object).namespaced) object.metadata.namespace ||= options.namespace ?? "default";
  else if (object.metadata.namespace !== undefined) delete object.metadata.namespace;
  setDefaults(object);
  return object;
}
