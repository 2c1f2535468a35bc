/** Bodies of type application/vnd.kubernetes.protobuf. Import this on first use: its table is large. */
import { typeOfKind } from "../../api/schema/schema.ts";
import { InputError } from "../../base/errors.ts";
import type { Fields } from "../../base/records.ts";
import { readMessage } from "./read_message.ts";
import { base64Decode } from "./wire.ts";

export interface TypeMeta {
  apiVersion: string;
  kind: string;
}

const PREFIX = [0x6b, 0x38, 0x73, 0];

function read(bytes: Uint8Array, id: string): Fields {
  try {
    return readMessage(bytes, id);
  } catch (error) {
    throw new InputError((error as Error).message);
  }
}

/** The JSON that the bytes stand for, or an InputError. `expected` fills in what the envelope leaves out. */
export function decodeProtobuf(body: Uint8Array, expected?: TypeMeta): Fields {
  if (PREFIX.some((byte, at) => body[at] !== byte)) {
    throw new InputError(
      `provided data does not appear to be a protobuf message, expected prefix [${PREFIX.join(" ")}]`,
    );
  }
  if (body.length === PREFIX.length) throw new InputError("empty body");
  const envelope = read(body.subarray(PREFIX.length), "pkg.runtime.Unknown");
  const { typeMeta, raw = "" } = envelope as { typeMeta?: Partial<TypeMeta>; raw?: string };
  const apiVersion = typeMeta?.apiVersion || expected?.apiVersion || "";
  const kind = typeMeta?.kind || expected?.kind || "";
  // Every group and version has the same DeleteOptions.
  const id = kind === "DeleteOptions" ? "meta.v1.DeleteOptions" : typeOfKind(apiVersion, kind);
  if (id === undefined) {
    throw new InputError(
      `no kind ${JSON.stringify(kind)} is registered for version ${JSON.stringify(apiVersion)}`,
    );
  }
  return { apiVersion, kind, ...read(base64Decode(raw), id) };
}
