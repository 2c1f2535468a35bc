/** Writes protobuf from field numbers alone, so that tests do not lean on the table that they test. */
import { BinaryWriter, WireType } from "./wire.ts";

/** Each pair is a field's number and its value. */
export type Wire = [number, string | number | Uint8Array | Wire][];

export function encode(fields: Wire): Uint8Array {
  const writer = new BinaryWriter();
  for (const [number, value] of fields) {
    if (typeof value === "number") writer.tag(number, WireType.Varint).int64(value);
    else if (typeof value === "string") writer.tag(number, WireType.LengthDelimited).string(value);
    else writer.tag(number, WireType.LengthDelimited).bytes(Array.isArray(value) ? encode(value) : value);
  }
  return writer.finish();
}

export function envelope(
  apiVersion: string,
  kind: string,
  message: Wire | Uint8Array,
): Uint8Array<ArrayBuffer> {
  const wrapped = encode([[1, [[1, apiVersion], [2, kind]]], [2, message]]);
  return Uint8Array.from([...new TextEncoder().encode("k8s\0"), ...wrapped]);
}
