/** Sends each request to the part of the server that answers it. */
import type { Verb } from "../api/request.ts";
import { warnIfDeprecated } from "../api/schema/versions.ts";
import { asServed } from "../apiserver/discovery.ts";
import { METRICS_GROUP, type Resource, resourceAt } from "./discovery/resources.ts";
import { serveDiscovery } from "./discovery/serve_discovery.ts";
import { type Call, type Exchange, flag } from "./http/exchange.ts";
import { parseRoute, type Route } from "./http/route.ts";
import { badRequest, methodNotAllowed, noSuchPath } from "./http/status.ts";
import { outputOf } from "./output/output.ts";
import { serveDeletion } from "./verbs/deletion.ts";
import { serveLog } from "./verbs/log.ts";
import { serveMetrics } from "./verbs/metrics.ts";
import { refuseUnsimulated } from "./verbs/not_simulated.ts";
import { serveObject } from "./verbs/objects.ts";
import { servePodAction } from "./verbs/pod_actions.ts";
import { serveReview } from "./verbs/reviews.ts";
import { serveCollection } from "./watch/collection.ts";

export function dispatch(exchange: Exchange): Response | Promise<Response> {
  const route = parseRoute(exchange.path.split("/").slice(1));
  const found = route && resourceAt(exchange.world, route);
  // Version, health, discovery and OpenAPI, and the two kinds of 404 for any other path.
  if (!found) return serveDiscovery(exchange);
  const call = callOf(exchange, route, found);
  warnIfDeprecated(call.resource, call.warn);
  const { verb, resource, route: { subresource } } = call;
  if (subresource === "log") return serveLog(call);
  // A 406 must come before the write.
  if (exchange.request.method !== "GET") outputOf(call);
  if (resource.group === METRICS_GROUP) return serveMetrics(call);
  if (resource.builtIn && resource.id.endsWith("Review")) return serveReview(call);
  if (resource.id === "Binding" || subresource === "binding" || subresource === "eviction") {
    return servePodAction(call);
  }
  if (verb === "list" || verb === "watch") return serveCollection(call);
  return verb === "delete" || verb === "deletecollection" ? serveDeletion(call) : serveObject(call);
}

/** What discovery lists decides between 404, 405 and an answer. */
function callOf(exchange: Exchange, route: Route, found: Resource): Call {
  if (!isPathOf(found, route)) throw noSuchPath();
  const { verbs, subresources, ...resource } = found;
  refuseUnsimulated(exchange, resource, route);
  const verb = verbOf(exchange, route);
  const allowed = subresources.find(({ name }) => name === route.subresource)?.verbs ?? verbs;
  const spansNamespaces = resource.namespaced && route.namespace === undefined;
  if (!verb || !allowed.includes(verb) || spansNamespaces && verb !== "list" && verb !== "watch") {
    throw methodNotAllowed();
  }
  if (route.name?.includes("%")) {
    throw badRequest(`Name parameter invalid: ${JSON.stringify(route.name)}: may not contain '%'`);
  }
  return { ...exchange, route, resource: asServed(exchange.world, resource), verb };
}

function isPathOf(
  { namespaced, subresources }: Resource,
  { namespace, name, subresource, rest }: Route,
): boolean {
  if (namespace === "" || name === "") return false;
  if (namespace === undefined ? namespaced && name !== undefined : !namespaced) return false;
  if (subresource === undefined) return true;
  return subresources.some((each) => each.name === subresource) &&
    (rest.length === 0 || subresource === "proxy");
}

function verbOf(
  { request: { method }, query }: Exchange,
  { name, subresource, watch }: Route,
): Verb | undefined {
  if (method === "GET") return watch || !name && flag(query, "watch") ? "watch" : name ? "get" : "list";
  if (watch) return undefined;
  if (method === "DELETE") return name ? "delete" : "deletecollection";
  if (method === "POST") return !name || subresource ? "create" : undefined;
  if (name) return method === "PUT" ? "update" : method === "PATCH" ? "patch" : undefined;
}
