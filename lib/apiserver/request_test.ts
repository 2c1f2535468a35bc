import { ApiError } from "../api/errors.ts";
import type { ApiRequest, Client, RequestOptions } from "../api/request.ts";
import { kindById } from "../api/schema/kinds.ts";
import type { Deployment, KubeObject, Pod } from "../api/types.ts";
import { createWorld } from "../cluster/bootstrap.ts";
import { connect } from "../cluster/connect.ts";
import { assertEquals, assertThrows } from "../dev_deps.ts";

const MAPS = { resource: kindById("ConfigMap"), namespace: "default" };
const PODS = { resource: kindById("Pod"), namespace: "default" };
const WEB = { resource: kindById("Deployment"), namespace: "default", name: "web" };

const configMap = (name: string, labels = {}, namespace = "default") => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, namespace, labels },
});
const names = (objects: KubeObject[]) => objects.map(({ metadata }) => metadata.name);
const container = (name: string) => ({ name, image: "nginx" });

function clusterWith(...bodies: KubeObject[]): Client {
  const client = connect(createWorld({ nodes: "2x4cpu/16Gi" }));
  for (const body of bodies) client.request({ verb: "create", resource: kindById(body.kind), body });
  client.wait();
  return client;
}

const selector = { matchLabels: { app: "web" } };
const web = {
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "web" },
  spec: {
    replicas: 2,
    selector,
    template: { metadata: { labels: selector.matchLabels }, spec: { containers: [container("a")] } },
  },
};

function assertRefused(client: Client, request: ApiRequest, code: number, message: string): void {
  assertEquals(assertThrows(() => client.request(request), ApiError, message).code, code);
}

Deno.test("create stores an object once, unless the run is dry, and get finds it", () => {
  const client = clusterWith();
  const create = { verb: "create", ...MAPS, body: configMap("a") } as const;
  client.request({ ...create, options: { dryRun: true } });
  assertRefused(client, { verb: "get", ...MAPS, name: "a" }, 404, 'configmaps "a" not found');
  assertEquals(client.request(create), client.request({ verb: "get", ...MAPS, name: "a" }));
  assertRefused(client, create, 409, "already exists");
});

Deno.test("list sorts, and selects by namespace, name, label and field", () => {
  const x = { tier: "x" };
  const client = clusterWith(
    configMap("b", x),
    configMap("a", x),
    configMap("c"),
    configMap("a", x, "kube-system"),
  );
  const list = (request: Partial<ApiRequest>) => names(client.request({ ...MAPS, ...request, verb: "list" }));
  assertEquals(list({ options: { labelSelector: "tier=x" } }), ["a", "b"]);
  assertEquals(list({ namespace: undefined, options: { labelSelector: "tier=x" } }), ["a", "b", "a"]);
  assertEquals(list({ options: { fieldSelector: "metadata.name=c" } }), ["c"]);
  assertEquals([list({ name: "a" }), list({ name: "z" })], [["a"], []]);
  assertEquals(list({ name: "a", namespace: undefined }), ["a", "a"]);
  assertRefused(client, { verb: "list", ...MAPS, options: { fieldSelector: "data=1" } }, 400, "data");
});

Deno.test("update refuses a stale version and another name, and writes nothing for no change", () => {
  const client = clusterWith(configMap("a"));
  const update = { verb: "update", ...MAPS, name: "a" } as const;
  const old = client.request({ ...update, verb: "get" });
  assertEquals(client.request({ ...update, body: old }), old);
  const changed = client.request({ ...update, body: { ...old, data: { k: "v" } } });
  assertEquals(changed, { ...old, metadata: changed.metadata, data: { k: "v" } } as KubeObject);
  assertRefused(client, { ...update, body: old }, 409, "the object has been modified");
  assertRefused(client, { ...update, body: configMap("b") }, 400, "does not match the name on the URL");
});

Deno.test("a strategic patch merges containers, a merge patch replaces them, and a JSON patch takes steps", () => {
  const client = clusterWith(web);
  const after = (body: unknown, options: RequestOptions = {}) =>
    (client.request({ verb: "patch", ...WEB, body, options: { ...options, dryRun: true } }) as Deployment)
      .spec.template.spec.containers.map(({ name }) => name);
  const body = { spec: { template: { spec: { containers: [container("b")] } } } };
  assertEquals(after(body), ["b", "a"]);
  assertEquals(after(body, { patchType: "merge" }), ["b"]);
  const step = { op: "add", path: "/spec/template/spec/containers/-", value: container("b") };
  assertEquals(after([step], { patchType: "json" }), ["a", "b"]);
  assertRefused(
    client,
    { verb: "patch", ...WEB, body: { spec: { replicas: "x" } } },
    422,
    "patch: Invalid value",
  );
});

Deno.test("the status subresource writes only the status, and the object itself all but that", () => {
  const client = clusterWith(web);
  const body = { spec: { replicas: 5 }, status: { collisionCount: 7 } };
  const after = (subresource?: "status") => {
    const request = { verb: "patch", ...WEB, subresource, body, options: { dryRun: true } } as const;
    const { spec, status } = client.request(request) as Deployment;
    return [spec.replicas, (status as { collisionCount?: number }).collisionCount];
  };
  assertEquals([after(), after("status")], [[5, undefined], [2, 7]]);
});

Deno.test("the scale subresource is read, updated and patched, and only workloads have one", () => {
  const client = clusterWith(web, configMap("a"));
  const scale = { ...WEB, subresource: "scale" } as const;
  const podCount = () => (client.wait(60), client.request({ verb: "list", ...PODS }).length);
  const old = client.request({ verb: "get", ...scale });
  assertEquals([old.kind, old.spec, old.status], ["Scale", { replicas: 2 }, {
    replicas: 2,
    selector: "app=web",
  }]);
  client.request({ verb: "update", ...scale, body: { ...old, spec: { replicas: 3 } } });
  assertEquals(podCount(), 3);
  assertRefused(client, { verb: "update", ...scale, body: old }, 409, "the object has been modified");
  client.request({ verb: "patch", ...scale, body: { spec: { replicas: 0 } } });
  assertEquals(podCount(), 0);
  assertRefused(client, { verb: "get", ...scale, ...MAPS, name: "a" }, 404, "could not find the requested");
});

Deno.test("a binding puts a pod on a node, once", () => {
  const spec = { schedulerName: "nobody", containers: [container("a")] };
  const client = clusterWith({ apiVersion: "v1", kind: "Pod", metadata: { name: "p" }, spec });
  const [, node] = names(client.request({ verb: "list", resource: kindById("Node") }));
  const bind = {
    verb: "create",
    ...PODS,
    name: "p",
    subresource: "binding",
    body: { target: { name: node } },
  } as const;
  client.request(bind);
  assertEquals((client.request({ verb: "get", ...PODS, name: "p" }) as Pod).spec.nodeName, node);
  assertRefused(client, bind, 409, "already assigned");
});

Deno.test("an eviction spends its budget, unless the run is dry", () => {
  const spec = { minAvailable: 1, selector };
  const client = clusterWith(web, {
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name: "web" },
    spec,
  });
  const [first, second] = names(client.request({ verb: "list", ...PODS }));
  const evict = { verb: "create", ...PODS, subresource: "eviction" } as const;
  client.request({ ...evict, name: second, options: { dryRun: true } });
  client.request({ ...evict, name: first });
  assertRefused(client, { ...evict, name: second }, 429, "disruption budget");
  assertRefused(client, { ...evict, ...WEB }, 404, "could not find the requested");
});

Deno.test("delete can orphan, and deletecollection takes only what is selected", () => {
  const client = clusterWith(web, configMap("a", { old: "1" }), configMap("b", { old: "1" }), configMap("c"));
  client.request({ verb: "delete", ...WEB, options: { cascade: "orphan" } });
  client.wait(60);
  assertRefused(client, { verb: "delete", ...WEB }, 404, "not found");
  assertEquals(client.request({ verb: "list", ...PODS }).length, 2);

  const options = { labelSelector: "old" };
  assertEquals(names(client.request({ verb: "deletecollection", ...MAPS, options })), ["a", "b"]);
  const left = names(client.request({ verb: "list", ...MAPS }));
  assertEquals(["a", "b", "c"].filter((name) => left.includes(name)), ["c"]);
});

Deno.test("a watch hears of objects that come, change, stop matching and go, until it is ended", () => {
  const client = clusterWith();
  const heard: string[] = [];
  const onChange: RequestOptions["onChange"] = ({ before, after }) =>
    heard.push(`${before?.metadata.name ?? ""}>${after?.metadata.name ?? ""}`);
  const stop = client.request({ verb: "watch", ...MAPS, options: { labelSelector: "on", onChange } });
  const write = (verb: "create" | "update", name: string, labels = {}) =>
    client.request({ verb, ...MAPS, body: configMap(name, labels) });
  write("create", "a", { on: "1" });
  write("create", "b");
  write("update", "a", { on: "2" });
  write("update", "a");
  write("update", "b", { on: "1" });
  client.request({ verb: "delete", ...MAPS, name: "b" });
  stop();
  write("create", "c", { on: "1" });
  assertEquals(heard, [">a", "a>a", "a>", ">b", "b>"]);
});

Deno.test("nothing that is done to a fork reaches the cluster", () => {
  const client = clusterWith(web);
  const fork = client.fork();
  fork.request({ verb: "delete", ...WEB });
  fork.wait(60);
  assertEquals([client, fork].map((each) => each.request({ verb: "list", ...PODS }).length), [2, 0]);
  assertEquals(fork.now() - client.now(), 60);
});
