import { isRecord, without } from "../base/records.ts";
import { decodeObject } from "./decode/decode.ts";
import { setDefaults } from "./defaults/defaults.ts";
import { nextVersionOf } from "./metadata.ts";
import { asStored } from "./schema/conversion.ts";
import { kindOf } from "./schema/kinds.ts";
import type { KubeObject } from "./types.ts";
import type { WriteOptions } from "./write_options.ts";

/** Decodes and defaults, giving a copy that nobody else holds. */
export function receive(value: unknown, options: WriteOptions & { namespace?: string } = {}): KubeObject {
  const { object: decoded, warnings } = decodeObject(
    value,
    options.validation ?? "strict",
    options.duplicates,
  );
  const object = asStored(decoded);
  for (const field of warnings) options.warn?.(field.message, field);
  if (kindOf(object).namespaced) object.metadata.namespace ||= options.namespace ?? "default";
  else if (object.metadata.namespace !== undefined) delete object.metadata.namespace;
  setDefaults(object);
  return object;
}

/** Whether enough is there to tell which object is meant. Decoding reports whatever else is wrong. */
export function isManifest(value: unknown): value is KubeObject {
  if (!isRecord(value) || !isRecord(value.metadata)) return false;
  const { name, namespace, annotations } = value.metadata;
  const texts = [value.apiVersion, value.kind, name ?? "", namespace ?? ""];
  return texts.every((text) => typeof text === "string") && isRecord(annotations ?? {});
}

/** The manifest with the namespace that it will be stored in, or with none if its kind has none. */
export function inNamespace(
  manifest: KubeObject,
  fallback = "default",
  { namespaced } = kindOf(manifest),
): KubeObject {
  const placed = nextVersionOf(manifest);
  if (namespaced) placed.metadata.namespace ||= fallback;
  else if ("namespace" in placed.metadata) placed.metadata = without(manifest.metadata, "namespace");
  return placed;
}
