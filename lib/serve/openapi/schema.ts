/** OpenAPI's schema objects, and the names under which a document holds them. */
import type { KindInfo } from "../../api/schema/kinds.ts";

export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string;
  format?: string;
  description?: string;
  default?: unknown;
  enum?: readonly unknown[];
  nullable?: boolean;
  required?: string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  [extension: `x-${string}`]: unknown;
}

/** A document's schemas, by name. */
export type Schemas = Record<string, Schema>;

export const KIND_KEY = "x-kubernetes-group-version-kind";

export function reference(name: string): Schema {
  return { $ref: `#/components/schemas/${name}` };
}

/** A reference may have no siblings, so one that needs some is wrapped. */
export function annotated(schema: Schema, notes: Schema): Schema {
  if (Object.values(notes).every((note) => note === undefined)) return schema;
  return schema.$ref ? { allOf: [schema], ...notes } : { ...schema, ...notes };
}

export function groupVersionKind(
  { group, version, kind }: Pick<KindInfo, "group" | "version" | "kind">,
): object {
  return { group, kind, version };
}
