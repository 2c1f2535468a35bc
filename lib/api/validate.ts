/** What the API server finds wrong with an object, in its words and its order. */
import type { FieldError } from "./errors.ts";
import type { KubeObject } from "./types.ts";
import { Field } from "./validation/field.ts";
import { checkMetadata, checkMetadataUpdate } from "./validation/metadata.ts";
import { pathSegmentProblems } from "./validation/names.ts";

export function validateObject(object: KubeObject): FieldError[] {
  const root = new Field();
  checkMetadata(object.metadata, pathSegmentProblems, root.at("metadata"));
  return root.errors;
}

export function validateUpdate(object: KubeObject, old: KubeObject): FieldError[] {
  const root = new Field(validateObject(object));
  checkMetadataUpdate(object.metadata, old.metadata, root.at("metadata"));
  return root.errors;
}
