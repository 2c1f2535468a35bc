/** The body of a request, as a value. */
import type { Exchange } from "./exchange.ts";
import { badRequest } from "./status.ts";

export function mediaTypeOf({ request }: Exchange): string {
  return (request.headers.get("Content-Type") ?? "").split(";")[0].trim().toLowerCase();
}

export function bodyOf(exchange: Exchange): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(exchange.bytes));
  } catch (error) {
    throw badRequest((error as Error).message);
  }
}
