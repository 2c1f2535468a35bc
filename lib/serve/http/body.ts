/** The body of a request: its bytes, and the value that they stand for. */
import type { FieldError } from "../../api/errors.ts";
import { InputError, orFault } from "../../base/errors.ts";
import { MEBIBYTE } from "../../base/numbers.ts";
import type { Exchange } from "./exchange.ts";
import { parseJson } from "./json_text.ts";
import { badRequest, StatusError } from "./status.ts";

export const MAX_BODY_BYTES = 3 * MEBIBYTE;

export const JSON_TYPE = "application/json";
export const YAML_TYPE = "application/yaml";
export const PROTOBUF_TYPE = "application/vnd.kubernetes.protobuf";

export interface Body {
  value: unknown;
  duplicates: FieldError[];
}

/** Stops reading at the limit, or reads nothing if the stated length is past it. */
export async function readBytes(request: Request): Promise<Uint8Array> {
  const reader = request.body?.getReader();
  if (!reader) return new Uint8Array();
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stated = Number(request.headers.get("Content-Length")) || 0;
  while (Math.max(size, stated) <= MAX_BODY_BYTES) {
    const { done, value } = await reader.read().catch(() => {
      throw badRequest("the body of the request was cut short");
    });
    if (done) return joined(chunks, size);
    chunks.push(value);
    size += value.length;
  }
  reader.cancel().catch(() => {});
  throw new StatusError(413, "RequestEntityTooLarge", `Request entity too large: limit is ${MAX_BODY_BYTES}`);
}

function joined(chunks: Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

export function mediaTypeOf({ request }: Exchange): string {
  return (request.headers.get("Content-Type") ?? "").split(";")[0].trim().toLowerCase();
}

export function unknownFormat(accepted: string[]): StatusError {
  const message = "the body of the request was in an unknown format - accepted media types include: ";
  return new StatusError(415, "UnsupportedMediaType", message + accepted.join(", "));
}

/** As in Go, a byte that is not UTF-8 becomes U+FFFD. */
export function textOf({ bytes }: Exchange): string {
  return new TextDecoder().decode(bytes);
}

/** Throws an InputError. */
export function jsonBody(exchange: Exchange): Body {
  const { value, duplicates } = parseJson(textOf(exchange));
  return {
    value,
    duplicates: duplicates.map((path) => ({ path, message: `duplicate field ${JSON.stringify(path)}` })),
  };
}

/** Throws an InputError. JSON is YAML too, and is read much faster as what it is. */
export async function yamlBody(exchange: Exchange): Promise<Body> {
  const text = textOf(exchange);
  if (text.startsWith("{")) {
    const body = orFault(() => jsonBody(exchange));
    // Only the reader of YAML gives the line of a repeated key.
    if (!(body instanceof InputError) && body.duplicates.length === 0) return body;
  }
  const [{ readYaml }, { normalizeText }] = await Promise.all([
    import("../../manifest/yaml.ts"),
    import("../../manifest/encoding.ts"),
  ]);
  const { value, warnings } = readYaml({ text: normalizeText(text), line: 1 }, { spent: 0 });
  const duplicates = warnings.flatMap(({ detail, line }) => {
    const key = /^the key (".*") is given twice/s.exec(detail)?.[1];
    return key ? [{ path: "", message: `line ${line}: key ${key} already set in map` }] : [];
  });
  return { value, duplicates };
}

/** The body of a create, an update or a delete, in any of the three formats. A custom kind has no protobuf. */
export async function bodyOf(
  exchange: Exchange,
  expected: { apiVersion: string; kind: string },
  takesProtobuf = true,
): Promise<Body> {
  const type = mediaTypeOf(exchange) || JSON_TYPE;
  const accepted = [JSON_TYPE, YAML_TYPE, ...takesProtobuf ? [PROTOBUF_TYPE] : []];
  if (!accepted.includes(type)) throw unknownFormat(accepted);
  if (type === PROTOBUF_TYPE) {
    const { decodeProtobuf } = await import("../protobuf/decode.ts");
    const value = orFault(() => decodeProtobuf(exchange.bytes, expected));
    if (value instanceof InputError) throw unrecognized(exchange, expected.kind, value.message);
    return { value, duplicates: [] };
  }
  try {
    return type === YAML_TYPE ? await yamlBody(exchange) : jsonBody(exchange);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const stage = type === YAML_TYPE ? "yaml" : "couldn't get version/kind; json parse error";
    throw unrecognized(exchange, expected.kind, `${stage}: ${error.message}`);
  }
}

export function unrecognized({ bytes }: Exchange, kind: string, why: string): StatusError {
  const start = bytes.subarray(0, 30);
  const shown = start[0] === "{".charCodeAt(0)
    ? new TextDecoder().decode(start)
    : Array.from(start, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const summary = bytes.length === 0 ? "<empty>" : bytes.length > start.length ? `${shown} ...` : shown;
  return badRequest(`the object provided is unrecognized (must be of type ${kind}): ${why} (${summary})`);
}
