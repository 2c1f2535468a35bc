import { kindOf } from "../../api/schema/kinds.ts";
import { assert, assertEquals, assertNotEquals } from "../../dev_deps.ts";
import { served, WIDGETS } from "../discovery/testing.ts";
import { addKind } from "./kinds.ts";
import type { Schemas } from "./schema.ts";
import type { Swagger } from "./v2.ts";
import type { Document } from "./v3.ts";

interface Index {
  paths: Record<string, { serverRelativeURL: string }>;
}

Deno.test("openapi: every document of the index has all that it refers to", async () => {
  const { read, get, add } = served();
  add(WIDGETS);
  for (const { serverRelativeURL } of Object.values((await read<Index>("/openapi/v3")).paths)) {
    const text = await (await get(serverRelativeURL)).text();
    const { schemas } = (JSON.parse(text) as Document).components;
    for (const [, name] of text.matchAll(/"#\/components\/schemas\/([^"]+)"/g)) assert(name in schemas, name);
  }
});

Deno.test("openapi: kubectl finds field validation, the kinds of patch and the merge keys", async () => {
  const { paths, components } = await served().read<Document>("/openapi/v3/apis/apps/v1");
  const patch = paths["/apis/apps/v1/namespaces/{namespace}/deployments/{name}"].patch!;
  assert(patch.parameters.some(({ name }) => name === "fieldValidation"));
  assert("application/strategic-merge-patch+json" in patch.requestBody!.content);
  const { containers } = components.schemas["io.k8s.api.core.v1.PodSpec"].properties!;
  assertEquals(containers["x-kubernetes-patch-merge-key"], "name");
});

Deno.test("openapi: a custom kind has its definition's schema, and no strategic merge", async () => {
  const { read, get, add } = served();
  add(WIDGETS);
  const urlOf = async (): Promise<string> =>
    (await read<Index>("/openapi/v3")).paths["apis/example.com/v1"].serverRelativeURL;
  const url = await urlOf();
  const { paths, components } = await read<Document>(url);
  const { spec } = components.schemas["com.example.v1.Widget"].properties!;
  assertEquals(spec.properties!.size, { type: "integer", description: "How big." });
  const { content } = paths["/apis/example.com/v1/namespaces/{namespace}/widgets/{name}"].patch!.requestBody!;
  assert(!("application/strategic-merge-patch+json" in content));

  add(WIDGETS.replaceAll("idget", "adget").replace("[wd]", "[]"));
  assertNotEquals(await urlOf(), url);
  assertEquals((await get(url)).headers.get("Location"), await urlOf());
});

Deno.test("openapi: v2 leaves open what it cannot say, and comes in protobuf too", async () => {
  const { read, get, add } = served();
  add(WIDGETS);
  const { definitions } = await read<Swagger>("/openapi/v2");
  const { note, port } = definitions["com.example.v1.Widget"].properties!.spec.properties!;
  assertEquals([note, port], [{}, { "x-kubernetes-int-or-string": true }]);
  assertEquals(definitions["com.example.v1beta1.Widget"].properties, undefined);
  assertEquals(definitions["io.k8s.apimachinery.pkg.api.resource.Quantity"], { type: "string" });
  const answer = await get("/openapi/v2", {
    Accept: "application/com.github.proto-openapi.spec.v2@v1.0+protobuf",
  });
  assertEquals((await answer.text()).slice(0, 5), "\n\x032.0");
  assertEquals((await get("/openapi/v2", { Accept: "text/html" })).status, 406);
});

Deno.test("openapi: a schema that clients could not read is published as one that allows anything", () => {
  const kind = kindOf({ apiVersion: "example.com/v1", kind: "Widget" });
  for (
    const items of ["text", { properties: { a: null } }, { required: 1 }, { type: "int" }, { $ref: "#/x" }]
  ) {
    const schemas: Schemas = {};
    const name = addKind(schemas, kind, { type: "object", properties: { list: { type: "array", items } } });
    assertEquals(Object.keys(schemas[name].properties!), ["apiVersion", "kind", "metadata"]);
  }
});
