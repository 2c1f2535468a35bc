/** What claims and volumes have in common. */
import { own } from "../base/records.ts";
import type { PersistentVolume, PersistentVolumeClaim } from "./types.ts";
import { CLASS_ANNOTATION } from "./well_known.ts";

/** An old annotation still outranks the field. Undefined when neither is there, which differs from "". */
export function namedClass({ metadata, spec }: PersistentVolume | PersistentVolumeClaim): string | undefined {
  return own(metadata.annotations, CLASS_ANNOTATION) ?? spec?.storageClassName;
}
