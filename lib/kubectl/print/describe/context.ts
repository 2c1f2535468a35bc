/** What a description needs besides its object. */
import type { Client } from "../../../api/request.ts";
import type { KubeObject, ObjectOf } from "../../../api/types.ts";
import { entry } from "../../../base/records.ts";
import { list } from "../../../client/calls.ts";

export interface Context {
  client: Client;
  now: number;
  /** The objects of a kind that mention `key`, in one namespace. `keysOf` is the same function at each call. */
  mentioning<K extends string>(
    key: string,
    kind: K,
    namespace: string | undefined,
    keysOf: (object: ObjectOf<K>) => string[],
  ): ObjectOf<K>[];
}

/** No field selector finds what an object owns or who uses it, so one command lists each namespace once. */
export function contextOf(client: Client): Context {
  const indexes = new Map<unknown, Map<string, Map<string, unknown[]>>>();
  return {
    client,
    now: client.now(),
    mentioning(key, kind, namespace, keysOf) {
      const index = entry(entry(indexes, keysOf, () => new Map()), `${kind}/${namespace}`, () => {
        const groups = new Map<string, unknown[]>();
        for (const object of list(client, kind, namespace)) {
          for (const each of new Set(keysOf(object))) entry(groups, each, (): unknown[] => []).push(object);
        }
        return groups;
      });
      return index.get(key) ?? [];
    },
  };
}

const ownerUids = ({ metadata }: KubeObject): string[] =>
  metadata.ownerReferences?.map(({ uid }) => uid) ?? [];

export function ownedBy<K extends string>(context: Context, owner: KubeObject, kind: K): ObjectOf<K>[] {
  return context.mentioning(owner.metadata.uid!, kind, owner.metadata.namespace, ownerUids);
}
