/** The body of a request, as a value. */
import type { Exchange } from "./exchange.ts";
import { badRequest } from "./status.ts";

export function mediaTypeOf({ request }: Exchange): string {
  return (request.headers.get("Content-Type") ?? "").split(";")[0].trim().toLowerCase();
}

export async function bodyOf(exchange: Exchange): Promise<unknown> {
  if (mediaTypeOf(exchange) === "application/vnd.kubernetes.protobuf") {
    return (await import("../protobuf/decode.ts")).decodeProtobuf(exchange.bytes);
  }
  try {
    return JSON.parse(new TextDecoder().decode(exchange.bytes));
  } catch (error) {
    throw badRequest((error as Error).message);
  }
}
