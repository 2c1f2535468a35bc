/** Get, list and watch. */
import { ApiError, notFound } from "../api/errors.ts";
import { parseSelector } from "../api/matching/selector_syntax.ts";
import { matchesSelector } from "../api/matching/selectors.ts";
import { byKey } from "../api/metadata.ts";
import type { ApiRequest } from "../api/request.ts";
import { kindById, type KindInfo } from "../api/schema/kinds.ts";
import type { Change, KubeObject, ObjectOf } from "../api/types.ts";
import { InputError } from "../base/errors.ts";
import { eventsAbout, storeOf } from "../world/events.ts";
import { podsMatching, podsOnNode } from "../world/lookups.ts";
import type { World } from "../world/world.ts";
import { inServedVersion } from "./custom_resources.ts";
import { selectableFields } from "./discovery.ts";
import { fieldFilter } from "./field_selector.ts";

export function readObject(
  world: World,
  kind: KindInfo,
  namespace: string | undefined,
  name: string,
): KubeObject {
  const object = storeOf(world, kind.id).get(kind.id, kind.namespaced ? namespace : "", name);
  if (object === undefined) throw notFound(kind, name);
  return object;
}

export function getObject<K extends string>(
  world: World,
  kind: K,
  namespace: string | undefined,
  name: string,
): ObjectOf<K> {
  return readObject(world, kindById(kind), namespace, name) as ObjectOf<K>;
}

/** The stored objects that a request selects, in the API server's order. */
export function listObjects(world: World, request: ApiRequest): KubeObject[] {
  const { resource: { id, namespaced }, namespace, name, options } = request;
  if (name !== undefined && !options && (namespace !== undefined || !namespaced)) {
    const object = storeOf(world, id).get(id, namespace, name);
    return object ? [object] : [];
  }
  const matches = filterOf(world, request);
  return candidates(world, request).filter(matches).sort(byKey);
}

/** An index spares the scan for the selectors that clients use on large clusters. */
function candidates(world: World, { resource: { id }, namespace, options = {} }: ApiRequest): KubeObject[] {
  const [, field, value] =
    /(?:^|,)(spec\.nodeName|involvedObject\.uid)==?([\w.-]+)(?:,|$)/.exec(options.fieldSelector ?? "") ?? [];
  if (id === "Pod" && field === "spec.nodeName") return podsOnNode(world, value);
  if (id === "Event" && field === "involvedObject.uid") return eventsAbout(world, value);
  if (id === "Pod" && namespace && options.labelSelector) {
    return podsMatching(world, namespace, parseSelector(options.labelSelector));
  }
  return storeOf(world, id).list(id, namespace);
}

export function watchObjects(world: World, request: ApiRequest): () => void {
  const { resource: { id }, options } = request;
  const matches = filterOf(world, request);
  const shown = (object?: KubeObject): KubeObject | undefined =>
    object && matches(object) ? inServedVersion(world, request.resource, object) : undefined;
  const watcher = ({ kind, before, after }: Change): void => {
    const change = kind === id && { kind, before: shown(before), after: shown(after) };
    if (change && (change.before || change.after)) options?.onChange?.(change);
  };
  // Events that were recorded before the watch began are stored now, so that it does not hear of them.
  const watchers = storeOf(world, id) === world.store ? world.watchers : world.eventWatchers;
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** Whether a request selects a stored object. */
export function filterOf(
  world: World,
  { resource, namespace, name, options = {} }: ApiRequest,
): (object: KubeObject) => boolean {
  try {
    const selector = parseSelector(options.labelSelector ?? "");
    const hasFields = fieldFilter(resource, options.fieldSelector ?? "", selectableFields(world, resource));
    return (object) =>
      (namespace === undefined || object.metadata.namespace === namespace) &&
      (name === undefined || object.metadata.name === name) &&
      matchesSelector(selector, object.metadata.labels) && hasFields(object);
  } catch (error) {
    throw error instanceof InputError ? new ApiError("BadRequest", error.message) : error;
  }
}
