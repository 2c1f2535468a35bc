import { assert, assertEquals, assertNotEquals } from "../../dev_deps.ts";
import { served, WIDGETS } from "./testing.ts";

const AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";

interface Resources {
  resources: { name: string; verbs: string[] }[];
}

Deno.test("discovery: the version and the health checks answer, and other paths are not found", async () => {
  const { get, read } = served();
  const { major, minor, gitVersion } = await read("/version");
  assertEquals([major, minor, gitVersion], ["1", "34", "v1.34.3"]);
  for (const path of ["/healthz", "/livez", "/readyz/ping"]) {
    assertEquals(await (await get(path)).text(), "ok");
  }
  for (const path of ["/readyz/nope", "/apis/nope", "/apis/apps/v9", "/openapi/v3/apis/nope/v1"]) {
    assertEquals((await get(path)).status, 404, path);
  }
  const { paths } = await read<{ paths: string[] }>("/");
  for (const path of paths.filter((it) => !it.startsWith("/openapi"))) assert((await get(path)).ok, path);
});

Deno.test("discovery: each resource has its own verbs", async () => {
  const { resources } = await served().read<Resources>("/api/v1");
  const verbs = (wanted: string): string | undefined =>
    resources.find(({ name }) => name === wanted)?.verbs.join();
  assertEquals(["bindings", "namespaces", "pods/log", "pods/resize", "configmaps/status"].map(verbs), [
    "create",
    "create,delete,get,list,patch,update,watch",
    "get",
    "get,patch,update",
    undefined,
  ]);
});

Deno.test("discovery: a definition adds its kind, prefers its stable version and changes the ETag", async () => {
  const { get, read, add } = served();
  const before = (await get("/apis", { Accept: `${AGGREGATED},application/json` })).headers;
  assertEquals(before.get("Content-Type"), AGGREGATED);
  const again = (): Promise<Response> =>
    get("/apis", { Accept: AGGREGATED, "If-None-Match": before.get("ETag")! });
  assertEquals((await again()).status, 304);
  add(WIDGETS);
  const after = await again();
  assertNotEquals(after.headers.get("ETag"), before.get("ETag"));
  const [{ version, resources: [widgets] }] = (await after.json()).items.at(-2).versions;
  assertEquals([version, widgets.shortNames, widgets.categories], ["v1", ["wd"], ["toys"]]);
  const { resources } = await read<Resources>("/apis/example.com/v1");
  assertEquals(resources.map(({ name }) => name), ["widgets", "widgets/status", "widgets/scale"]);
});

Deno.test("discovery: a client that asks for an older aggregated form gets the legacy one", async () => {
  const accept = `${AGGREGATED.replace("v=v2", "v=v2beta1")},application/json`;
  assertEquals((await served().read("/apis", accept)).kind, "APIGroupList");
});

Deno.test("discovery: metrics.k8s.io is there only if the cluster has a metrics server", async () => {
  for (const metricsServer of [true, false]) {
    assertEquals(
      (await served({ config: { metricsServer } }).get("/apis/metrics.k8s.io/v1beta1")).ok,
      metricsServer,
    );
  }
});

Deno.test("a definition keeps `storage: false`, so that applying it again changes nothing", async () => {
  const { read, add } = served();
  add(WIDGETS);
  const { spec } = await read<{ spec: { versions: { storage: boolean }[] } }>(
    "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.example.com",
  );
  assertEquals(spec.versions.map(({ storage }) => storage), [true, false]);
});
