/** Typed calls over a client. */
import type { ApiRequest, Client, ListOptions, PatchType } from "../api/request.ts";
import { kindById, type KindInfo, resourceFor } from "../api/schema/kinds.ts";
import type { KubeObject, ObjectOf } from "../api/types.ts";
import type { WriteOptions } from "../api/write_options.ts";

export function list<K extends string>(
  client: Client,
  kind: K,
  namespace?: string,
  options?: ListOptions,
): ObjectOf<K>[] {
  return client.request({ verb: "list", resource: kindById(kind), namespace, options }) as ObjectOf<K>[];
}

/** A list by name, since a get would throw for an object that is missing. */
export function find<K extends string>(
  client: Client,
  kind: K,
  namespace: string | undefined,
  name: string,
): ObjectOf<K> | undefined {
  return (client.request({ verb: "list", resource: kindById(kind), namespace, name }) as ObjectOf<K>[])[0];
}

/** Where to send a manifest. Only discovery knows a custom kind's plural and scope. */
export function resourceOf(client: Client, manifest: unknown): KindInfo {
  const usual = resourceFor(manifest);
  if (usual.builtIn) return usual;
  return client.kinds().find(({ id, apiVersion }) => id === usual.id && apiVersion === usual.apiVersion) ??
    usual;
}

/** The request that names an object. */
export function addressOf(object: KubeObject): Pick<ApiRequest, "resource" | "namespace" | "name"> {
  const { namespace = "default", name = "" } = object.metadata;
  return { resource: resourceFor(object), namespace, name };
}

/** The object of this name as it is now, in the same version. */
export function liveObject<T extends KubeObject>(client: Client, object: T): T | undefined {
  return client.request({ verb: "list", ...addressOf(object) })[0] as T | undefined;
}

/** `namespace` is for an object that names none. */
export type SendOptions = WriteOptions & Pick<ApiRequest, "namespace" | "subresource">;

export function send(
  client: Client,
  verb: "create" | "update",
  body: unknown,
  options: SendOptions = {},
): KubeObject {
  const { namespace, subresource } = options;
  return client.request({ verb, resource: resourceFor(body), subresource, namespace, body, options });
}

/** Unless told otherwise, a strategic patch, or a merge patch for a custom kind, which takes no other. */
export function patch(
  client: Client,
  object: KubeObject,
  body: unknown,
  options: SendOptions & { patchType?: PatchType } = {},
): KubeObject {
  const address = addressOf(object);
  const { subresource, patchType = address.resource.builtIn ? "strategic" : "merge" } = options;
  return client.request({ verb: "patch", ...address, subresource, body, options: { ...options, patchType } });
}
