import { discover } from "../../apiserver/discovery.ts";
import type { Exchange } from "../http/exchange.ts";
import { json } from "../http/respond.ts";
import { noSuchPath } from "../http/status.ts";

export function plainDiscovery({ world, path }: Exchange): Response {
  const kinds = discover(world);
  if (path === "/api") return json({ kind: "APIVersions", versions: ["v1"] });
  if (path === "/apis") {
    const groups = [...new Set(kinds.map(({ group }) => group))].filter(Boolean).map((name) => {
      const all = new Set(kinds.filter(({ group }) => group === name).map(({ version }) => version));
      const versions = [...all].map((version) => ({ groupVersion: `${name}/${version}`, version }));
      return { name, versions, preferredVersion: versions[0] };
    });
    return json({ kind: "APIGroupList", apiVersion: "v1", groups });
  }
  const groupVersion = path.replace(/^\/apis?\//, "");
  const verbs = ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];
  const resources = kinds.filter(({ apiVersion }) => apiVersion === groupVersion).map((
    { plural: name, singular: singularName, namespaced, kind, shortNames, categories },
  ) => ({ name, singularName, namespaced, kind, verbs, shortNames, categories }));
  if (resources.length === 0) throw noSuchPath();
  return json({ kind: "APIResourceList", apiVersion: "v1", groupVersion, resources });
}
