/** The manager "kubectl" can move between client-side and server-side apply without conflicts. */
import type { KubeObject } from "../../api/types.ts";
import { LAST_APPLIED } from "../../api/well_known.ts";
import { asFields, goJson, without } from "../../base/records.ts";
import { changesBetween, fieldsOf } from "./changes.ts";
import { faultsOf } from "./faults.ts";
import { type FieldSet, minus, union } from "./field_set.ts";
import type { Write } from "./write.ts";

const MAX_ANNOTATION_BYTES = 256 * 1024;

function lastApplied({ manager }: Write, { metadata }: KubeObject): string | undefined {
  return manager === "kubectl" ? metadata?.annotations?.[LAST_APPLIED] : undefined;
}

/** The fields that still are as the last client-side apply set them. */
export function fieldsLastApplied(write: Write, live: KubeObject): FieldSet {
  try {
    const last = JSON.parse(lastApplied(write, live) ?? "{}");
    if (last?.apiVersion !== write.apiVersion || faultsOf(last, write.shape).length > 0) return new Set();
    const { written, removed } = changesBetween(last, live, write.shape);
    return minus(fieldsOf(last, write.shape), union(written, removed));
  } catch (error) {
    // The annotation is anyone's to write: it may be no JSON, or nested too deeply.
    if (error instanceof SyntaxError || error instanceof RangeError) return new Set();
    throw error;
  }
}

/** Keeps the annotation current where there is one, and drops it once it no longer fits. */
export function withLastApplied(write: Write, object: KubeObject, applied: KubeObject): KubeObject {
  if (!lastApplied(write, object)) return object;
  const metadata = asFields(applied.metadata);
  const own = metadata.annotations ? without(asFields(metadata.annotations), LAST_APPLIED) : undefined;
  const text = `${goJson({ ...applied, metadata: { ...metadata, annotations: own } })}\n`;
  const updated = { ...object.metadata.annotations, [LAST_APPLIED]: text };
  const fits =
    new TextEncoder().encode(Object.entries(updated).flat().join("")).length <= MAX_ANNOTATION_BYTES;
  return {
    ...object,
    metadata: { ...object.metadata, annotations: fits ? updated : without(updated, LAST_APPLIED) },
  };
}
