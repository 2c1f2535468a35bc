import type { KubeObject, Node } from "../../api/types.ts";
import { ZONE_LABEL } from "../../api/well_known.ts";
import { InputError } from "../../base/errors.ts";
import { assertEquals, assertThrows } from "../../dev_deps.ts";
import sample from "../../../examples/pools.yaml" with { type: "text" };
import { poolsAmong } from "./derive.ts";
import { poolFile, sourcesIn } from "./file.ts";
import { addedObjects } from "./growth.ts";
import { plannedObjects, planNodes } from "./plan.ts";
import { nodesOf, type Pool } from "./pool.ts";

const poolsIn = (text: string): Pool[] => planNodes(sourcesIn(text, "pools.yaml")).pools;
const namesOf = (objects: KubeObject[]): string[] => objects.map(({ metadata }) => metadata.name);
const zoneOf = ({ metadata }: KubeObject): string | undefined => metadata.labels?.[ZONE_LABEL];

Deno.test("a pool file of version 1 gives its nodes", () => {
  const [general, gpu] = poolsIn(sample);
  const nodes = nodesOf(general, 4);
  assertEquals(namesOf(nodes), ["general-1", "general-2", "general-3", "general-4"]);
  assertEquals(nodes.map(zoneOf), ["east-a", "east-b", "east-c", "east-a"]);
  assertEquals(nodesOf(general), nodes.slice(0, 3));
  assertEquals(nodes[0].status?.allocatable, {
    cpu: "3900m",
    memory: "15Gi",
    "ephemeral-storage": "100Gi",
    pods: "110",
  });
  assertEquals(nodesOf(gpu), []);
  const [{ metadata, spec, status }] = nodesOf(gpu, 1);
  assertEquals(metadata.labels?.["podlab/pool"], "gpu");
  assertEquals(spec?.taints, [{ key: "gpu", value: "true", effect: "NoSchedule" }]);
  assertEquals(status?.allocatable?.["nvidia.com/gpu"], "1");
});

Deno.test("a fault in a pool file is named with its line", () => {
  const faults = [
    ["podlab/v1", "podlab/v2", "1: apiVersion: this Podlab reads podlab/v1"],
    ["count: 3", "cont: 3", '5: pools[0].cont: there is no such key; did you mean "count"?'],
    ["count: 3", "count: -1", "5: pools[0].count: expected a whole number"],
    ["    count: 3\n", "", "4: pools[0]: a pool needs a count"],
    ["16Gi", "16", "7: pools[0].memory: 16 is less than 1Mi"],
    ["16Gi", "16GB", "7: pools[0].memory: expected a quantity"],
    ["100m", "5", "8: pools[0].reserved.cpu: 5 is more than"],
    ["east-b", "east-a", "9: pools[0].zones[1]: east-a is listed twice"],
    ["name: gpu", "name: general", "11: pools[1].name: another pool"],
    ["min: 0", "min: 5", "12: pools[1].min: 5 is above the max"],
    ["gpus: 1", "labels: { spot: true }", "16: pools[1].labels.spot: expected text; put it in quotes"],
    [":NoSchedule", ":Never", '17: pools[1].taints[0]: "Never" is not valid'],
  ];
  for (const [good, bad, message] of faults) {
    assertThrows(() => poolsIn(sample.replace(good, bad)), InputError, `pools.yaml:${message}`);
  }
});

Deno.test("shapes keep their names beside pools and the lab", () => {
  const made = (...sources: (string | Pool)[]): string[] =>
    namesOf(plannedObjects(planNodes(sources)).filter(({ kind }) => kind === "Node"));
  assertEquals(made("1x2cpu/4Gi,1x4cpu/8Gi", "1x2cpu/4Gi"), ["node-1", "node-2", "node-3"]);
  assertEquals(made(poolsIn(sample)[0], "1x2cpu/4Gi"), ["general-1", "general-2", "general-3", "node-1"]);
  assertEquals(made("1x2cpu/4Gi", "lab").slice(3), ["kube-node3", "node-1"]);
});

function node(name: string, zone: string, labels: object, taints: string[] = [], memory = "15000Mi"): Node {
  const size = { cpu: "4", memory: "16Gi", pods: "58", "ephemeral-storage": "20Gi" };
  const place = { [ZONE_LABEL]: zone, "topology.ebs.csi.aws.com/zone": zone, "kubernetes.io/hostname": name };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: {
      name,
      labels: { "kubernetes.io/arch": "arm64", "kubernetes.io/os": "linux", ...place, ...labels },
    },
    spec: { taints: taints.map((key) => ({ key, effect: "NoSchedule" })) },
    status: { capacity: size, allocatable: { ...size, cpu: "3920m", memory } },
  };
}

const WEB = { "eks.amazonaws.com/nodegroup": "web" };
const spot = (type: string) => ({
  "karpenter.sh/nodepool": "spot",
  "node.kubernetes.io/instance-type": type,
});
const DUMP = [
  node("a", "east-a", { ...WEB, image: "1" }, ["node.kubernetes.io/unschedulable", "team"]),
  node("b", "east-a", { ...WEB, image: "2" }, ["team"], "14990Mi"),
  node("c", "east-b", WEB, ["team", "ToBeDeletedByClusterAutoscaler"]),
  node("d", "east-a", spot("m7g.xlarge")),
  node("e", "east-a", spot("m6g.xlarge")),
  node("f", "east-a", { disk: "ssd" }),
  node("g", "east-b", { disk: "ssd" }),
  node("h", "east-b", { disk: "hdd" }),
  {
    apiVersion: "storage.k8s.io/v1",
    kind: "CSINode",
    metadata: { name: "a" },
    spec: { drivers: [{ name: "ebs.csi.aws.com", nodeID: "i-1", allocatable: { count: 25 } }] },
  },
];

Deno.test("a dump's nodes fall into pools by label, and else by likeness", () => {
  assertEquals(poolsAmong(DUMP).map(({ name, members }) => `${name} ${namesOf(members).join("")}`), [
    "web abc",
    "spot-m7g-xlarge d",
    "spot-m6g-xlarge e",
    "4cpu-16gi fg",
    "4cpu-16gi-2 h",
  ]);
});

Deno.test("a node added to a dump's pool is like the others, in the emptiest zone", () => {
  const [added, limits, ...others] = addedObjects(DUMP, { addNodes: [{ pool: "c", count: 1 }] });
  const like = node("web-new-1", "east-b", WEB, ["team"], "14990Mi");
  const labels = {
    ...like.metadata.labels,
    "beta.kubernetes.io/arch": "arm64",
    "beta.kubernetes.io/os": "linux",
  };
  assertEquals([added.metadata, added.spec], [{ ...like.metadata, labels }, like.spec]);
  assertEquals((added as Node).status?.allocatable, like.status?.allocatable);
  assertEquals(limits.spec, {
    drivers: [{ name: "ebs.csi.aws.com", nodeID: "web-new-1", allocatable: { count: 25 } }],
  });
  assertEquals(others, []);
  assertThrows(() => addedObjects(DUMP, { addNodes: [{ pool: "wbe", count: 1 }] }), InputError, '"wbe"');
});

Deno.test("adding to a written pool is the same as raising its count", () => {
  const pools = poolsIn(sample);
  const objects = plannedObjects({ pools, fixed: [] });
  const added = addedObjects(objects, {
    pools,
    addNodes: [{ pool: "general", count: 2 }, { pool: "gpu", count: 1 }],
  });
  assertEquals([...objects, ...added], plannedObjects({ pools, fixed: [] }, [5, 1]));
  assertThrows(
    () => addedObjects(objects, { pools, addNodes: [{ pool: "gpu", count: 5 }] }),
    InputError,
    "its max is 4",
  );
});

Deno.test("a printed pool file gives the same pools again", () => {
  const essence = (
    { name, count, allocatable, taints, zones, drivers }: Pool,
  ) => [name, count, allocatable, taints, zones, drivers];
  for (const pools of [poolsAmong(DUMP), poolsIn(sample)]) {
    assertEquals(poolsIn(JSON.stringify(poolFile(pools))).map(essence), pools.map(essence));
  }
});
