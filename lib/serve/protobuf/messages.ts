/** The fields of each protobuf message, by number. A row of the table is parsed when first asked for. */
import type { Shape } from "../../api/schema/schema.ts";
import { MESSAGES } from "./messages_generated.ts";

export interface WireField {
  /** In JSON. Empty for an inlined struct, whose fields are its owner's. */
  name: string;
  shape: Shape;
  /** A message's id, or a scalar's name in a .proto file. */
  type: string;
  /** Go writes such a field to the wire even when it is not set, but leaves its zero out of JSON. */
  omitsZero: boolean;
}

export type Message = ReadonlyMap<number, WireField>;

/** Reads `number:name:type`. A list's type starts with `[]`, a map's with `{}`, and `?` ends one that omits zero. */
function parseField(text: string): [number, WireField] {
  const [, number, name, brackets, type, mark] = /^(\d+):(.*):(\[\]|\{\})?([^?]+)(\?)?$/.exec(text)!;
  const shape = brackets === "[]" ? "list" : brackets === "{}" ? "map" : "single";
  return [Number(number), { name, shape, type, omitsZero: mark !== undefined }];
}

const parsed = new Map<string, Message>();

export function messageOf(id: string): Message {
  if (!parsed.has(id)) parsed.set(id, new Map(MESSAGES[id].split(" ").filter(Boolean).map(parseField)));
  return parsed.get(id)!;
}
