/** The documents of discovery: the legacy ones, a level each, and the aggregated one, which has all levels. */
import type { Group, GroupVersion, Resource } from "./resources.ts";

const unlessEmpty = <T>(list: T[] | undefined): T[] | undefined => list?.length ? list : undefined;

function aliasesOf({ shortNames, categories }: Resource): object {
  return { shortNames: unlessEmpty(shortNames), categories: unlessEmpty(categories) };
}

export function legacyGroup({ name, versions: served }: Group): object {
  const versions = served.map(({ apiVersion, version }) => ({ groupVersion: apiVersion, version }));
  return { name, versions, preferredVersion: versions[0] };
}

export function legacyResources({ apiVersion, resources }: GroupVersion): object {
  const rows = resources.flatMap((resource) => {
    const { plural, singular, namespaced, kind, verbs, subresources } = resource;
    return [
      { name: plural, singularName: singular, namespaced, kind, verbs, ...aliasesOf(resource) },
      ...subresources.map(({ name, body, verbs }) => (
        { name: `${plural}/${name}`, singularName: "", namespaced, ...body, verbs }
      )),
    ];
  });
  const header = apiVersion === "v1" ? {} : { apiVersion: "v1" };
  return { kind: "APIResourceList", ...header, groupVersion: apiVersion, resources: rows };
}

function aggregatedResource(resource: Resource): object {
  const { plural, singular, namespaced, kind, verbs, subresources } = resource;
  // A built-in kind leaves its own group and version blank.
  const { group, version } = resource.builtIn ? { group: "", version: "" } : resource;
  return {
    resource: plural,
    responseKind: { group, version, kind },
    scope: namespaced ? "Namespaced" : "Cluster",
    singularResource: singular,
    verbs,
    ...aliasesOf(resource),
    subresources: unlessEmpty(subresources)?.map(({ name, body, verbs }) => ({
      subresource: name,
      responseKind: { group: body.group ?? group, version: body.version ?? version, kind: body.kind },
      verbs,
    })),
  };
}

export function aggregated(groups: Group[]): object {
  const items = groups.map(({ name, versions }) => ({
    metadata: name ? { name } : {},
    versions: versions.map(({ version, resources }) => (
      { version, resources: resources.map(aggregatedResource), freshness: "Current" }
    )),
  }));
  return { kind: "APIGroupDiscoveryList", apiVersion: "apidiscovery.k8s.io/v2", metadata: {}, items };
}
