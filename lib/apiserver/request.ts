/** The API server's one door, for clients and controllers alike. Nothing here settles. */
import { ApiError } from "../api/errors.ts";
import { receive } from "../api/receive.ts";
import type { Answers, ApiRequest, Verb } from "../api/request.ts";
import { kindById } from "../api/schema/kinds.ts";
import { warnIfDeprecated } from "../api/schema/versions.ts";
import type { KubeObject, Pod } from "../api/types.ts";
import { asFields, shallowCopy } from "../base/records.ts";
import { storeOf } from "../world/events.ts";
import { origins } from "../world/origins.ts";
import { currentVersion, type World } from "../world/world.ts";
import { bindPod, boundByHand } from "./binding.ts";
import { type Copies, createObject } from "./creation.ts";
import { deprecationOf, inServedVersion, receiveCustom } from "./custom_resources.ts";
import { deleteObject } from "./deletion.ts";
import { asServed } from "./discovery.ts";
import { evictPod } from "./eviction.ts";
import { applyPatch } from "./patching.ts";
import { enforceOnUpdate, enforcePolicies, hasPolicies } from "./policies.ts";
import { listObjects, readObject, watchObjects } from "./reading.ts";
import { asScale, noSuchResource, withScale } from "./scale.ts";
import { isCreatedByUpdate } from "./strategies/conventions.ts";
import { storeUpdate, updateObject } from "./updating.ts";

/** What only the cluster's own components may say. */
export interface Inside {
  /** The body is made of stored parts, so it is not decoded again, and an update is stored as it is. */
  trusted?: boolean;
  copies?: Copies;
}

type Request = ApiRequest & Inside;

const VERBS: { [V in Verb]: (world: World, request: Request) => Answers[V] } = {
  get: (world, request) => shown(world, request, target(world, request)),
  list: (world, request) => listObjects(world, request).map((object) => shown(world, request, object)),
  watch: watchObjects,
  create,
  update,
  patch(world, request) {
    const { patchType = "strategic" } = request.options ?? {};
    if (patchType === "apply") return apply(world, request);
    const old = shown(world, request, target(world, request));
    return applyPatch(old, patchType, request.body, (body) => update(world, { ...request, body }));
  },
  delete: (world, request) => remove(world, request, target(world, request)),
  deletecollection: (world, request) =>
    listObjects(world, request).map((object) => remove(world, request, object)),
};

export function request<V extends Verb>(world: World, asked: ApiRequest<V> & Inside): Answers[V] {
  const resource = asServed(world, asked.resource);
  if (asked.subresource === "resize" && resource.id !== "Pod") {
    throw noSuchResource("only a pod can be resized");
  }
  if (asked.options) world.hooks.fields?.check(asked);
  if (asked.options?.warn) warnIfDeprecated(resource, asked.options.warn);
  const deprecation = asked.options?.warn && deprecationOf(world, resource);
  if (deprecation) asked.options?.warn?.(deprecation);
  const namespace = resource.namespaced ? asked.namespace : undefined;
  const isAsServed = resource === asked.resource && namespace === asked.namespace;
  const answer = VERBS[asked.verb](world, isAsServed ? asked : { ...asked, resource, namespace });
  const { origin, dryRun } = asked.options ?? {};
  if (origin && !dryRun && "metadata" in answer) origins.set(world, answer.metadata.uid ?? "", origin);
  return answer;
}

function target(world: World, { resource, namespace = "default", name = "" }: Request): KubeObject {
  return readObject(world, resource, namespace, name);
}

function shown(world: World, { resource, subresource }: Request, stored: KubeObject): KubeObject {
  return subresource === "scale"
    ? asScale(world, resource, stored)
    : inServedVersion(world, resource, stored);
}

/** The body, decoded and defaulted, in the namespace that it belongs in. */
function received(world: World, { resource, namespace, body, options, trusted }: Request): KubeObject {
  if (trusted) return body as KubeObject;
  const object = receive(body, Object.assign(shallowCopy(options ?? {}), { namespace }));
  if (resource.namespaced) object.metadata.namespace ||= namespace ?? "default";
  else delete object.metadata.namespace;
  return receiveCustom(world, resource, object, options);
}

/** With `managedFields` brought up to date, where they are kept. */
function tracked(world: World, request: Request, object: KubeObject, old?: KubeObject): KubeObject {
  return request.trusted ? object : world.hooks.fields?.record(world, request, old, object) ?? object;
}

function apply(world: World, request: Request): KubeObject {
  const { resource, subresource, namespace, name } = request;
  if (!world.hooks.fields) throw new ApiError("BadRequest", "server-side apply needs a served cluster");
  const exists = storeOf(world, resource.id).get(resource.id, namespace, name ?? "");
  const old = exists ?? (subresource && target(world, request));
  const merged = { ...request, body: world.hooks.fields.apply(world, request, old) };
  return old ? update(world, merged) : create(world, merged);
}

function create(world: World, request: Request): KubeObject {
  const { resource, subresource, options = {} } = request;
  if (subresource) return actOnPod(world, request);
  const object = tracked(world, request, received(world, request));
  if (resource.id !== "Binding") {
    const asked = { warn: options.warn, dryRun: options.dryRun, trusted: request.trusted };
    return shown(world, request, createObject(world, resource, object, asked, request.copies));
  }
  const { namespace, name } = object.metadata;
  const pods = kindById("Pod");
  actOnPod(world, { ...request, resource: pods, subresource: "binding", namespace, name, body: object });
  return object;
}

function actOnPod(world: World, request: Request): Pod {
  const { resource, subresource, body, options = {}, trusted } = request;
  if (resource.id !== "Pod" || (subresource !== "binding" && subresource !== "eviction")) {
    throw noSuchResource(`${resource.plural}/${subresource} cannot be created`);
  }
  if (hasPolicies(world)) {
    const [apiVersion, kind] = subresource === "eviction" ? ["policy/v1", "Eviction"] : ["v1", "Binding"];
    const metadata = { name: request.name ?? "", namespace: request.namespace ?? "default" };
    const object = { ...asFields(body), apiVersion, kind, metadata };
    enforcePolicies(world, { resource, subresource, object }, { ...options, trusted });
  }
  const pod = target(world, request) as Pod;
  if (subresource === "eviction") {
    const asked = asFields(asFields(body).deleteOptions).gracePeriodSeconds;
    evictPod(world, pod, typeof asked === "number" ? { ...options, gracePeriod: asked } : options);
    return pod;
  }
  const bound = bindPod(world, pod, body, options.dryRun);
  if (!trusted && !options.dryRun) boundByHand.set(world, pod.metadata.uid!, true);
  return bound;
}

function update(world: World, request: Request): KubeObject {
  const { resource, subresource, options = {} } = request;
  let object = received(world, request);
  const { namespace, name } = object.metadata;
  if (request.name !== undefined && name !== request.name) {
    const message = `the name of the object (${name}) does not match the name on the URL (${request.name})`;
    throw new ApiError("BadRequest", message);
  }
  if (request.name !== undefined && request.namespace !== undefined && namespace !== request.namespace) {
    const message = "the namespace of the provided object does not match the namespace sent on the request";
    throw new ApiError("BadRequest", message);
  }
  const mayCreate = !request.trusted && !subresource && isCreatedByUpdate(resource);
  if (mayCreate && !currentVersion(world, object)) return create(world, request);
  const old = readObject(world, resource, namespace, name);
  if (request.trusted) {
    enforceOnUpdate(world, { resource, object, old }, { trusted: true });
    return storeUpdate(world, resource, old, object);
  }
  object = tracked(world, request, object, old);
  if (subresource === "scale") {
    object = withScale(world, resource, inServedVersion(world, resource, old), object);
  }
  return shown(world, request, updateObject(world, resource, old, object, options, subresource));
}

function remove(world: World, request: Request, object: KubeObject): KubeObject {
  const { resource, options = {}, trusted } = request;
  enforcePolicies(world, { resource, old: object }, { ...options, trusted });
  return shown(world, request, deleteObject(world, resource, object, options));
}
