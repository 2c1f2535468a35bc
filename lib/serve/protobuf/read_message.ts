/** One protobuf message to its JSON. Whatever is thrown here is the fault of the bytes. */
import { type Fields, isRecord } from "../../base/records.ts";
import { JSON_FORMS } from "./json_forms.ts";
import { type Message, messageOf, type WireField } from "./messages.ts";
import { base64Encode, BinaryReader, WireType } from "./wire.ts";

/** Only a custom resource's schema nests without end. */
const DEEPEST = 200;

// A byte order mark that starts a string is part of it.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

const SCALARS: Record<string, { wireType: WireType; read(reader: BinaryReader): unknown }> = {
  bool: { wireType: WireType.Varint, read: (reader) => reader.bool() },
  int32: { wireType: WireType.Varint, read: (reader) => reader.int32() },
  int64: { wireType: WireType.Varint, read: (reader) => Number(reader.int64()) },
  double: { wireType: WireType.Bit64, read: (reader) => reader.double() },
  string: { wireType: WireType.LengthDelimited, read: (reader) => utf8.decode(reader.bytes()) },
  bytes: { wireType: WireType.LengthDelimited, read: (reader) => base64Encode(reader.bytes()) },
};

const wireTypeOf = (type: string): WireType => SCALARS[type]?.wireType ?? WireType.LengthDelimited;

/** A message that comes twice is merged with its `earlier` self. */
function readValue(reader: BinaryReader, type: string, depth: number, earlier?: unknown): unknown {
  if (SCALARS[type]) return SCALARS[type].read(reader);
  const form = JSON_FORMS[type];
  const fields = readFields(
    reader.bytes(),
    messageOf(type),
    depth,
    !form && isRecord(earlier) ? earlier : {},
  );
  return form ? form(fields) : fields;
}

function readEntry(bytes: Uint8Array, type: string, depth: number, map: Fields): void {
  const entry: Message = new Map([
    [1, { name: "key", type: "string", shape: "single", omitsZero: false }],
    [2, { name: "value", type, shape: "single", omitsZero: false }],
  ]);
  const zero = (): unknown => readValue(new BinaryReader(Uint8Array.of(0)), type, depth) ?? null;
  const { key = "", value = zero() } = readFields(bytes, entry, depth, {});
  // Assignment would lose the key `__proto__`.
  Object.defineProperty(map, key as string, { value, enumerable: true, writable: true, configurable: true });
}

function readField(
  reader: BinaryReader,
  wireType: WireType,
  field: WireField,
  depth: number,
  into: Fields,
): void {
  const { name, shape, type } = field;
  const expected = shape === "map" ? WireType.LengthDelimited : wireTypeOf(type);
  if (wireType !== expected) {
    const isPacked = shape === "list" && wireType === WireType.LengthDelimited;
    if (!isPacked) throw new Error(`proto: wrong wireType = ${wireType} for field ${name || type}`);
    const packed = new BinaryReader(reader.bytes());
    while (packed.pos < packed.len) readField(packed, expected, field, depth, into);
  } else if (name === "") {
    readFields(reader.bytes(), messageOf(type), depth, into);
  } else if (shape === "map") {
    readEntry(reader.bytes(), type, depth, (into[name] ??= {}) as Fields);
  } else if (shape === "list") {
    ((into[name] ??= []) as unknown[]).push(readValue(reader, type, depth) ?? null);
  } else {
    const value = readValue(reader, type, depth, into[name]);
    if (value !== undefined && (value || !field.omitsZero)) into[name] = value;
    else if (name in into) delete into[name];
  }
}

function readFields(bytes: Uint8Array, message: Message, depth: number, into: Fields): Fields {
  if (depth > DEEPEST) throw new Error(`proto: messages are nested more than ${DEEPEST} deep`);
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [number, wireType] = reader.tag();
    const field = message.get(number);
    // A newer client may send fields that this version lacks.
    if (field) readField(reader, wireType, field, depth + 1, into);
    else reader.skip(wireType, number);
  }
  return into;
}

export function readMessage(bytes: Uint8Array, id: string): Fields {
  return readFields(bytes, messageOf(id), 0, {});
}
