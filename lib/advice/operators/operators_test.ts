import cacheRule from "../../../examples/cache-rule.yaml" with { type: "text" };
import { assertEquals, assertMatch, assertStringIncludes, assertThrows } from "../../dev_deps.ts";
import { deployment, fileOf, podSpec } from "../../manifest/test_manifests.ts";
import { check, type CheckOptions, type CheckReport } from "../../public/check.ts";
import { testShell } from "../../shell/testing.ts";

const custom = (apiVersion: string, kind: string) => (name: string, spec: object, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  spec,
});
const prometheus = custom("monitoring.coreos.com/v1", "Prometheus");
const rollout = custom("argoproj.io/v1alpha1", "Rollout");
const postgres = custom("postgresql.cnpg.io/v1", "Cluster");
const kafka = custom("kafka.strimzi.io/v1", "Kafka");
const scaled = custom("keda.sh/v1alpha1", "ScaledObject");

const run = (objects: unknown[], options: CheckOptions = {}): CheckReport =>
  check(fileOf(objects), { nodes: "2x2cpu/4Gi", ...options });
const names = ({ pods }: CheckReport): string[] => pods.map(({ name }) => name);
const owners = ({ pods }: CheckReport): unknown[] => pods.map(({ owner }) => owner);
const template = { metadata: { labels: { app: "web" } }, spec: podSpec("1") };

Deno.test("operators: Prometheus has replicas for each shard, and its sidecar can be overridden", () => {
  const report = run([prometheus("p", { replicas: 2, shards: 2 })]);
  assertEquals(names(report), [
    "prometheus-p-0",
    "prometheus-p-1",
    "prometheus-p-shard-1-0",
    "prometheus-p-shard-1-1",
  ]);
  assertEquals([report.assumed.map(({ object }) => object), report.notSimulated], [["Prometheus/p"], []]);
  const resources = { requests: { cpu: "3" }, limits: { cpu: "3" } };
  assertEquals(
    run([prometheus("p", { containers: [{ name: "config-reloader", resources }] })]).verdict,
    "blocked",
  );
});

Deno.test("operators: a blue-green Rollout needs room for two whole sets, and a canary does not", () => {
  const verdictOf = (strategy: object, replicas: number): string =>
    run([rollout("web", { replicas, template, strategy })], { rollout: true }).verdict;
  assertEquals(verdictOf({ canary: { maxSurge: 1 } }, 3), "ok");
  assertEquals(verdictOf({ blueGreen: {} }, 3), "blocked");
  assertEquals(verdictOf({ blueGreen: {} }, 2), "ok");
});

Deno.test("operators: a Rollout takes its template from workloadRef, or says that it cannot", () => {
  const web = rollout("web", {
    replicas: 2,
    workloadRef: { kind: "Deployment", name: "web", scaleDown: "onsuccess" },
  });
  assertEquals(owners(run([web, deployment("web", 3, "1")])), ["Rollout/web", "Rollout/web"]);
  assertMatch(run([web]).notSimulated[0].message, /workloadRef/);
});

Deno.test("operators: CloudNativePG keeps instances apart, and guards a lone primary", () => {
  const db = (spec: object) => [postgres("db", { storage: { size: "1Gi" }, ...spec })];
  assertEquals(names(run(db({ instances: 3 }))), ["db-1", "db-2", "db-3"]);
  assertEquals(run(db({ instances: 3, affinity: { podAntiAffinityType: "required" } })).verdict, "blocked");
  assertEquals(run(db({ instances: 1 }), { drainEach: true }).verdict, "blocked");
  assertEquals(run(db({ instances: 1, enablePDB: false }), { drainEach: true }).verdict, "ok");
});

Deno.test("operators: Strimzi's brokers come from the Kafka, or else from its pools", () => {
  const events = kafka("k", {
    kafka: { replicas: 2 },
    zookeeper: { replicas: 1 },
    entityOperator: { userOperator: {} },
  });
  const others = ["Kafka/k (zookeeper)", "Kafka/k (entity-operator)"];
  assertEquals(owners(run([events])), ["Kafka/k (kafka)", "Kafka/k (kafka)", ...others]);
  const pool = custom("kafka.strimzi.io/v1", "KafkaNodePool")("a", { replicas: 1, roles: ["broker"] }, {
    labels: { "strimzi.io/cluster": "k" },
  });
  assertEquals(owners(run([events, pool])), [...others, "KafkaNodePool/a"]);
});

Deno.test("operators: KEDA's minimum is wanted, and its maximum is tried, even from no replicas", () => {
  const range = { minReplicaCount: 2, maxReplicaCount: 5 };
  const target = { apiVersion: "argoproj.io/v1alpha1", kind: "Rollout", name: "web" };
  const both = [rollout("web", { replicas: 0, template }), scaled("s", { scaleTargetRef: target, ...range })];
  const { pods, findings, assumed } = run(both);
  assertEquals([pods.length, findings.length], [2, assumed.length]);
  const lost = run([scaled("s", { scaleTargetRef: { name: "gone", envSourceContainerName: "app" } })]);
  assertMatch(lost.findings[0].message, /^spec.scaleTargetRef: it cannot scale Deployment\/gone/);
  assertEquals(run(both, { hpaMax: true }).verdict, "blocked");
  const jobs = (maxReplicaCount: number) =>
    run([custom("keda.sh/v1alpha1", "ScaledJob")("j", { jobTargetRef: { template }, maxReplicaCount })], {
      hpaMax: true,
    });
  assertEquals([jobs(4).verdict, jobs(5).verdict], ["ok", "blocked"]);
});

Deno.test("operators: pods that a dump already has are counted once", () => {
  const size = { cpu: "2", memory: "4Gi", pods: "9" };
  const dump = [
    {
      apiVersion: "v1",
      kind: "Node",
      metadata: { name: "n", uid: "1" },
      status: { capacity: size, allocatable: size },
    },
    {
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name: "db-1", uid: "2" },
      spec: podSpec("1", { nodeName: "n" }),
      status: { phase: "Running" },
    },
  ];
  assertEquals(names(check(fileOf([...dump, postgres("db", { instances: 1 })]))), ["db-1"]);
});

const CACHE = `apiVersion: example.com/v1
kind: Cache
metadata: { name: c }
spec:
  members: 1
  resources:
    requests:
      memory: 6Gi
`;

Deno.test("operators: errors, why and remedies point at the custom resource's own field", () => {
  const shell = testShell({ nodes: "none", files: { "c.yaml": CACHE, "rule.yaml": cacheRule } });
  const { out } = shell.run("podlab check c.yaml --rules rule.yaml --nodes 1x2cpu/4Gi");
  assertStringIncludes(out, "c.yaml:8: spec.resources.requests.memory: ");
  const [{ line, message }] = check(CACHE.replace("6Gi", "6GB"), { rules: cacheRule }).findings;
  assertEquals([line, message.split(":")[0]], [8, "spec.resources.requests.memory"]);
  assertEquals(
    run([prometheus("p", { shards: "two" })]).findings[0].message,
    "spec.shards: must be a number",
  );
});

Deno.test("operators: a user's rule replaces or switches off a built-in one, and only through the option", () => {
  const id = "Prometheus.monitoring.coreos.com";
  const objects = [prometheus("p", {})];
  assertEquals(run(objects, { rules: cacheRule.replace("Cache.example.com", id) }).pods.length, 3);
  const off = { apiVersion: "podlab/v1", kind: "OperatorRule", for: id, enabled: false };
  assertEquals(run(objects, { rules: [off] }).notSimulated.map(({ object }) => object), ["Prometheus/p"]);
  assertMatch(run([...objects, off]).findings[0].message, /pass its file to --rules/);
});

Deno.test("operators: a wrong rule is refused with its line and cause", () => {
  const refused = (from: string, to: string, cause: string): void =>
    void assertThrows(() => check(CACHE, { rules: cacheRule.replace(from, to) }), Error, cause);
  refused("podlab/v1", "podlab/v2", "a newer Podlab");
  refused("makes:", "make:", 'did you mean "makes"?');
  refused("spec.members", "spc.members", ':11: makes[0].spec.replicas: unknown name "spc"');
  refused("|| 3)", "|| 3", "never closed");
  const { findings: [{ line, message }] } = check(CACHE, {
    rules: cacheRule.replace("replicas:", "replica:"),
  });
  assertEquals([line, message], [11, "makes[0].spec.replica: a StatefulSet has no such field"]);
});
