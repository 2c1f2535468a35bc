/**
 * OpenAPI v2, made from v3. kubectl and Helm still read it to validate a `List`, or a kind that the server
 * does not have yet.
 */
import { mapValues } from "../../base/records.ts";
import type { Document, Operation, PathItem } from "./v3.ts";
import type { Schema, Schemas } from "./schema.ts";

export interface SwaggerOperation {
  parameters: { name: string; in: string; required?: boolean; type?: string; schema?: Schema }[];
  consumes?: string[];
  responses: Record<string, { description: string; schema: Schema }>;
  [extension: `x-${string}`]: unknown;
}

export interface Swagger {
  swagger: "2.0";
  info: Document["info"];
  paths: Record<string, Partial<Record<keyof PathItem, SwaggerOperation>>>;
  definitions: Schemas;
}

/** What v2 cannot say is left open, so that a client never refuses what the server would take. */
function inV2({ allOf, anyOf: _anyOf, oneOf, nullable, ...schema }: Schema): Schema {
  const target = schema.$ref ?? allOf?.[0]?.$ref;
  if (target) {
    return { ...schema, default: undefined, $ref: target.replace("components/schemas", "definitions") };
  }
  // A quantity, or an integer or string: clients let any scalar pass for a string.
  if (Array.isArray(oneOf) && !schema.type && oneOf[0]?.type) return { ...schema, type: "string" };
  const { type, items, properties, additionalProperties: values, required, ...rest } = schema;
  if (nullable || schema["x-kubernetes-preserve-unknown-fields"] || type === "array" && !items) return rest;
  return {
    ...schema,
    items: items && inV2(items),
    properties: properties && mapValues(properties, inV2),
    additionalProperties: typeof values === "object" ? inV2(values) : values,
    required: required?.filter((name) => !properties?.[name]?.nullable),
  };
}

function operationInV2({ parameters, requestBody, responses, ...extensions }: Operation): SwaggerOperation {
  const body = Object.values(requestBody?.content ?? {}).slice(0, 1)
    .map(({ schema }) => ({ name: "body", in: "body", required: true, schema: inV2(schema) }));
  return {
    consumes: requestBody && Object.keys(requestBody.content),
    parameters: [...body, ...parameters.map(({ schema, ...rest }) => ({ ...rest, type: schema.type }))],
    responses: mapValues(responses, ({ description, content }) => (
      { description, schema: inV2(content["application/json"].schema) }
    )),
    ...extensions,
  };
}

export function swaggerOf({ info, paths, components }: Document): Swagger {
  return {
    swagger: "2.0",
    info,
    paths: mapValues(paths, (item) => mapValues(item, operationInV2)),
    definitions: mapValues(components.schemas, inV2),
  };
}
