import { builtInKinds } from "../../api/schema/kinds.ts";
import { structOf } from "../../api/schema/schema.ts";
import type { KubeObject } from "../../api/types.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { deployment, fileOf, manifest, pod, podSpec, quota } from "../../manifest/test_manifests.ts";
import { testShell } from "../../shell/testing.ts";
import type { inquiryResult } from "../what_if/inquire.ts";
import type { CaveatRow } from "./caveats.ts";
import { COVERAGE } from "./coverage.ts";

function run(objects: unknown[], flags = "", cluster?: unknown[]) {
  const shell = testShell({
    nodes: "none",
    files: { "app.yaml": fileOf(objects), "nodes.yaml": fileOf(cluster ?? []) },
  });
  return shell.run(`podlab check app.yaml --nodes ${cluster ? "nodes.yaml" : "2x2cpu/8Gi"} ${flags}`);
}

const report = (objects: unknown[], cluster?: unknown[]): ReturnType<typeof inquiryResult> =>
  JSON.parse(run(objects, "-o json", cluster).out);
const names = (rows: CaveatRow[]): string[] => rows.map(({ object }) => object).sort();
const object = (kind: string, name: string, fields = {}, metadata = {}): KubeObject => ({
  ...manifest(kind, name, undefined, metadata),
  ...fields,
});
const custom = (kind: string, name: string, spec: object, group = "example.com") => ({
  apiVersion: `${group}/v1`,
  kind,
  metadata: { name },
  spec,
});
const using = (container: object, spec = {}): KubeObject =>
  deployment("web", 1, "100m", { containers: [{ name: "app", image: "app", ...container }], ...spec });
const keyRef = (more = {}) => ({
  name: "A",
  valueFrom: { configMapKeyRef: { name: "conf", key: "host", ...more } },
});

Deno.test("the table has every built-in kind and every field of a pod once, and nothing else", () => {
  for (const { title, types, rows } of COVERAGE) {
    const wanted = types.length === 0
      ? builtInKinds().map(({ id }) => id)
      : new Set(types.flatMap((type) => [...structOf(type)!.fields.keys()]));
    assertEquals(rows.flatMap(({ names }) => names).sort(), [...wanted].sort(), title);
  }
});

Deno.test("what a pod needs and the input lacks is assumed, by name, and fails a strict check", () => {
  const web = using({ envFrom: [{ secretRef: { name: "keys" } }], env: [keyRef()] }, {
    serviceAccountName: "robot",
    imagePullSecrets: [{ name: "registry" }],
    volumes: [{ name: "v", projected: { sources: [{ configMap: { name: "files" } }] } }],
  });
  const { assumed, verdict } = report([web]);
  assertEquals(verdict, "ok");
  assertEquals(names(assumed), [
    "ConfigMap/conf",
    "ConfigMap/files",
    "Secret/keys",
    "Secret/registry",
    "ServiceAccount/robot",
  ]);
  assert(assumed.every(({ file, line }) => file === "app.yaml" && line === 1));
  assertMatch(run([web]).out, /Assumed:\n[^]*secret\/keys[^]*\nOK: 1 of 1 pod running.*5 assumed\.\n$/);
  const strict = run([web], "--strict");
  assertEquals(strict.code, 1);
  assertMatch(strict.out, /\nFAILED: 1 of 1 pod running.*--strict.*\n$/);
});

Deno.test("what is optional, present or in every namespace passes a strict check", () => {
  const web = using({ env: [keyRef({ optional: true })], envFrom: [{ secretRef: { name: "keys" } }] }, {
    serviceAccountName: "default",
    volumes: [{ name: "ca", configMap: { name: "kube-root-ca.crt" } }, {
      name: "tmp",
      hostPath: { path: "/tmp" },
    }],
  });
  const monitor = custom("ServiceMonitor", "web", {}, "monitoring.coreos.com");
  assertEquals(run([web, object("Secret", "keys"), monitor], "--strict --rollout").code, 0);
});

Deno.test("a what-if's warning fails a strict check", () => {
  assertEquals(["", "--strict"].map((flag) => run([pod("p", "1")], `--drain-each ${flag}`).code), [0, 1]);
});

Deno.test("a missing key is an error where it is used, unless Kubernetes fills it in", () => {
  const conf = object("ConfigMap", "conf", { data: { hosts: "a" } });
  const { verdict, findings: [first] } = report([conf, using({ env: [keyRef()] })]);
  assertEquals([verdict, first.severity, first.line, first.hint], [
    "blocked",
    "error",
    3,
    'Did you mean "hosts"?',
  ]);
  assertStringIncludes(first.message, 'containers[0].env[0]: ConfigMap "conf" has no key "host"');

  const token = object("Secret", "t", { type: "kubernetes.io/service-account-token" }, {
    annotations: { "kubernetes.io/service-account.name": "default" },
  });
  const env = [{ name: "T", valueFrom: { secretKeyRef: { name: "t", key: "token" } } }];
  const unmounted = {
    volumes: [{ name: "v", configMap: { name: "conf", items: [{ key: "x", path: "x" }] } }],
  };
  assertEquals(run([token, conf, using({ env }, unmounted)], "--strict").code, 0);
});

Deno.test("the lists take a few lines for a large chart, and JSON has them whole", () => {
  const chart = Array.from({ length: 40 }, (_, i) => [
    deployment(`app-${i}`, 1, "1m", {
      serviceAccountName: `account-${i}`,
      imagePullSecrets: [{ name: `key-${i}` }],
    }),
    custom("Queue", `queue-${i}`, {}),
  ]).flat();
  const { out } = run(chart);
  assert(out.slice(out.indexOf("Assumed:")).split("\n").length <= 15, out);
  const { assumed, notSimulated } = report(chart);
  assertEquals([assumed.length, notSimulated.length], [80, 40]);
});

Deno.test("a webhook is named if its rules and selectors match the input or its pods", () => {
  const hook = (name: string, rule: object, more = {}) =>
    object("MutatingWebhookConfiguration", name, {
      webhooks: [{
        name: "a.example.com",
        admissionReviewVersions: ["v1"],
        sideEffects: "None",
        clientConfig: { service: { name: "hook", namespace: "default" } },
        rules: [{
          operations: ["CREATE"],
          apiGroups: ["*"],
          apiVersions: ["*"],
          resources: ["pods"],
          ...rule,
        }],
        ...more,
      }],
    });
  const { notSimulated } = report([
    deployment("web", 1, "1"),
    hook("pods", {}),
    hook("sets", { resources: ["replicasets"] }),
    hook("all", { resources: ["*/*"] }),
    hook("labelled", {}, { objectSelector: { matchLabels: { app: "web" } } }),
    hook("here", {}, { namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "default" } } }),
    hook("no-label", {}, { objectSelector: { matchLabels: { app: "db" } } }),
    hook("no-namespace", {}, { namespaceSelector: { matchLabels: { inject: "yes" } } }),
    hook("no-operation", { operations: ["DELETE"] }),
    hook("no-resource", { resources: ["pods/exec", "ingresses", "mutatingwebhookconfigurations"] }),
    hook("no-group", { apiGroups: ["apps"] }),
    hook("no-scope", { scope: "Cluster" }),
  ]);
  assertEquals(names(notSimulated).map((name) => name.split("/")[1]), [
    "all",
    "here",
    "labelled",
    "pods",
    "sets",
  ]);
});

Deno.test("custom resources, the workloads nested in them, and fields of the table are not simulated", () => {
  const { verdict, notSimulated } = report([
    custom("Database", "orders", { replicas: 2, resources: { requests: { memory: "64Gi" } } }),
    custom("Bundle", "all", { items: [deployment("inner", 1, "64")] }),
    custom("Function", "f", { template: { spec: podSpec("64") } }),
    custom("Odd", "odd", { replicas: 1, template: { spec: { containers: [7, { resources: "lots" }] } } }),
    using({ imagePullPolicy: "Never" }),
  ]);
  assertEquals(verdict, "ok");
  assertEquals(names(notSimulated), [
    "Bundle/all",
    "Database/orders",
    "Deployment/inner",
    "Deployment/web",
    "Function/f",
    "Odd/odd",
  ]);
});

Deno.test("input that wants no pods says so", () => {
  assertMatch(run([object("ConfigMap", "a")]).out, /^OK: the input wants no pods/m);
  assertMatch(run([deployment("web", 0, "1")]).out, /^OK: the input wants no pods/m);
  assertMatch(
    run([object("ConfigMap", "a")], "--rollout").out,
    /OK: the input wants no pods, and 1 what-if passed\.\n$/,
  );
});

Deno.test("a custom resource with a pod template and replicas asks for that room, once", () => {
  const rollout = (replicas?: number) =>
    custom("Rollout", "web", { replicas, template: { spec: podSpec("1", { extra: 1 }) } });
  const { verdict, pods, assumed, notSimulated } = report([
    rollout(9),
    rollout(3),
    deployment("web", 1, "1"),
  ]);
  assertEquals([verdict, names(assumed), notSimulated], ["ok", ["Rollout/web"], []]);
  assertEquals(pods.map(({ owner }) => owner), [
    "Rollout/web",
    "Rollout/web",
    "Rollout/web",
    "Deployment/web",
  ]);

  assertStringIncludes(run([rollout(1)], "--rollout").out, "it was not rolled out");

  const scaleTargetRef = { apiVersion: "example.com/v1", kind: "Rollout", name: "web" };
  const { code, out } = run([
    rollout(),
    manifest("HorizontalPodAutoscaler", "web", { scaleTargetRef, minReplicas: 5, maxReplicas: 9 }),
  ]);
  assertEquals(code, 1);
  assertMatch(out, /rollout\/web +4\/5[^]*Insufficient cpu/);
  assert(!out.includes("kubectl patch"), out);
});

const node = object("Node", "n1", { status: { capacity: { cpu: "2", memory: "8Gi", pods: "29" } } });
const defaultClass = object("StorageClass", "disks", { provisioner: "disk.example.com" }, {
  annotations: { "storageclass.kubernetes.io/is-default-class": "true" },
});
const claiming = (name: string, storageClassName?: string): KubeObject[] => [
  manifest("PersistentVolumeClaim", name, {
    accessModes: ["ReadWriteOnce"],
    resources: { requests: { storage: "1Gi" } },
    storageClassName,
  }),
  deployment(name, 1, "100m", { volumes: [{ name: "v", persistentVolumeClaim: { claimName: name } }] }),
];

Deno.test("a StorageClass is assumed unless the input has it, or the cluster shows its own", () => {
  const outcome = (objects: unknown[], cluster?: unknown[]) => {
    const { verdict, assumed } = report(objects, cluster);
    return [verdict, ...names(assumed)];
  };
  const both = [...claiming("a"), ...claiming("b", "fast")];
  assertEquals(outcome(both), ["ok", "StorageClass/fast", "StorageClass/standard"]);
  assertEquals(outcome(both, [node]), ["ok", "StorageClass/fast", "StorageClass/standard"]);
  assertEquals(
    outcome([...both, object("StorageClass", "fast", { provisioner: "a.b/c" }, { annotations: null })]),
    ["ok", "StorageClass/standard"],
  );
  assertEquals(outcome(claiming("a"), [node, defaultClass]), ["ok"]);
  assertEquals(outcome(both, [node, defaultClass]), ["blocked"]);
  assertEquals(outcome(claiming("a", "")), ["blocked"]);
});

Deno.test("a file of nodes keeps its cluster-level objects, and not its workloads", () => {
  const cluster = [
    node,
    object("PriorityClass", "high", { value: 9 }),
    object("Namespace", "default"),
    pod("big", "2"),
  ];
  assertEquals(
    run([pod("p", "1", { priorityClassName: "high" }), pod("q", "1")], "--strict", cluster).code,
    0,
  );
});

Deno.test("a quantity at the limit is reported with its place, whatever is derived from it", () => {
  for (const cpu of ["1e100", `${"9".repeat(100)}E`, "1000e100"]) {
    for (const more of [[], [quota({ cpu: "1" })], [quota({ cpu })]]) {
      const { code, out, err } = run([pod("small", "1m"), pod("a", cpu), deployment("b", 2, cpu), ...more]);
      assertEquals([code > 0, err], [true, ""], cpu);
      assertMatch(out, /app\.yaml:\d+: error[^]*\n(FAILED|BAD INPUT): /);
    }
  }
});

Deno.test("a misspelt built-in kind is no custom resource, and wants no pods", () => {
  const { verdict, pods } = report([{ ...deployment("web", 2, "100m"), kind: "DEPLOYMENT" }]);
  assertEquals([verdict, pods], ["badInput", []]);
});
