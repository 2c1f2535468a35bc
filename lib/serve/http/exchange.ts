/** One HTTP request, as the parts of the server see it. */
import type { Verb } from "../../api/request.ts";
import type { KindInfo } from "../../api/schema/kinds.ts";
import type { World } from "../../world/world.ts";
import type { Route } from "./route.ts";

export interface Exchange {
  world: World;
  /** Its body has been read into `bytes`. */
  request: Request;
  /** Decoded, without a slash at the end. */
  path: string;
  query: URLSearchParams;
  bytes: Uint8Array;
  /** Adds a `Warning` header to the answer, even if that is a refusal. */
  warn(message: string): void;
}

/** A request for a resource that is served. */
export interface Call extends Exchange {
  route: Route;
  resource: KindInfo;
  verb: Verb;
}

/** A boolean parameter, which is true unless it is absent, `0` or `false`. */
export function flag(query: URLSearchParams, name: string): boolean {
  return !/^(0|false)$/i.test(query.get(name) ?? "0");
}
