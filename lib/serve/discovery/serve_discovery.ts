/** The paths that name no resource: the version, health, discovery and OpenAPI. */
import { KUBERNETES_VERSION } from "../../api/well_known.ts";
import type { Exchange } from "../http/exchange.ts";
import { json } from "../http/respond.ts";
import { methodNotAllowed, noSuchPath } from "../http/status.ts";
import { acceptedBy, allowsJson } from "../output/accept.ts";
import { cached, hashOf } from "./cached.ts";
import { aggregated, legacyGroup, legacyResources } from "./documents.ts";
import { health, HEALTH_PATHS, plainText } from "./health.ts";
import { type Group, pathOf, servedGroups } from "./resources.ts";

const AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";

export async function serveDiscovery(exchange: Exchange): Promise<Response> {
  const response = exchange.path.startsWith("/openapi/")
    ? (await import("../openapi/serve_openapi.ts")).serveOpenApi(exchange)
    : health(exchange) ?? document(exchange);
  if (!response) return plainText("404 page not found\n", 404);
  if (!["GET", "HEAD"].includes(exchange.request.method)) throw methodNotAllowed();
  return response;
}

function document({ world, request, path }: Exchange): Response | undefined {
  if (path === "/version") return json(version());
  const all = servedGroups(world);
  const groups = all.slice(1);
  if (path === "/") return json({ paths: rootPaths(groups) });
  if ((path === "/api" || path === "/apis") && wantsAggregated(request)) {
    const text = JSON.stringify(aggregated(path === "/api" ? all.slice(0, 1) : groups));
    return cached(request, hashOf(text), () => text, {
      "Content-Type": AGGREGATED,
      "Cache-Control": "public",
    });
  }
  if (path === "/api") {
    const addresses = [{ clientCIDR: "0.0.0.0/0", serverAddress: new URL(request.url).host }];
    return json({ kind: "APIVersions", versions: ["v1"], serverAddressByClientCIDRs: addresses });
  }
  if (path === "/apis") {
    return json({ kind: "APIGroupList", apiVersion: "v1", groups: groups.map(legacyGroup) });
  }
  const group = groups.find(({ name }) => path === `/apis/${name}`);
  if (group) return json({ kind: "APIGroup", apiVersion: "v1", ...legacyGroup(group) });
  const served = all.flatMap(({ versions }) => versions).find((each) => path === `/${pathOf(each)}`);
  if (served) return json(legacyResources(served));
  if (path.startsWith("/api/") || groups.some(({ name }) => path.startsWith(`/apis/${name}/`))) {
    throw noSuchPath();
  }
}

function wantsAggregated(request: Request): boolean {
  const wanted = acceptedBy(request).filter(allowsJson).find(({ parameters: it }) =>
    !it.has("as") ||
    it.get("as") === "APIGroupDiscoveryList" && it.get("g") === "apidiscovery.k8s.io" && it.get("v") === "v2"
  );
  return wanted?.parameters.has("as") ?? false;
}

function rootPaths(groups: Group[]): string[] {
  const named = groups.flatMap((
    { name, versions },
  ) => [`/apis/${name}`, ...versions.map((v) => `/${pathOf(v)}`)]);
  const checks = HEALTH_PATHS.flatMap((path) => [path, `${path}/ping`]);
  return ["/api", "/api/v1", "/apis", ...named, ...checks, "/openapi/v2", "/openapi/v3", "/version"].sort();
}

/** No Go program was built, so the fields that describe the build are empty. */
function version(): Record<string, string> {
  const [major, minor] = KUBERNETES_VERSION.slice(1).split(".");
  return {
    major,
    minor,
    emulationMajor: major,
    emulationMinor: minor,
    minCompatibilityMajor: major,
    minCompatibilityMinor: String(Number(minor) - 1),
    gitVersion: KUBERNETES_VERSION,
    gitCommit: "",
    gitTreeState: "",
    buildDate: "",
    goVersion: "",
    compiler: "podlab",
    platform: "linux/amd64",
  };
}
