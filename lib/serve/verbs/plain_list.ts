import { request } from "../../apiserver/request.ts";
import type { Call } from "../http/exchange.ts";
import { json } from "../http/respond.ts";

export function plainList({ world, resource, route: { namespace }, query }: Call): Response {
  const items = request(world, { verb: "list", resource, namespace, options: Object.fromEntries(query) });
  const metadata = { resourceVersion: String(world.store.head.number) };
  return json({ kind: `${resource.kind}List`, apiVersion: resource.apiVersion, metadata, items });
}
