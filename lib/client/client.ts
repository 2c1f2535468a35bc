/** All that a client has of a cluster, and typed calls over it. */
import { ApiError } from "../api/errors.ts";
import type { Answers, ApiRequest, ListOptions, Verb } from "../api/request.ts";
import { kindById, type KindInfo } from "../api/schema/kinds.ts";
import type { ObjectOf } from "../api/types.ts";

export interface Client {
  /** Throws an ApiError when refused. The controllers act on a write at the next `wait`. */
  request<V extends Verb>(request: ApiRequest<V>): Answers[V];
  /** Discovery: every version of every kind, built in or custom. */
  kinds(): readonly KindInfo[];
  /** The virtual clock, in seconds since 1970. */
  now(): number;
  /** Settles the cluster, and lets up to `seconds` pass. Stops early, and says so, once `done` holds. */
  wait(seconds?: number, done?: () => boolean): boolean;
}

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
