import type { KubeObject } from "../api/types.ts";
import { type Manifests, parseManifests as parse, readDocuments } from "../manifest/documents.ts";
import { expect, oneOrMany, textOr, wrongArgument } from "./arguments.ts";

/**
 * Reads Kubernetes objects from YAML or JSON: any number of documents, with Lists flattened.
 * Throws an `InputError` that has the line of the first fault, and lists the others in its message.
 *
 * @example
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const [namespace] = parseManifests("apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}");
 * assertEquals(namespace.metadata.name, "shop");
 * ```
 */
export function parseManifests(text: string): KubeObject[] {
  expect({ text }, { text: "a string" });
  return parse(text);
}

/** Objects are read as JSON with one on each line, so that a line says which of them is meant. */
export function readManifests(manifests: string | object, file?: string): Manifests {
  expect({ manifests }, { manifests: textOr(oneOrMany("an object")) });
  if (typeof manifests === "string") return readDocuments(manifests, { file });
  let lines: string[];
  try {
    lines = [manifests].flat().map((object) => JSON.stringify(object));
  } catch (error) {
    throw wrongArgument("manifests", `it is not JSON data: ${(error as Error).message}`);
  }
  return readDocuments(`{"apiVersion":"v1","kind":"List","items":[${lines.join(",\n")}]}`, { file });
}
