import type { Diff } from "../../advice/diff/diff.ts";
import { MAX_WANTED_PODS } from "../../apiserver/pod_limit.ts";
import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { budget, deployment, fileOf, pod } from "../../manifest/test_manifests.ts";
import { type Outcome, testShell } from "../testing.ts";

function run(before: unknown[], after: unknown[], words: string): Outcome {
  const files = { before: fileOf(before), after: fileOf(after) };
  return testShell({ nodes: "none", files }).run(`podlab ${words} --nodes 2x2cpu/4Gi`);
}

function compare(before: unknown[], after: unknown[], flags = ""): Diff & { code: number } {
  const { out, code } = run(before, after, `diff before after -o json ${flags}`);
  return { ...JSON.parse(out), code };
}

const brief = (findings: Diff["new"]): string[] => findings.map(({ rule, object }) => `${rule} ${object}`);
const web = (replicas: number, cpu = "1", spec = {}): object => deployment("web", replicas, cpu, spec);

Deno.test("diff: more Pending pods are a new fault, and fewer are not", () => {
  const worse = compare([web(5)], [web(7)]);
  assertEquals([worse.code, worse.new[0].rule, worse.new[0].count], [1, "pod-pending", {
    before: 1,
    after: 3,
  }]);
  const better = compare([web(7)], [web(5)]);
  assertEquals([better.code, better.new, better.fixed[0].count], [0, [], { before: 3, after: 1 }]);
});

Deno.test("diff: a newcomer that does not fit is blamed, wherever it stands", () => {
  assertEquals(brief(compare([web(5)], [pod("new", "1"), web(5)]).new), ["pod-pending Pod/new"]);
});

Deno.test("diff: an order that fails the check is no new fault, but is remarked on", () => {
  const [big, small] = [pod("big", "2"), web(2)];
  assertEquals(run([], [small, big], "check after").code, 1);
  const { code, remarks } = compare([big, small], [small, big]);
  assertEquals([code, remarks.length], [0, 1]);
});

Deno.test("diff: an old invalid object hides neither a new one nor a what-if", () => {
  const bad = deployment("bad", -1, "1");
  assertEquals(compare([bad, web(1)], [web(2), bad]).code, 0);
  const added = compare([bad], [bad, web(-1)]);
  assertEquals([added.code, brief(added.new)], [1, ["invalid-object Deployment/web"]]);
  const { code, whatIf } = compare([bad, web(2)], [bad, web(2), budget("web", 2)], "--drain node-1");
  assertEquals([code, whatIf], [1, [{ flag: "--drain node-1", before: "ok", after: "blocked" }]]);
});

Deno.test("diff: a field is known by its container's name, not its place", () => {
  const slip = { name: "app", image: "app", resources: { requests: { memory: "400m" } } };
  const of = (...containers: object[]): object[] => [web(1, "1", { containers })];
  assertEquals(compare(of(slip), of({ name: "first", image: "a" }, slip), "--strict").code, 0);
  const { code, new: [{ field }] } = compare(of(slip), of({ ...slip, name: "first" }, slip), "--strict");
  assertEquals([code, field], [1, "spec.template.spec.containers[first].resources.requests[memory]"]);
});

Deno.test("diff: a mistake that many objects share is new in one more", () => {
  const many = (count: number): object[] =>
    Array.from({ length: count }, (_, i) =>
      pod(`p${i}`, "1m", {
        containers: [{ name: "app", image: "app", resources: { requests: { memory: "400m" } } }],
      }));
  const mistakes = compare(many(4), many(5)).new.filter(({ rule }) => rule === "likely-mistake");
  assertEquals(brief(mistakes), ["likely-mistake Pod/p4"]);
});

Deno.test("diff: a new assumption fails only with --strict", () => {
  const after = [web(1, "1", { serviceAccountName: "robot" })];
  const { code, new: added } = compare([web(1)], after);
  assertEquals([code, brief(added)], [0, ["assumed ServiceAccount/robot"]]);
  assertEquals(compare([web(1)], after, "--strict").code, 1);
  assertEquals(compare(after, after, "--strict").code, 0);
});

Deno.test("diff: room, pods and QoS classes", () => {
  const containers = [{ name: "app", image: "app", resources: { limits: { cpu: "1", memory: "1Gi" } } }];
  const { room, qos, workloads } = compare([web(1)], [web(2, "1", { containers })]);
  assertEquals(room.map(({ resource, before, after }) => [resource, before.share, after.share]), [
    ["cpu", 0.25, 0.5],
    ["memory", 0, 0.25],
    ["pods", 1 / 220, 2 / 220],
  ]);
  assertEquals([qos[0].before, qos[0].after], ["Burstable", "Guaranteed"]);
  assertEquals(workloads[0].after, { running: 2, wanted: 2 });
});

Deno.test("diff: what cannot be compared exits 2, and says which side", () => {
  const cases: [unknown[], string, string][] = [
    [["a: ["], "before after", "error: AFTER: "],
    [[], "before after", "AFTER: found no objects"],
    [[web(1)], "base after", "give an empty folder"],
    [[web(1)], "before", "before and after the change"],
    [[web(1)], "- -", "only one"],
    [[web(MAX_WANTED_PODS), deployment("more", 1, "1")], "before after", "nothing was compared"],
  ];
  for (const [after, words, expected] of cases) {
    const { text, code } = run([web(1)], after, `diff ${words}`);
    assertStringIncludes(text.replace(/\s+/g, " "), expected);
    assertEquals(code, 2, words);
  }
});

Deno.test("check's JSON has each node's totals", () => {
  const containers = [{
    name: "app",
    image: "app",
    resources: { requests: { cpu: "1" }, limits: { cpu: "3" } },
  }];
  const { out } = run([web(2, "1", { containers })], [], "check before -o json");
  const { name, pods, allocatable, requested, limits } = JSON.parse(out).nodes[1];
  assertEquals([name, pods, allocatable.memory, requested.cpu, limits.cpu], [
    "node-2",
    1,
    2 ** 32,
    1000,
    3000,
  ]);
});

Deno.test("diff: a bad pool file is unreadable input, not an old fault", () => {
  const input = [web(1), { apiVersion: "podlab/v9", kind: "NodePools" }];
  const { code, errors } = compare(input, input);
  assertEquals([code, errors[0].rule], [2, "unreadable"]);
});
