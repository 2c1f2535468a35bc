import { assert, assertEquals } from "../../../lib/dev_deps.ts";
import { accepting } from "./samples.ts";
import type { Cases } from "./session.ts";

interface Groups {
  groups: { name: string; preferredVersion: { groupVersion: string } }[];
}

interface Aggregated {
  kind: string;
  items: { metadata: { name?: string }; versions: { resources: { resource: string }[] }[] }[];
}

interface OpenApi {
  paths: Record<string, { patch?: { parameters: { name: string }[]; requestBody: { content: object } } }>;
  components: { schemas: Record<string, { required?: string[]; properties: Record<string, object> }> };
}

const AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";

/** A bare control plane has no metrics server, and other cases add groups. */
const isBuiltIn = (group = ""): boolean => group !== "metrics.k8s.io" && !group.endsWith(".test");

/** Podlab has none of Kubernetes' prose, and the order of `required` means nothing. */
function meaningOf(schemas: object): unknown {
  return JSON.parse(JSON.stringify(schemas), (key, value) => {
    if (key === "description" && typeof value === "string") return undefined;
    return key === "required" && Array.isArray(value) ? value.sort() : value;
  });
}

export const DISCOVERY: Cases = {
  async "the version and health"({ expect }) {
    const { major, minor, gitVersion } = await expect<Record<string, string>>(200, "GET /version");
    assertEquals([major, minor], ["1", "34"]);
    assert(gitVersion.startsWith("v1.34.3"));
    for (const check of ["healthz", "livez", "readyz"]) {
      assertEquals(await expect<string>(200, `GET /${check}`), "ok");
    }
  },

  async "groups and their resources"({ expect, same, compare }) {
    assertEquals((await expect<{ versions: string[] }>(200, "GET /api")).versions, ["v1"]);
    const groups = (await expect<Groups>(200, "GET /apis")).groups.filter(({ name }) => isBuiltIn(name));
    compare("the groups", groups);
    await same(200, "GET /apis/apps");
    await same(200, "GET /api/v1");
    for (const { preferredVersion } of groups) await same(200, `GET /apis/${preferredVersion.groupVersion}`);
  },

  async "aggregated discovery"({ send, compare }) {
    for (const root of ["/api", "/apis"]) {
      const { body, headers } = await send<Aggregated>(
        `GET ${root}`,
        accepting(`${AGGREGATED},application/json`),
      );
      assertEquals([body.kind, headers.get("content-type")], ["APIGroupDiscoveryList", AGGREGATED]);
      for (const group of body.items.filter(({ metadata }) => isBuiltIn(metadata.name))) {
        compare(`the group ${group.metadata.name}`, group);
      }
    }
  },

  async "OpenAPI v3"({ expect, send, compare }) {
    const { paths } = await expect<{ paths: Record<string, { serverRelativeURL: string }> }>(
      200,
      "GET /openapi/v3",
    );
    const { body } = await send<OpenApi>(`GET ${paths["apis/apps/v1"].serverRelativeURL}`);
    const { patch } = body.paths["/apis/apps/v1/namespaces/{namespace}/deployments/{name}"];
    assert(patch!.parameters.some(({ name }) => name === "fieldValidation"));
    compare("the types of patch", Object.keys(patch!.requestBody.content).sort());
    const schemas = Object.entries(body.components.schemas).filter(([name]) =>
      name.startsWith("io.k8s.api.")
    );
    compare("the schemas", meaningOf(Object.fromEntries(schemas)));
  },
};
