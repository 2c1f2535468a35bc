import { clone, deepFreeze } from "../../base/records.ts";
import { assertEquals } from "../../dev_deps.ts";
import { decodeObject } from "../decode/decode.ts";
import type { Deployment, Job, KubeObject, LimitRange, Pod, PodSpec } from "../types.ts";
import { podSpecFromTemplate, setDefaults } from "./defaults.ts";

/** Also holds every case to being idempotent. */
function stored<T extends KubeObject>(apiVersion: string, kind: string, fields: object): T {
  const { object } = decodeObject({ apiVersion, kind, metadata: { name: "a" }, ...fields });
  setDefaults(object);
  const again = clone(object);
  setDefaults(again);
  assertEquals(again, object);
  return object as T;
}

const podSpec = (spec: object): PodSpec => stored<Pod>("v1", "Pod", { spec }).spec;

Deno.test("a limit with no request becomes the request, rounded up to a thousandth", () => {
  const resources = { limits: { cpu: 0.0001, memory: "1024Mi" }, requests: { memory: 0 } };
  assertEquals(podSpec({ containers: [{ resources }] }).containers[0].resources, {
    limits: { cpu: "1m", memory: "1Gi" },
    requests: { cpu: "1m", memory: "0" },
  });
});

Deno.test("pod-level requests come from the containers, or else from the pod's limits", () => {
  const containers = [{ resources: { limits: { cpu: "1", "hugepages-2Mi": "4Mi" } } }];
  assertEquals(podSpec({ containers, resources: { limits: { cpu: "4", memory: "1Gi" } } }).resources, {
    limits: { cpu: "4", memory: "1Gi", "hugepages-2Mi": "4Mi" },
    requests: { cpu: "1", memory: "1Gi", "hugepages-2Mi": "4Mi" },
  });
});

Deno.test("only an image that means latest is always pulled", () => {
  const images = ["a", "a:latest", "x.io:500/a", "a:1", `a@sha256:${"0".repeat(64)}`, "Not/Valid"];
  const { containers } = podSpec({ containers: images.map((image) => ({ image })) });
  assertEquals(
    containers.filter((c) => c.imagePullPolicy === "Always").map((c) => c.image),
    images.slice(0, 3),
  );
});

Deno.test("a template gets a Pod's own defaults only when a pod is made from it", () => {
  const spec = {
    hostNetwork: true,
    containers: [{ ports: [{ containerPort: 80 }], resources: { limits: { cpu: 1 } } }],
  };
  const template =
    stored<Deployment>("apps/v1", "Deployment", { spec: { template: { spec } } }).spec.template;
  assertEquals(template.spec.containers[0].resources, { limits: { cpu: "1" } });
  assertEquals(podSpecFromTemplate(deepFreeze(template.spec)), podSpec(spec));
  assertEquals(podSpec(spec).containers[0].ports, [{ containerPort: 80, hostPort: 80, protocol: "TCP" }]);
});

Deno.test("an explicit zero is not replaced by a default", () => {
  const fields = { spec: { replicas: 0, strategy: { rollingUpdate: { maxSurge: 0 } } } };
  const { replicas, strategy } = stored<Deployment>("apps/v1", "Deployment", fields).spec;
  assertEquals([replicas, strategy?.rollingUpdate], [0, { maxSurge: 0, maxUnavailable: "25%" }]);
});

Deno.test("a Job that sets parallelism alone has no number of completions", () => {
  assertEquals(stored<Job>("batch/v1", "Job", {}).spec.completions, 1);
  assertEquals(stored<Job>("batch/v1", "Job", { spec: { parallelism: 2 } }).spec.completions, undefined);
});

Deno.test("a LimitRange's defaults follow from its bounds", () => {
  const item = { type: "Container", max: { cpu: "1" }, min: { cpu: "1m", memory: "1Mi" } };
  assertEquals(stored<LimitRange>("v1", "LimitRange", { spec: { limits: [item] } }).spec?.limits, [
    { ...item, default: { cpu: "1" }, defaultRequest: { cpu: "1", memory: "1Mi" } },
  ]);
});

Deno.test("a Secret's stringData is stored as base64", () => {
  const secret = stored<KubeObject & { data: object }>("v1", "Secret", { stringData: { a: "é" } });
  assertEquals([secret.data, "stringData" in secret], [{ a: "w6k=" }, false]);
});
