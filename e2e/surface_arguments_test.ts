/** Every argument of every public function, made wrong in every way, is refused by its name. */
import { isRecord } from "../lib/base/records.ts";
import { assertEquals, assertStringIncludes, assertThrows } from "../lib/dev_deps.ts";
import * as podlab from "../mod.ts";

const metadata = { name: "web" };
const pod = {
  apiVersion: "v1",
  kind: "Pod",
  metadata,
  spec: { containers: [{ name: "app", image: "app" }] },
};
const node = { apiVersion: "v1", kind: "Node", metadata, status: { capacity: { pods: 9 } } };
const quota = { spec: { hard: { pods: 1 } } };
const hpa = {
  spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, maxReplicas: 3 },
};
const loads = [{ pod, usage: "1" }, { pod, usage: { app: "1" } }];
const history = [{ time: 0.5, replicas: 1 }];
const input = {
  pods: [{ pod, "usage?": { app: { "cpu?": "1", "memory?": "1" } }, "metrics?": { queue: "1" } }],
  "replicas?": 1,
  "metrics?": { queue: "1" },
  "now?": 0.5,
  "past?": { recommendations: history, steps: history },
};
const start = { "nodes?": [node], "seed?": 1 };
const trials = {
  "drain?": "web",
  "fail?": ["web"],
  "drainEach?": false,
  "rollout?": false,
  "hpaMax?": false,
  "failEach?": false,
  "failEachZone?": false,
  "rolloutAll?": false,
};
const named = { kind: "Pod", name: "web", "namespace?": "default" };

/** Sound arguments by name. A name that ends in `?` may be left out. */
const FUNCTIONS = {
  applyLimitRanges: { podOrClaim: pod, limitRanges: [{ spec: { limits: [] } }] },
  check: {
    manifests: [pod],
    "options?": { ...start, ...trials, "zones?": 1, "namespace?": "a", "file?": "a" },
  },
  checkQuota: { object: pod, quota, "existing?": [pod] },
  Cluster: { "options?": start },
  evictionOrder: { pods: loads, "resource?": "memory" },
  oomScoreAdj: { pod, nodeMemory: "1" },
  parseManifests: { text: "" },
  qosClass: { pod },
  quotaUsage: { quota, objects: [pod] },
  recommendReplicas: { autoscaler: hpa, input },
  schedule: { pod, objects: [node], "options?": { "seed?": 0.5 } },
  shareCpu: { pods: loads, nodeCpu: "1" },
};
const METHODS = {
  apply: { manifests: [pod], "namespace?": "default" },
  delete: named,
  events: { "about?": pod },
  fork: {},
  get: named,
  list: { kind: "Pod", "namespace?": "default" },
  run: { script: "", "files?": { "a.yaml": "" } },
  sleep: { seconds: 0.5 },
  watch: { listener() {} },
  why: { pod: "web", "namespace?": "default" },
};

type Callable = (...args: unknown[]) => unknown;

const cluster = new podlab.Cluster({ nodes: "none" });

function call(name: string, table: unknown): unknown {
  const args = Object.values(withoutMarks(table) as object);
  if (name === "Cluster") return Reflect.construct(podlab.Cluster, args);
  if (name in FUNCTIONS) return (Reflect.get(podlab, name) as Callable)(...args);
  return (Reflect.get(cluster, name) as Callable).apply(cluster, args);
}

/** Our own records and arrays. What is inside a Kubernetes object is the API server's to refuse. */
function hasParts(value: unknown): value is object {
  return Array.isArray(value) ||
    (isRecord(value) && value.constructor === Object && !("spec" in value || "status" in value));
}

function withoutMarks(value: unknown): unknown {
  if (!hasParts(value)) return value;
  if (Array.isArray(value)) return value.map(withoutMarks);
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key.replace("?", ""), withoutMarks(part)]),
  );
}

function wrongValuesFor(sound: unknown, key: string): unknown[] {
  const never = [null, NaN, Infinity, 1n, Symbol(), [null], new Map(), Promise.resolve(sound)];
  const takesText = typeof sound === "string" || /^(manifests|nodes|fail)\b/.test(key);
  const isQuantity = sound === "1" || key === "usage";
  return [
    ...never,
    ...key.endsWith("?") ? [] : [undefined],
    ...typeof sound === "boolean" ? [] : [true],
    ...typeof sound === "function" ? [] : [() => {}],
    ...isQuantity ? ["plenty"] : takesText ? [] : ["5"],
    ...isQuantity || sound === 0.5 ? [] : [1.5],
  ];
}

/** Copies of `value` with one part wrong, each with the path to that part. */
function* spoilt(value: object, parent = ""): Generator<{ path: string; wrong: unknown; copy: object }> {
  for (const [key, sound] of Object.entries(value)) {
    const path = Array.isArray(value)
      ? `${parent}[${key}]`
      : `${parent}${parent && "."}${key.replace("?", "")}`;
    const put = (part: unknown): object =>
      Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: part });
    for (const wrong of wrongValuesFor(sound, key)) yield { path, wrong, copy: put(wrong) };
    if (hasParts(sound)) {
      for (const inner of spoilt(sound, path)) yield { ...inner, copy: put(inner.copy) };
    }
  }
}

Deno.test("the table of arguments has every public function and method", () => {
  const functions = Object.keys(podlab).filter((name) => !name.endsWith("Error"));
  assertEquals(Object.keys(FUNCTIONS).sort(), functions.sort());
  const members = Object.getOwnPropertyNames(podlab.Cluster.prototype);
  assertEquals([...Object.keys(METHODS), "constructor", "elapsed"].sort(), members.sort());
});

for (const [name, sound] of Object.entries({ ...FUNCTIONS, ...METHODS })) {
  Deno.test(`${name} names a wrong argument`, () => {
    cluster.apply(pod);
    call(name, sound);
    for (const { path, wrong, copy } of spoilt(sound)) {
      const about = `${path} = ${Deno.inspect(wrong)}`;
      const error = assertThrows(() => call(name, copy), podlab.InputError, "", about);
      assertStringIncludes(error.message, `the argument ${path}`, `${about}: ${error.message}`);
    }
  });
}

Deno.test("an argument of the right type can be wrong too", () => {
  const circle = { ...pod, metadata: {} };
  circle.metadata = circle;
  const calls: [() => unknown, string][] = [
    [() => podlab.qosClass(node), "pod: Expected a Pod, but got a Node"],
    [() => podlab.schedule(pod, [node, {}]), "objects[1].apiVersion: it must be a string, but is undefined"],
    [
      () => podlab.check(pod, { "drain-each": true } as object),
      "options.drain-each: there is no such option",
    ],
    [() => podlab.check(circle), "manifests: it is not JSON data"],
    [() => podlab.shareCpu([{ pod, usage: -1 }], 1), "pods[0].usage: -1 is negative"],
    [() => podlab.recommendReplicas(hpa, { pods: [], replicas: -1 }), "input.replicas: -1 is negative"],
    [() => new podlab.Cluster().list("Pud"), `kind: the server doesn't have a resource type "Pud"`],
    [() => new podlab.Cluster().apply({}), "manifests: error validating data"],
    [() => new podlab.Cluster().events({} as podlab.Pod), "about.metadata"],
  ];
  for (const [wrong, message] of calls) assertThrows(wrong, podlab.InputError, `the argument ${message}`);
});
