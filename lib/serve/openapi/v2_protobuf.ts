/**
 * OpenAPI v2 as the protobuf message `openapi.v2.Document`, the only form that client-go reads. It holds what
 * clients look at: the definitions, and the parameters of each patch. The numbers are those of the fields.
 */
import { BinaryWriter, WireType } from "../protobuf/wire.ts";
import type { Schema } from "./schema.ts";
import type { Swagger, SwaggerOperation } from "./v2.ts";

type Value = string | undefined | Message;
type Message = [field: number, value: Value][];

const each = (field: number, values: readonly Value[] = []): Message => values.map((value) => [field, value]);

function named<T>(field: number, entries: [string, T][], encode: (value: T) => Message): Message {
  return each(field, entries.map(([name, value]) => [[1, name], [2, encode(value)]]));
}

/** Each is held as YAML, which JSON is. */
function extensions(field: number, owner: object): Message {
  const entries = Object.entries(owner).filter(([key, value]) => key.startsWith("x-") && value !== undefined);
  return named(field, entries, (value) => [[2, JSON.stringify(value)]]);
}

function schemaMessage(schema: Schema): Message {
  const { $ref, format, description, required, additionalProperties: values, type, items, properties } =
    schema;
  return [
    [1, $ref],
    [2, format],
    [4, description],
    ...each(19, required),
    [21, typeof values === "object" ? [[1, schemaMessage(values)]] : undefined],
    [22, type ? [[1, type]] : undefined],
    [23, items && [[1, schemaMessage(items)]]],
    [25, properties && named(1, Object.entries(properties), schemaMessage)],
    ...extensions(31, schema),
  ];
}

function operationMessage(operation: SwaggerOperation): Message {
  const parameters = operation.parameters.filter((parameter) => parameter.in === "query")
    .map(({ name, type }): Message => [[1, [[2, [[3, [[2, "query"], [4, name], [6, type]]]]]]]]);
  return [...each(7, operation.consumes), ...each(8, parameters), ...extensions(13, operation)];
}

function write(writer: BinaryWriter, message: Message): BinaryWriter {
  for (const [field, value] of message) {
    if (value === undefined) continue;
    writer.tag(field, WireType.LengthDelimited);
    if (typeof value === "string") writer.string(value);
    else write(writer.fork(), value).join();
  }
  return writer;
}

export function encodeSwagger({ swagger, info, paths, definitions }: Swagger): Uint8Array<ArrayBuffer> {
  return write(new BinaryWriter(), [
    [1, swagger],
    [2, [[1, info.title], [2, info.version]]],
    [8, named(2, Object.entries(paths), ({ patch }) => [[8, patch && operationMessage(patch)]])],
    [9, named(1, Object.entries(definitions), schemaMessage)],
  ]).finish();
}
