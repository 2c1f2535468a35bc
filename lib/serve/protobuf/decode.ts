/** Bodies of type application/vnd.kubernetes.protobuf. Import this on first use: its table is large. */
import { ApiError } from "../../api/errors.ts";
import { typeOfKind } from "../../api/schema/schema.ts";
import type { Fields } from "./json_forms.ts";
import { readMessage } from "./read_message.ts";
import { base64Decode } from "./wire.ts";

export interface TypeMeta {
  apiVersion: string;
  kind: string;
}

const PREFIX = [0x6b, 0x38, 0x73, 0];

const refusal = (message: string): ApiError => new ApiError("BadRequest", message);

function read(bytes: Uint8Array, id: string): Fields {
  try {
    return readMessage(bytes, id);
  } catch (error) {
    throw refusal(`the body is not a protobuf message of its kind: ${(error as Error).message}`);
  }
}

/** The JSON that the client would have sent instead. `expected` fills in what the envelope leaves out. */
export function decodeProtobuf(body: Uint8Array, expected?: TypeMeta): Fields {
  if (PREFIX.some((byte, at) => body[at] !== byte)) {
    throw refusal(
      `provided data does not appear to be a protobuf message, expected prefix [${PREFIX.join(" ")}]`,
    );
  }
  if (body.length === PREFIX.length) throw refusal("empty body");
  const envelope = read(body.subarray(PREFIX.length), "pkg.runtime.Unknown");
  const { typeMeta, raw = "" } = envelope as { typeMeta?: Partial<TypeMeta>; raw?: string };
  const apiVersion = typeMeta?.apiVersion || expected?.apiVersion || "";
  const kind = typeMeta?.kind || expected?.kind || "";
  // Every group and version has the same DeleteOptions.
  const id = kind === "DeleteOptions" ? "meta.v1.DeleteOptions" : typeOfKind(apiVersion, kind);
  if (id === undefined) {
    throw refusal(`no kind ${JSON.stringify(kind)} is registered for version ${JSON.stringify(apiVersion)}`);
  }
  return { apiVersion, kind, ...read(base64Decode(raw), id) };
}
