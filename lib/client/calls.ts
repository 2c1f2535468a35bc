/** Typed calls over a client. */
import { ApiError } from "../api/errors.ts";
import type { Client, ListOptions } from "../api/request.ts";
import { kindById } from "../api/schema/kinds.ts";
import type { ObjectOf } from "../api/types.ts";

export function list<K extends string>(
  client: Client,
  kind: K,
  namespace?: string,
  options?: ListOptions,
): ObjectOf<K>[] {
  return client.request({ verb: "list", resource: kindById(kind), namespace, options }) as ObjectOf<K>[];
}

export function find<K extends string>(
  client: Client,
  kind: K,
  namespace: string | undefined,
  name: string,
): ObjectOf<K> | undefined {
  return unlessMissing(() =>
    client.request({ verb: "get", resource: kindById(kind), namespace, name }) as ObjectOf<K>
  );
}

export function unlessMissing<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch (error) {
    if (!(error instanceof ApiError && error.reason === "NotFound")) throw error;
  }
}
