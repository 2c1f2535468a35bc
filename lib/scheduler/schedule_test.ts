import type { KubeObject, Pod, PodSpec } from "../api/types.ts";
import { assertEquals, assertStringIncludes } from "../dev_deps.ts";
import { schedulePod } from "./schedule.ts";
import { HOST, objectsOf, testNode, testPod, ZONE } from "./test_objects.ts";

const decide = (pod: Pod, ...objects: KubeObject[]) => schedulePod(pod, objectsOf(objects));
const reasons = (pod: Pod, ...objects: KubeObject[]) =>
  decide(pod, ...objects).nodes.map((node) => node.reasons);
const [a, b] = [testNode("a", { [ZONE]: "east" }), testNode("b", { [ZONE]: "west" })];
const tainted = testNode("t", {}, { taints: [{ key: "team", effect: "NoSchedule" }] });
const web = { app: "web" };
const webTerm = {
  requiredDuringSchedulingIgnoredDuringExecution: [{
    topologyKey: HOST,
    labelSelector: { matchLabels: web },
  }],
};

Deno.test("the message counts each node's first failing filter, and the decision keeps them all", () => {
  const decision = decide(
    testPod("p", { cpu: "1500m" }),
    a,
    tainted,
    testPod("x", { cpu: "1" }, { nodeName: "a" }),
    testPod("y", { cpu: "1" }, { nodeName: "t" }),
  );
  assertEquals(
    decision.message,
    "0/2 nodes are available: 1 Insufficient cpu, 1 node(s) had untolerated taint(s). no new claims to deallocate, " +
      "preemption: 0/2 nodes are available: 1 No preemption victims found for incoming pod, 1 Preemption is not helpful for scheduling.",
  );
  assertEquals(decision.nodes[1].rejections.map(({ reported, detail }) => [reported, detail]), [
    [true, "the pod does not tolerate team:NoSchedule"],
    [false, "asks for 1500m cpu, 1 of 2 is free; held by y (1)"],
  ]);
});

Deno.test("a preference of weight 1 is worth the whole 200 points", () => {
  const preference = { matchExpressions: [{ key: ZONE, operator: "In", values: ["west"] }] };
  const affinity = {
    nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, preference }] },
  };
  const { node, nodes } = decide(testPod("p", { cpu: "1", memory: "1Gi" }, { affinity }), a, b);
  assertEquals(node, "b");
  assertEquals(nodes[1].scores, {
    TaintToleration: 300,
    NodeAffinity: 200,
    NodeResourcesFit: 62,
    NodeResourcesBalancedAllocation: 87,
  });
});

Deno.test("the seed breaks ties, whatever the order of the nodes", () => {
  const winners = (...nodes: KubeObject[]) =>
    [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => schedulePod(testPod("p"), objectsOf(nodes), { seed }).node);
  assertEquals(new Set(winners(a, b)), new Set(["a", "b"]));
  assertEquals(winners(a, b), winners(b, a));
});

Deno.test("the first pod of a group that seeks itself goes anywhere, and the second follows", () => {
  const pod = testPod("p", {}, { affinity: { podAffinity: webTerm } }, web);
  assertEquals(reasons(pod, a, b), [[], []]);
  assertEquals(reasons(pod, a, b, testPod("x", {}, { nodeName: "b" }, web)), [[
    "node(s) didn't match pod affinity rules",
  ], []]);
});

Deno.test("a placed pod's anti-affinity repels a newcomer that has none", () => {
  const hermit = testPod("x", {}, { nodeName: "a", affinity: { podAntiAffinity: webTerm } });
  assertEquals(reasons(testPod("p", {}, {}, web), a, b, hermit), [[
    "node(s) didn't satisfy existing pods anti-affinity rules",
  ], []]);
});

Deno.test("with too few domains, the emptiest counts as having no pods", () => {
  const spread = (minDomains: number) => {
    const constraint = {
      topologyKey: ZONE,
      maxSkew: 1,
      whenUnsatisfiable: "DoNotSchedule",
      labelSelector: { matchLabels: web },
      minDomains,
    };
    const placed = ["a", "b"].map((nodeName) => testPod(nodeName, {}, { nodeName }, web));
    return decide(testPod("p", {}, { topologySpreadConstraints: [constraint] }, web), a, b, ...placed).tied;
  };
  assertEquals([spread(2), spread(3)], [["a", "b"], []]);
});

Deno.test("an image counts by its size and by the share of nodes that have it", () => {
  const stocked = {
    ...b,
    status: { ...b.status, images: [{ names: ["app:latest"], sizeBytes: 1000 * 2 ** 20 }] },
  };
  assertEquals(decide(testPod("p"), a, stocked).nodes.map(({ scores }) => scores?.ImageLocality), [0, 48]);
});

Deno.test("a missing claim is refused before any node is tried", () => {
  const volumes = [{ name: "v", persistentVolumeClaim: { claimName: "data" } }];
  assertEquals(
    decide(testPod("p", {}, { volumes }), a).message,
    '0/1 nodes are available: persistentvolumeclaim "data" not found. not found',
  );
});

Deno.test("preemption takes the lowest priority, as few as will do, and spares a budget if it can", () => {
  const on = (nodeName: string, name: string, priority: number) =>
    testPod(name, { cpu: "1" }, { nodeName, priority }, { name });
  const full = [a, b, on("a", "a1", 1), on("a", "a5", 5), on("b", "b3", 3), on("b", "b4", 4)];
  const urgent = (spec: Partial<PodSpec> = {}) => testPod("p", { cpu: "1" }, { priority: 9, ...spec });
  const victims = (...more: KubeObject[]) =>
    decide(urgent(), ...full, ...more).preemption?.victims.map(({ name }) => name);
  const budget = {
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name: "keep", namespace: "default" },
    spec: { selector: { matchLabels: { name: "a1" } } },
    status: { disruptionsAllowed: 0 },
  };
  assertEquals([victims(), victims(budget)], [["a1"], ["b3"]]);
  assertStringIncludes(
    decide(urgent({ preemptionPolicy: "Never" }), ...full).message!,
    "not eligible due to preemptionPolicy=Never.",
  );
});

Deno.test("a nominated pod holds its room against all but higher priorities", () => {
  const nominee = { ...testPod("x", { cpu: "2" }, { priority: 5 }), status: { nominatedNodeName: "a" } };
  assertEquals([5, 6].map((priority) => decide(testPod("p", { cpu: "1" }, { priority }), a, nominee).node), [
    null,
    "a",
  ]);
});

Deno.test("pod-level requests count in the filter and the balance, but not in the score for free room", () => {
  const asking = (cpu: string) => decide(testPod("p", {}, { resources: { requests: { cpu } } }), a).nodes[0];
  assertEquals(asking("3").reasons, ["Insufficient cpu"]);
  assertEquals(asking("1").scores, {
    TaintToleration: 300,
    NodeResourcesFit: 95,
    NodeResourcesBalancedAllocation: 75,
  });
});
