import { assert, assertEquals, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { apiOf, deploymentNamed, DEPLOYMENTS, MAPS, MERGE, named, podNamed, PODS } from "./testing.ts";

Deno.test("a write is answered with the object as it left it, and then the cluster settles", async () => {
  const { send } = apiOf();
  const { code, body } = await send(`POST ${DEPLOYMENTS}`, deploymentNamed("web", 2));
  assertEquals([code, body.kind, body.status], [201, "Deployment", {}]);
  assertEquals((await send(`GET ${PODS}`)).body.items.length, 2);
  const scaled = await send(`PATCH ${DEPLOYMENTS}/web/scale`, { spec: { replicas: 3 } }, MERGE);
  assertEquals([scaled.body.spec, scaled.body.status], [{ replicas: 3 }, {
    replicas: 2,
    selector: "app=web",
  }]);
  const generated = await send(`POST ${MAPS}`, "metadata: {generateName: a-}", "application/yaml");
  assertMatch(generated.body.metadata.name, /^a-\w{5}$/);
  assertEquals((await send(`POST ${MAPS}?dryRun=All`, named("dry"))).code, 201);
  assertEquals((await send(`GET ${MAPS}/dry`)).body.details, { name: "dry", kind: "configmaps" });
});

Deno.test("a wrong path, method, format or body gets the API server's code", async () => {
  const { send } = apiOf();
  await send(`POST ${MAPS}`, named("a"));
  const cases: [number, string, string, unknown?, string?][] = [
    [404, "could not find", `GET ${MAPS}/a/status`],
    [404, "could not find", "GET /api/v1/configmaps/a"],
    [404, "could not find", "GET /api/v1/namespaces/default/nodes"],
    [404, "404 page not found", "GET /apis/no.example.com/v1/things"],
    [405, "does not allow", `POST ${MAPS}/a`, named("a")],
    [405, "does not allow", "DELETE /api/v1/configmaps"],
    [405, "does not allow", "DELETE /api/v1/namespaces"],
    [409, "already exists", `POST ${MAPS}`, named("a")],
    [409, "has been modified", `PUT ${MAPS}/a`, named("a", { resourceVersion: "1" })],
    [415, "unknown format", `POST ${MAPS}`, named("b"), "text/plain"],
    [415, "Unsupported Media Type", `PATCH ${MAPS}/a`, {}],
    [400, "unexpected end of JSON input", `POST ${MAPS}`, "{"],
    [400, "cannot be handled as a ConfigMap", `POST ${MAPS}`, { kind: "Pod", ...named("b") }],
    [400, "does not match the namespace", `POST ${MAPS}`, named("b", { namespace: "other" })],
    [400, "does not match the name on the URL", `PUT ${MAPS}/a`, named("b")],
    [500, "should not be set", `POST ${MAPS}`, named("b", { resourceVersion: "5" })],
    [504, "Too large resource version", `GET ${MAPS}/a?resourceVersion=99999`],
    [422, "CreateOptions.meta.k8s.io", `POST ${MAPS}?dryRun=yes`, named("b")],
    [
      422,
      "rejected our request",
      `PATCH ${MAPS}/a`,
      [{ op: "remove", path: "/b" }],
      "application/json-patch+json",
    ],
    [501, "cannot exec", `POST ${PODS}/a/exec`],
    [501, "cannot proxy", `GET ${PODS}/a/proxy/metrics`],
  ];
  for (const [code, words, ...request] of cases) {
    const reply = await send(...request);
    assertEquals(reply.code, code, request[0]);
    assertStringIncludes(reply.text, words);
  }
});

Deno.test("an invalid object's Status has a cause for each field", async () => {
  const { body } = await apiOf().send(`POST ${DEPLOYMENTS}`, deploymentNamed("web", -1));
  const message = "Invalid value: -1: must be greater than or equal to 0";
  const causes = [{ reason: "FieldValueInvalid", message, field: "spec.replicas" }];
  assertEquals(body.details, { name: "web", group: "apps", kind: "Deployment", causes });
});

Deno.test("fieldValidation covers unknown and repeated fields, and warns unless told otherwise", async () => {
  const { send } = apiOf();
  const text = '{"metadata":{"name":"a"},"x":[{"k":1},{"k":1}],"data":{"k":"1","k":"2"}}';
  const post = (mode: string, body = text, type?: string) =>
    send(`POST ${MAPS}?dryRun=All&fieldValidation=${mode}`, body, type);
  assertEquals(
    (await post("")).warning,
    '299 - "unknown field \\"x\\"", 299 - "duplicate field \\"data.k\\""',
  );
  assertEquals((await post("Ignore")).warning, null);
  assertStringIncludes(
    (await post("Strict")).body.message!,
    'error: unknown field "x", duplicate field "data.k"',
  );
  const yaml = await post("Warn", "metadata: {name: a}\ndata: {k: b, k: c}", "application/yaml");
  assertEquals(yaml.warning, '299 - "line 2: key \\"k\\" already set in map"');
});

Deno.test("a Lease is created by an update, and then needs its resourceVersion", async () => {
  const { send } = apiOf();
  const put = (metadata = {}) =>
    send("PUT /apis/coordination.k8s.io/v1/namespaces/default/leases/a", named("a", metadata));
  const { code, body: { metadata } } = await put();
  assertEquals([code, (await put()).code, (await put(metadata)).code], [201, 422, 200]);
});

Deno.test("a deletion is answered with a Status, or with the object if it stays or its kind says so", async () => {
  const { send } = apiOf();
  const { uid } = (await send(`POST ${MAPS}`, named("a"))).body.metadata;
  assertEquals((await send(`DELETE ${MAPS}/a`, { preconditions: { uid: "other" } })).code, 409);
  const orphaned = await send(`DELETE ${MAPS}/a?dryRun=All&orphanDependents=true`);
  assertEquals(orphaned.body.metadata.finalizers, ["orphan"]);
  const gone = await send(`DELETE ${MAPS}/a`, { preconditions: { uid } });
  assertEquals(gone.body.details, { name: "a", kind: "configmaps", uid });

  await send(`POST ${MAPS}`, named("held", { finalizers: ["example.com/hold"], labels: { a: "b" } }));
  assert((await send(`DELETE ${MAPS}?labelSelector=a`)).body.items[0].metadata.deletionTimestamp);
  await send(`PATCH ${MAPS}/held`, { metadata: { finalizers: null } }, MERGE);
  assertEquals((await send(`GET ${MAPS}`)).body.items.map(({ metadata }) => metadata.name), [
    "kube-root-ca.crt",
  ]);

  await send(`POST ${PODS}`, podNamed("p"));
  assertEquals(
    (await send(`DELETE ${PODS}/p?gracePeriodSeconds=7`)).body.metadata.deletionGracePeriodSeconds,
    7,
  );
});

Deno.test("a Job that is deleted with no policy leaves its pods", async () => {
  const { send } = apiOf();
  const jobs = "/apis/batch/v1/namespaces/default/jobs";
  await send(`POST ${jobs}`, {
    ...named("j"),
    spec: { template: podNamed("j", "sleep 99", { restartPolicy: "Never" }) },
  });
  assertStringIncludes((await send(`DELETE ${jobs}/j`)).warning!, "child pods are preserved");
  const [{ metadata }] = (await send(`GET ${PODS}`)).body.items;
  assertEquals([metadata.ownerReferences?.[0], metadata.deletionTimestamp], [undefined, undefined]);
});

Deno.test("a namespace stays until its own finalizers are taken off through /finalize", async () => {
  const { send } = apiOf();
  const path = "/api/v1/namespaces/team";
  await send("POST /api/v1/namespaces", { ...named("team"), spec: { finalizers: ["example.com/hold"] } });
  await send(`DELETE ${path}`);
  assertEquals((await send(`GET ${path}`)).body.spec, { finalizers: ["example.com/hold"] });
  assertEquals(
    (await send(`POST ${path}/configmaps`, named("a"))).body.details?.causes?.[0].reason,
    "NamespaceTerminating",
  );
  await send(`PUT ${path}/finalize`, named("team"));
  assertEquals((await send(`GET ${path}`)).code, 404);
});

Deno.test("a custom kind scales by its definition's paths, and takes no strategic patch", async () => {
  const { send } = apiOf();
  const subresources = { scale: { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" } };
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const versions = [{ name: "v1", served: true, storage: true, subresources, schema }];
  await send("POST /apis/apiextensions.k8s.io/v1/customresourcedefinitions", {
    ...named("herds.example.com"),
    spec: { group: "example.com", scope: "Cluster", names: { kind: "Herd", plural: "herds" }, versions },
  });
  const herds = "/apis/example.com/v1/herds";
  await send(`POST ${herds}`, { apiVersion: "example.com/v1", kind: "Herd", ...named("a") });
  await send(`PUT ${herds}/a/scale`, { ...named("a"), spec: { replicas: 4 } });
  assertEquals((await send(`GET ${herds}/a`)).body.spec, { size: 4 });
  assertEquals((await send(`PATCH ${herds}/a`, {}, "application/strategic-merge-patch+json")).code, 415);
});

Deno.test("both groups serve the same Events", async () => {
  const { send } = apiOf();
  const newer = "/apis/events.k8s.io/v1/namespaces/default/events";
  await send(`POST ${PODS}`, podNamed("p"));
  const { text } = await send(`GET ${newer}?fieldSelector=regarding.name=p,reason=Scheduled`);
  assertStringIncludes(text, '"note":"Successfully assigned default/p');
  await send(`POST ${newer}`, { ...named("e"), note: "hello" });
  assertEquals((await send("GET /api/v1/namespaces/default/events/e")).body.message, "hello");
  await send(`DELETE ${newer}/e?propagationPolicy=Foreground`);
  assertEquals((await send(`GET ${newer}/e`)).code, 404);
});

Deno.test("what is deprecated, or will not be called, gets a warning", async () => {
  const { send } = apiOf();
  assertStringIncludes(
    (await send("GET /api/v1/endpoints")).warning!,
    "v1 Endpoints is deprecated in v1.33+",
  );
  const hooks = await send(
    "POST /apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations",
    named("a"),
  );
  assertStringIncludes(hooks.warning!, "will not call its webhooks");
});

Deno.test("the one user may do everything, and Podlab does not answer for others", async () => {
  const { send } = apiOf();
  const review = { spec: { resourceAttributes: { verb: "get", resource: "pods" } } };
  const group = "/apis/authorization.k8s.io/v1";
  assertEquals((await send(`POST ${group}/selfsubjectaccessreviews`, review)).body.status, { allowed: true });
  assertEquals((await send(`POST ${group}/subjectaccessreviews`, review)).code, 501);
  assertStringIncludes(
    (await send("POST /apis/authentication.k8s.io/v1/selfsubjectreviews", {})).text,
    '"username":"admin"',
  );
});
