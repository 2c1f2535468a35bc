/** Reads the descriptors that a Kubernetes program carries: one gzipped FileDescriptorProto for each package. */
import { Buffer } from "node:buffer";
import { inflateRawSync } from "node:zlib";
import { BinaryReader, WireType } from "../lib/serve/protobuf/wire.ts";

export interface FieldDescriptor {
  name: string;
  number: number;
  repeated: boolean;
  /** A scalar's name in a .proto file, or a message's id. */
  type: string;
}

/** By id, as in `core.v1.Pod`. A map is a repeated message whose id continues its owner's. */
export type Descriptors = Map<string, FieldDescriptor[]>;

const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 2, 0xff]);
const LONGEST_DESCRIPTOR = 1 << 18;
const SCALARS: Record<number, string> = {
  1: "double",
  3: "int64",
  5: "int32",
  8: "bool",
  9: "string",
  12: "bytes",
};
const REPEATED = 3;

/** Descriptors hold only whole numbers and runs of bytes. */
function read(
  bytes: Uint8Array,
): { number(field: number): number; all(field: number): Uint8Array[]; text(field: number): string } {
  const reader = new BinaryReader(bytes);
  const numbers = new Map<number, number>();
  const runs: [number, Uint8Array][] = [];
  while (reader.pos < reader.len) {
    const [field, wireType] = reader.tag();
    if (wireType === WireType.Varint) numbers.set(field, reader.int32());
    else runs.push([field, reader.bytes()]);
  }
  const all = (field: number): Uint8Array[] => runs.filter(([n]) => n === field).map(([, run]) => run);
  return {
    all,
    number: (field) => numbers.get(field) ?? 0,
    text: (field) => new TextDecoder().decode(all(field)[0]),
  };
}

/** `.k8s.io.api.core.v1.Pod` is `core.v1.Pod`. */
const idOf = (name: string): string => /(\w+\.\w+\.[A-Z].*)$/.exec(name)![1];

function addMessage(found: Descriptors, scope: string, bytes: Uint8Array): void {
  const message = read(bytes);
  const name = `${scope}.${message.text(1)}`;
  found.set(
    idOf(name),
    message.all(2).map(read).map((field) => ({
      name: field.text(1),
      number: field.number(3),
      repeated: field.number(4) === REPEATED,
      type: SCALARS[field.number(5)] ?? (field.text(6) ? idOf(field.text(6)) : `type ${field.number(5)}`),
    })),
  );
  for (const nested of message.all(3)) addMessage(found, name, nested);
}

export function descriptorsIn(program: Uint8Array): Descriptors {
  const bytes = Buffer.from(program.buffer, program.byteOffset, program.length);
  const found: Descriptors = new Map();
  for (let at = bytes.indexOf(GZIP_HEADER); at >= 0; at = bytes.indexOf(GZIP_HEADER, at + 1)) {
    const inflated = inflateRawSync(bytes.subarray(at + GZIP_HEADER.length, at + LONGEST_DESCRIPTOR));
    if (!/^\n.k8s\.io\//s.test(inflated.toString("latin1", 0, 16))) continue;
    const file = read(inflated);
    for (const message of file.all(4)) addMessage(found, file.text(2), message);
  }
  return found;
}
