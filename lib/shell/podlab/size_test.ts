import type { Sizing } from "../../advice/size/size.ts";
import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { testShell } from "../testing.ts";

const [HOST, ZONE] = ["kubernetes.io/hostname", "topology.kubernetes.io/zone"];
const SHAPE = "--nodes 1x2cpu/4Gi";

function workload(
  name: string,
  replicas: number | undefined,
  requests: object,
  spec = {},
  more = {},
): object {
  const labels = { app: name };
  const containers = [{ name, image: "nginx", resources: { requests } }];
  const template = { metadata: { labels }, spec: { containers, ...spec } };
  return {
    apiVersion: "apps/v1",
    kind: replicas === undefined ? "DaemonSet" : "Deployment",
    metadata: { name },
    spec: { replicas, selector: { matchLabels: labels }, template, ...more },
  };
}

const web = (replicas: number, spec = {}, more = {}): object =>
  workload("web", replicas, { cpu: "1" }, spec, more);

function apart(topologyKey: string): object {
  const terms = [{ topologyKey, labelSelector: { matchLabels: { app: "web" } } }];
  return { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } } };
}

function budget(minAvailable: number): object {
  const spec = { minAvailable, selector: { matchLabels: { app: "web" } } };
  return { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata: { name: "web" }, spec };
}

function node(name: string, labels = {}): object {
  const status = { capacity: { cpu: "2", memory: "4Gi", pods: "110" } };
  return { apiVersion: "v1", kind: "Node", metadata: { name, labels: { [HOST]: name, ...labels } }, status };
}

function run(items: object[], flags: string, pools: object[] = []) {
  const files = {
    "app.json": JSON.stringify({ apiVersion: "v1", kind: "List", items }),
    "pools.json": JSON.stringify({ apiVersion: "podlab/v1", kind: "NodePools", pools }),
  };
  return testShell({ nodes: "none", files }).run(`podlab size app.json ${flags}`);
}

function size(items: object[], flags: string, pools?: object[]): Sizing {
  const { out, err, code } = run(items, `${flags} -o json`, pools);
  assertEquals(err, "");
  const sizing: Sizing = JSON.parse(out);
  assertEquals(code, sizing.verdict === "ok" ? 0 : 1);
  return sizing;
}

const countsOf = ({ pools }: Sizing) => pools.map(({ count }) => count);

Deno.test("size says what binds at one node fewer", () => {
  const ports = [{ containerPort: 80, hostPort: 80 }];
  const strategy = { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } };
  const cases: [object[], string, number, string][] = [
    [[workload("agent", undefined, { cpu: "100m" }), web(4)], "", 4, "cpu"],
    [[workload("web", 3, { memory: "3Gi" })], "", 3, "memory"],
    [[web(3, apart(HOST))], "", 3, "anti-affinity"],
    [[web(3, { containers: [{ name: "web", image: "nginx", ports }] })], "", 3, "host port"],
    [[web(3, apart(ZONE))], "--zones 3", 3, "zone"],
    [[web(1, { nodeSelector: { [HOST]: "node-9" } })], "", 9, "selector"],
    [[web(2, {}, { strategy })], "--rollout", 2, "surge"],
    [[web(2), budget(1)], "--drain node-1", 2, "budget"],
    [[web(1)], `--zones 3 --fail ${ZONE}=zone-c`, 3, "nodes"],
  ];
  for (const [items, flags, count, binds] of cases) {
    const { pools: [pool], isLeast } = size(items, `${SHAPE} ${flags}`);
    assertEquals([pool.count, pool.binds.at(-1)?.binds, isLeast], [count, binds, true]);
  }
});

Deno.test("size says after a few checks that no count would do", () => {
  const quota = {
    apiVersion: "v1",
    kind: "ResourceQuota",
    metadata: { name: "few" },
    spec: { hard: { pods: "1" } },
  };
  const cases: [object[], string, string][] = [
    [[workload("agent", undefined, { cpu: "1500m" }), web(1)], "", "cpu"],
    [[web(1, { nodeSelector: { disk: "ssd" } })], "", "selector"],
    [[web(3, apart(ZONE))], "--zones 2", "zone"],
    [[quota, web(2)], "", "quota"],
    [[web(2), budget(2)], "--drain-each", "budget"],
  ];
  for (const [items, flags, binds] of cases) {
    const { obstacle, tried, pools } = size(items, `${SHAPE} ${flags}`);
    assertEquals([pools[0].count, obstacle?.type, obstacle?.binds[0].binds], [null, "futile", binds]);
    assertEquals(tried.length <= 4, true);
  }
  const { obstacle } = size([web(5)], "--nodes pools.json", [{ name: "few", max: 2, cpu: 2, memory: "4Gi" }]);
  assertEquals([obstacle?.type, obstacle?.counts], ["maximum", [2]]);
});

Deno.test("size finds the cheapest mix of a small case, within each pool's bounds", () => {
  const pools = [
    { name: "small", min: 0, max: 9, cpu: 2, memory: "4Gi", price: 3 },
    { name: "large", min: 0, max: 9, cpu: 8, memory: "16Gi", price: 8 },
    { name: "gpu", min: 1, max: 2, cpu: 2, memory: "4Gi", taints: ["gpu=true:NoSchedule"], price: 20 },
  ];
  const sizing = size([web(10)], "--nodes pools.json", pools);
  assertEquals([countsOf(sizing), sizing.cost, sizing.isLeast], [
    [1, 1, 1],
    { total: 31, measure: "price" },
    false,
  ]);
});

Deno.test("size drains the nodes that it would remove, and adds those that are lacking", () => {
  const control = node("control", { "node-role.kubernetes.io/control-plane": "" });
  const nodes = [
    { ...control, spec: { unschedulable: true } },
    ...["a", "b", "c", "d"].map((name) => node(name)),
  ];
  const spec = { nodeName: "d", containers: [{ name: "bare", image: "nginx" }] };
  const bare = { apiVersion: "v1", kind: "Pod", metadata: { name: "bare" }, spec };
  const causes = ({ kept }: Sizing): string[] => kept!.map(({ cause }) => cause).sort();

  const plain = size([...nodes, bare, web(4)], "");
  assertEquals([plain.removable!.length, causes(plain)], [2, ["control plane", "no controller", "no room"]]);
  assertEquals(size([...nodes, web(4)], "--fail-each").removable!.length, 1);
  assertEquals(causes(size([...nodes, web(4), budget(4)], "")).filter((each) => each === "budget").length, 4);
  const volumes = [{ name: "data", emptyDir: {} }];
  assertEquals(size([...nodes, web(4, { volumes })], "").removable, []);
  const grown = size([...nodes, web(11)], "").pools.find(({ current }) => current === 4)!;
  assertEquals([grown.count, grown.binds[0].binds], [6, "cpu"]);
});

Deno.test("size exits 2 on bad input, and on a what-if that no count satisfies", () => {
  const cases: [object[], string, string][] = [
    [[web(-1)], SHAPE, "BAD INPUT"],
    [[web(1)], "", "name the nodes to count"],
    [[web(1)], `${SHAPE} --drain nope`, 'there is no node "nope"'],
    [[web(1)], `${SHAPE} --zones 99`, "Cannot make 99 zones"],
    [[web(1)], `${SHAPE} --fail-each-zone`, "no node has the label"],
  ];
  for (const [items, flags, message] of cases) {
    const { text, code } = run(items, flags);
    assertStringIncludes(text, message);
    assertEquals(code, 2);
  }
});
