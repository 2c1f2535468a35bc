import { assert, assertEquals, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { deployment, fileOf, manifest, pod } from "../../manifest/test_manifests.ts";
import { testShell } from "../testing.ts";

function run(script: string, objects: unknown[], nodes = "2x1cpu/2Gi") {
  const { run, session } = testShell({ nodes, files: { "app.yaml": fileOf(objects) } });
  return { ...run(script), session };
}

const check = (objects: unknown[], flags = "") =>
  run(`podlab check app.yaml --nodes 2x1cpu/2Gi ${flags}`, objects);
const why = (what: string, objects: unknown[], nodes?: string) =>
  run(`A=$(kubectl apply -f app.yaml)\npodlab why ${what}`, objects, nodes);
const unwrapped = (text: string) => text.replace(/\s+/g, " ");

const node = (name: string, cpu: string, labels = {}, taints: unknown[] = []) => ({
  ...manifest("Node", name, { taints }, { labels }),
  status: { capacity: { cpu, memory: "4Gi", pods: "110" } },
});

Deno.test("check uses a fresh cluster, and leaves the lab's own pods out", () => {
  const { code, out, session } = run("podlab check app.yaml -o json", [deployment("web", 2, "100m")]);
  const { pods, findings } = JSON.parse(out);
  assertEquals([code, findings], [0, []]);
  assertEquals(pods.map(({ owner }: { owner: string }) => owner), ["Deployment/web", "Deployment/web"]);
  assertEquals(session.world.store.list("Deployment", "default"), []);
});

Deno.test("check applies prerequisites first, and creates a missing namespace with a note", () => {
  const priority = { ...manifest("PriorityClass", "high", undefined), value: 9 };
  const web = pod("web", "100m", { priorityClassName: "high" }, { namespace: "shop" });
  const { code, out } = check([web, priority]);
  assertEquals(code, 0);
  assertStringIncludes(out, 'app.yaml:1: note: pod/web: the input does not create namespace "shop"');
});

Deno.test("check reports every error of its input with its line, and exits 2", () => {
  const misspelt = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  nodeselector: {a: b}";
  const { code, out } = check([misspelt, pod("Bad_Name", "1"), "a: [", pod("fine", "100m")]);
  assertEquals(code, 2);
  assertMatch(out, /app.yaml:5: error: pod\/a: .*nodeselector.*\n {2}hint: .*nodeSelector/);
  assertStringIncludes(out, "app.yaml:7: error: pod/Bad_Name: metadata.name: Invalid value");
  assertStringIncludes(out, "3 errors");
});

Deno.test("check exits 1 on a refusal, and brings FailedCreate up to the Deployment", () => {
  const missing = { priorityClassName: "nonesuch" };
  const { code, out } = check(
    [pod("one", "100m", missing), deployment("web", 2, "100m", missing)],
    "-o json",
  );
  const [direct, indirect] = JSON.parse(out).findings;
  assertEquals([code, direct.object, indirect.object], [1, "Pod/one", "Deployment/web"]);
  assertMatch(indirect.message, /^0 of 2 pods running; ReplicaSet\/web-\w+ reports FailedCreate: .*nonesuch/);
});

Deno.test("check explains each kind of Pending pod once, however many there are", () => {
  const { code, out } = check([deployment("a", 300, "2"), deployment("b", 200, "2"), pod("c", "3")]);
  assertEquals(code, 1);
  assertStringIncludes(out, "500 pods are Pending\n  Affected: deployment/a and deployment/b.");
  assertEquals(out.match(/The pod requests/g)?.length, 2);
  assert(out.split("\n").length < 40, out);
});

Deno.test("why shows every reason, and marks the one that Kubernetes reports", () => {
  const tainted = node("n1", "1", {}, [{ key: "gpu", effect: "NoSchedule" }]);
  const { out } = why("pod/big", [tainted, pod("big", "2")], "none");
  assertMatch(out, /\* node\(s\) had untolerated taint[^]*- Insufficient cpu/);
  assertStringIncludes(out, "0/1 nodes are available: 1 node(s) had untolerated taint(s).");
});

Deno.test("why names the score that won, and says when there was a tie", () => {
  const preference = { matchExpressions: [{ key: "disk", operator: "Exists" }] };
  const affinity = {
    nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, preference }] },
  };
  const nodes = [node("n1", "1"), node("n2", "1", { disk: "ssd" })];
  const won = why("pod/web", [...nodes, pod("web", "100m", { affinity })], "none");
  assertMatch(won.out, /NodeAffinity +200 +0\n/);
  assertStringIncludes(won.out, "n2 beats n1 by 200 points");
  assertStringIncludes(why("pod/web", [...nodes, pod("web", "100m")], "none").out, "n1 and n2 tie at");
});

Deno.test("why stays short and narrow on a big cluster", () => {
  const nodes = Array.from(
    { length: 120 },
    (_, i) => node(`worker-in-a-pool-with-a-long-name-${i}`, `${i + 1}`),
  );
  const lines = why("pod/web", [...nodes, pod("web", "60")], "none").out.split("\n");
  assert(lines.length < 30 && lines.every((line) => line.length <= 100), lines.join("\n"));
  assertStringIncludes(
    lines.join("\n"),
    "59 nodes fail alike; the nearest miss is worker-in-a-pool-with-a-long-name-58",
  );
});

Deno.test("why explains pods that the scheduler never handled", () => {
  const about = (cpu: string, more: object) =>
    unwrapped(why("pod/p", [node("n1", "1"), pod("p", cpu, more)], "none").out);
  assertStringIncludes(about("1", { nodeName: "n1" }), "is Running on n1. It requests cpu 1");
  assertStringIncludes(about("2", { nodeName: "n1" }), "reason OutOfcpu");
  assertStringIncludes(about("1", { schedulingGates: [{ name: "wait" }] }), "the scheduling gate wait");
  assertStringIncludes(about("1", { schedulerName: "other" }), "no scheduler of that name");
});

Deno.test("why sums up a workload", () => {
  const { out } = why("deploy/web", [deployment("web", 5, "600m")]);
  assertStringIncludes(out, "deployment/web runs 2 of 5 pods");
  assertStringIncludes(out, "3 pods are Pending");
});

Deno.test("every fault of a --nodes file is reported", () => {
  const node = (name: string) => ({ apiVersion: "v1", kind: "Node", metadata: { name } });
  const { err, code } = run("podlab check app.yaml --nodes app.yaml", [node("A"), "a:\n\tb: 1", node("C")]);
  assertEquals([code, err.match(/app\.yaml:\d/g)?.sort()], [2, ["app.yaml:1", "app.yaml:4", "app.yaml:6"]]);
});
