/** The paths under `/openapi`. A document is made when it is first asked for, and again if its kinds change. */
import { definedVersion } from "../../apiserver/discovery.ts";
import type { World } from "../../world/world.ts";
import { cached, hashOf } from "../discovery/cached.ts";
import { type GroupVersion, pathOf, servedGroups } from "../discovery/resources.ts";
import type { Exchange } from "../http/exchange.ts";
import { json } from "../http/respond.ts";
import { noSuchPath, StatusError } from "../http/status.ts";
import { acceptedBy, allowsJson } from "../output/accept.ts";
import { swaggerOf } from "./v2.ts";
import { encodeSwagger } from "./v2_protobuf.ts";
import { documentOf } from "./v3.ts";

const JSON_TYPE = "application/json";
const V2_PROTOBUF = "application/com.github.proto-openapi.spec.v2.v1.0+protobuf";

interface Published {
  /** What it was made from. Stored objects never change, so these are compared by identity. */
  sources: unknown[];
  text: string;
  hash: string;
}

const published = new WeakMap<World, Map<string, Published>>();

function publish(world: World, version: GroupVersion): Published {
  const known = published.get(world) ?? published.set(world, new Map()).get(world)!;
  const sources = version.resources.map((resource) => definedVersion(world, resource) ?? resource.id);
  const old = known.get(version.apiVersion);
  if (old?.sources.length === sources.length && old.sources.every((it, i) => it === sources[i])) return old;
  const text = JSON.stringify(documentOf(world, [version]));
  return known.set(version.apiVersion, { sources, text, hash: hashOf(text) }).get(version.apiVersion)!;
}

function notAcceptable(...types: string[]): StatusError {
  return new StatusError(
    406,
    "NotAcceptable",
    `only the following media types are accepted: ${types.join(", ")}`,
  );
}

export function serveOpenApi(exchange: Exchange): Response {
  const { world, request, path, query } = exchange;
  const versions = servedGroups(world).flatMap((group) => group.versions);
  if (path === "/openapi/v2") return serveV2(exchange, versions);
  const urlOf = (version: GroupVersion): string =>
    `/openapi/v3/${pathOf(version)}?hash=${publish(world, version).hash}`;
  if (path === "/openapi/v3") {
    return json({
      paths: Object.fromEntries(versions.map((it) => [pathOf(it), { serverRelativeURL: urlOf(it) }])),
    });
  }
  const version = versions.find((each) => path === `/openapi/v3/${pathOf(each)}`);
  if (!version) throw noSuchPath();
  if (!acceptedBy(request).some(allowsJson)) throw notAcceptable(JSON_TYPE);
  const { text, hash } = publish(world, version);
  const asked = query.get("hash");
  if (asked && asked !== hash) {
    return new Response(null, { status: 301, headers: { Location: urlOf(version) } });
  }
  const lifetime = asked ? "public, immutable, max-age=31536000" : "no-cache, private";
  return cached(request, hash, () => text, { "Content-Type": JSON_TYPE, "Cache-Control": lifetime });
}

function serveV2({ world, request }: Exchange, versions: GroupVersion[]): Response {
  // Clients still send the older name of the type, which has an `@`.
  const wanted = acceptedBy(request).find((it) =>
    allowsJson(it) || it.type.replace("@", ".") === V2_PROTOBUF
  );
  if (!wanted) throw notAcceptable(JSON_TYPE, V2_PROTOBUF);
  const [type, encode] = allowsJson(wanted) ? [JSON_TYPE, JSON.stringify] : [V2_PROTOBUF, encodeSwagger];
  const hash = hashOf([type, ...versions.map((version) => publish(world, version).hash)].join());
  return cached(request, hash, () => encode(swaggerOf(documentOf(world, versions))), {
    "Content-Type": type,
  });
}
