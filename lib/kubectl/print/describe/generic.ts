/** Describes an object of any kind, field by field. */
import type { KubeObject } from "../../../api/types.ts";
import { type Fields, goText, isRecord, sortedEntries, without } from "../../../base/records.ts";
import { field, indent, labelsAndAnnotations, type Lines } from "./layout.ts";

const ACRONYMS = ["API", "URL", "UID", "OSB", "GUID"];

export function describeAnything(object: KubeObject): Lines {
  const metadata = without(object.metadata, "name", "namespace", "labels", "annotations", "managedFields");
  return [
    field("Name", object.metadata.name),
    field("Namespace", object.metadata.namespace),
    labelsAndAnnotations(object),
    fieldLines({ ...object, metadata }),
  ];
}

export function fieldLines(fields: Fields): Lines {
  return sortedEntries(fields).filter(([, value]) => value !== undefined).map(([key, value]) => {
    if (typeof value !== "object" || value === null) return field(titleOf(key), goText(value));
    const children = [value].flat().map((child) => isRecord(child) ? fieldLines(child) : goText(child));
    return [`${titleOf(key)}:`, indent(children)];
  });
}

/** `apiVersion` is "API Version". A key with more than letters and dashes stays as it is. */
function titleOf(key: string): string {
  if (/[^\p{L}-]/u.test(key)) return key;
  const words = key.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|[^\p{Lu}\p{Ll}]+/gu) ?? [];
  return words.map((word) =>
    ACRONYMS.includes(word.toUpperCase()) ? word.toUpperCase() : word[0].toUpperCase() + word.slice(1)
  ).join(" ");
}
