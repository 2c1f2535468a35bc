/** Typed requests, for the code inside the cluster. */
import { nextVersionOf } from "../api/metadata.ts";
import type { DeleteOptions } from "../api/request.ts";
import { kindOf, resourceFor } from "../api/schema/kinds.ts";
import type { KubeObject, ObjectMeta, Pod } from "../api/types.ts";
import type { WriteOptions as Options } from "../api/write_options.ts";
import { equal, type Fields, shallowCopy } from "../base/records.ts";
import { currentVersion, type World } from "../world/world.ts";
import type { Copies } from "./creation.ts";
import { disruptedStatus, type Disruption } from "./eviction.ts";
import { request } from "./request.ts";

/** `namespace` is for an object that names none. */
export type WriteOptions = Options & { namespace?: string; subresource?: "status" };

export function create(world: World, body: unknown, options: WriteOptions = {}): KubeObject {
  const { namespace } = options;
  return request(world, { verb: "create", resource: resourceFor(body), namespace, body, options });
}

export function update(world: World, body: unknown, options: WriteOptions = {}): KubeObject {
  const [{ namespace, subresource }, resource] = [options, resourceFor(body)];
  return request(world, { verb: "update", resource, subresource, namespace, body, options });
}

/** Creates what a controller has built from stored, and so decoded, parts. */
export function createBuilt<T extends KubeObject>(world: World, body: T, copies?: Copies): T {
  return request(world, { verb: "create", resource: kindOf(body), body, trusted: true, copies }) as T;
}

/** Does nothing when the object has gone already. */
export function remove(world: World, object: KubeObject, options?: DeleteOptions): void {
  const { namespace, name, uid } = object.metadata;
  const old = currentVersion(world, object);
  if (old && old.metadata.uid === uid) {
    request(world, { verb: "delete", resource: kindOf(object), namespace, name, options, trusted: true });
  }
}

/** A controller's edit to the stored version of `object`. `metadata` is merged, and other fields replaced. */
export function revise<T extends KubeObject>(
  world: World,
  object: T,
  edit: Partial<Omit<T, "metadata">> & { metadata?: Partial<ObjectMeta> },
): T {
  const old = currentVersion(world, object) as T | undefined;
  if (old === undefined || old.metadata.uid !== object.metadata.uid) return object;
  const { metadata = {} } = edit;
  if (holds(old.metadata, metadata) && holds(old, edit, "metadata")) return old;
  const merged = Object.assign(shallowCopy(old.metadata), metadata);
  return replace(world, Object.assign(shallowCopy(old), edit, { metadata: merged }));
}

/** Whether `object` has each of `fields` already. */
function holds(object: object, fields: object, except?: string): boolean {
  for (const name in fields) {
    if (name !== except && !equal((fields as Fields)[name], (object as Fields)[name])) return false;
  }
  return true;
}

/** Writes even when nothing changes. `body.metadata` must be a copy. */
export function replace<T extends KubeObject>(world: World, body: T): T {
  return request(world, { verb: "update", resource: kindOf(body), body, trusted: true }) as T;
}

export function updateStatus<T extends KubeObject>(world: World, object: T, status: T["status"]): T {
  const old = currentVersion(world, object) as T | undefined;
  if (old === undefined || old.metadata.uid !== object.metadata.uid) return object;
  if (equal(status, old.status)) return old;
  const next = nextVersionOf(old);
  next.status = status;
  return replace(world, next);
}

export function bind(world: World, pod: Pod, node: string): void {
  const { namespace, name } = pod.metadata;
  const body = { target: { name: node } };
  request(world, {
    verb: "create",
    resource: kindOf(pod),
    subresource: "binding",
    namespace,
    name,
    body,
    trusted: true,
  });
}

/** Deletes a pod, having said why. No budget is asked. */
export function disrupt(world: World, pod: Pod, cause: Disruption): void {
  remove(world, updateStatus(world, pod, disruptedStatus(pod, cause, world.now)));
}
