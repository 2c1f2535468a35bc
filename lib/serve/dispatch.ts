/** Sends each request to the part of the server that answers it. */
import type { Verb } from "../api/request.ts";
import { discover } from "../apiserver/discovery.ts";
import { serveDiscovery } from "./discovery/serve_discovery.ts";
import { type Call, type Exchange, flag } from "./http/exchange.ts";
import { parseRoute, type Route } from "./http/route.ts";
import { methodNotAllowed, noSuchPath } from "./http/status.ts";
import { serveObject } from "./verbs/objects.ts";
import { serveCollection } from "./watch/collection.ts";

export function dispatch(exchange: Exchange): Response | Promise<Response> {
  const route = parseRoute(exchange.path.split("/").slice(1));

  // Paths that name no resource: version, health, discovery and OpenAPI.
  if (!route) return serveDiscovery(exchange);

  const call = callOf(exchange, route);

  if (call.verb === "list" || call.verb === "watch") return serveCollection(call);

  return serveObject(call);
}

function callOf(exchange: Exchange, route: Route): Call {
  const resource = discover(exchange.world).find(({ group, version, plural }) =>
    plural === route.plural && group === route.group && version === route.version
  );
  if (!resource) throw noSuchPath();
  return { ...exchange, route, resource, verb: verbOf(exchange, route) };
}

function verbOf({ request: { method }, query }: Exchange, { name, watch }: Route): Verb {
  if (method === "GET") return watch || !name && flag(query, "watch") ? "watch" : name ? "get" : "list";
  if (method === "POST") return "create";
  if (method === "PUT") return "update";
  if (method === "PATCH") return "patch";
  if (method === "DELETE") return name ? "delete" : "deletecollection";
  throw methodNotAllowed();
}
