/** Every verb but list and watch. */
import type { ApiRequest, PatchType } from "../../api/request.ts";
import { request } from "../../apiserver/request.ts";
import { bodyOf, mediaTypeOf } from "../http/body.ts";
import type { Call } from "../http/exchange.ts";
import { respond } from "../http/respond.ts";

const PATCH_TYPES: Record<string, PatchType> = {
  "application/json-patch+json": "json",
  "application/merge-patch+json": "merge",
  "application/strategic-merge-patch+json": "strategic",
};

export async function serveObject(call: Call): Promise<Response> {
  const { world, resource, route: { namespace, name, subresource }, query, warn } = call;
  const verb = call.verb as "get" | "create" | "update" | "patch" | "delete";
  const object = request(world, {
    verb,
    resource,
    namespace,
    name,
    subresource: subresource as ApiRequest["subresource"],
    body: verb === "get" || verb === "delete" ? undefined : await bodyOf(call),
    options: { warn, dryRun: query.has("dryRun"), patchType: PATCH_TYPES[mediaTypeOf(call)] },
  });
  return respond(call, object, verb === "create" ? 201 : 200);
}
