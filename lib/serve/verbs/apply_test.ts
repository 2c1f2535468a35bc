import { assertEquals } from "../../dev_deps.ts";
import type { KubeObject } from "../../api/types.ts";
import { createWorld } from "../../cluster/bootstrap.ts";
import { handlerOf } from "../handler.ts";
import { sleep } from "../../world/loop.ts";

const MAP = "/api/v1/namespaces/default/configmaps/m";
const WEB = "/apis/apps/v1/namespaces/default/deployments/web";
const HPA = "/apis/autoscaling/v2/namespaces/default/horizontalpodautoscalers/web";

const configMap = (data: string): string =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: m}\ndata: ${data}\n`;

const DEPLOYMENT = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: nginx}]}`;

const AUTOSCALER = `
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 2, maxReplicas: 3}`;

function served() {
  const world = createWorld();
  const handler = handlerOf(world);
  const patch = async (path: string, body: string, type = "apply-patch+yaml") => {
    const headers = { "Content-Type": `application/${type}`, "User-Agent": "tool/v1.2 (linux)" };
    const response = await handler(new Request(`https://cluster${path}`, { method: "PATCH", headers, body }));
    return { code: response.status, warning: response.headers.get("Warning"), body: await response.json() };
  };
  return { world, patch };
}

const managersOf = ({ metadata }: KubeObject): string[] =>
  (metadata.managedFields as { manager: string }[]).map(({ manager }) => manager);

Deno.test("an apply creates with 201, and a repeat changes neither version nor time", async () => {
  const { world, patch } = served();
  const first = await patch(`${MAP}?fieldManager=ann`, configMap("{a: x}"));
  sleep(world, 60);
  const again = await patch(`${MAP}?fieldManager=ann`, configMap("{a: x}"));
  assertEquals([first.code, again.code, again.body], [201, 200, first.body]);
});

Deno.test("the User-Agent names the manager of a patch, but not of an apply", async () => {
  const { patch } = served();
  assertEquals((await patch(MAP, configMap("{a: x}"))).code, 422);
  await patch(`${MAP}?fieldManager=ann`, configMap("{a: x}"));
  assertEquals(managersOf((await patch(MAP, '{"data":{"b":"y"}}', "merge-patch+json")).body), [
    "ann",
    "tool",
  ]);
});

Deno.test("an autoscaler takes the replicas, so the next apply conflicts until it is forced", async () => {
  const { world, patch } = served();
  await patch(`${WEB}?fieldManager=helm`, DEPLOYMENT);
  await patch(`${HPA}?fieldManager=helm`, AUTOSCALER);
  sleep(world, 30);
  const { code, body } = await patch(`${WEB}?fieldManager=helm&force=false`, DEPLOYMENT);
  assertEquals([code, body.details.causes], [409, [{
    reason: "FieldManagerConflict",
    message: 'conflict with "kube-controller-manager" with subresource "scale" using apps/v1',
    field: ".spec.replicas",
  }]]);
  const forced = await patch(`${WEB}?fieldManager=helm&force=true`, DEPLOYMENT);
  assertEquals([forced.body.spec.replicas, managersOf(forced.body)], [1, ["helm"]]);
});

Deno.test("a repeated key in an apply is a warning, or a refusal when validation is strict", async () => {
  const { patch } = served();
  const json = '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"m"},"data":{"a":"1","a":"2"}}';
  assertEquals(
    (await patch(`${MAP}?fieldManager=ann&fieldValidation=Strict`, json)).body.message,
    "error strict decoding YAML: error converting YAML to JSON: yaml: unmarshal errors:\n" +
      '  line 1: key "a" already set in map',
  );
  const { warning } = await patch(`${MAP}?fieldManager=ann`, configMap("{a: x, a: z}"));
  assertEquals(warning, '299 - "line 4: key \\"a\\" already set in map"');
});

Deno.test("an applied body that is no object gets a 400", async () => {
  const { patch } = served();
  for (const body of ["", "[1]", "a: [b", "{}", '{"apiVersion":"v1","kind":"ConfigMap","metadata":null}']) {
    assertEquals((await patch(`${MAP}?fieldManager=ann`, body)).code, 400, body);
  }
});
