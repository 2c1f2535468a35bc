import { InputError } from "../base/errors.ts";
import { assertEquals, assertThrows } from "../dev_deps.ts";
import { check } from "./check.ts";
import { Cluster } from "./cluster.ts";

const general = { name: "general", count: 1, cpu: 2, memory: "4Gi" };
const gpu = { name: "gpu", min: 0, max: 2, cpu: 2, memory: "4Gi", gpus: 1, labels: { gpu: "yes" } };

function pod(name: string, limits: object, nodeSelector = {}): object {
  const containers = [{ name, image: "nginx", resources: { limits } }];
  return { apiVersion: "v1", kind: "Pod", metadata: { name }, spec: { containers, nodeSelector } };
}

Deno.test("the library takes pools, and adds to them", () => {
  const names = new Cluster({ nodes: [general, gpu] }).list("Node").map(({ metadata }) => metadata.name);
  assertEquals(names, ["general-1"]);
  const trainer = pod("trainer", { "nvidia.com/gpu": 1 });
  assertEquals(check(trainer, { nodes: [general, gpu], addNodes: { gpu: 1 } }).pods[0].node, "gpu-1");
  assertThrows(
    () => new Cluster({ nodes: [{ ...general, cpu: "lots" }] }),
    InputError,
    "options.nodes[0].cpu",
  );
});

Deno.test("a remedy names a pool, even one with no nodes", () => {
  const { advice } = check(pod("trainer", { "nvidia.com/gpu": 1 }, { gpu: "yes" }), {
    nodes: [general, gpu],
  });
  assertEquals(advice[0].remedies.map(({ steps }) => steps[0].summary), ["Add 1 node to pool gpu"]);
});

Deno.test("workloads that each want a node are told how many they need together", () => {
  const pods = ["a", "b", "c", "d", "e"].map((name) => pod(name, { cpu: 1 }));
  const { advice } = check(pods, { nodes: [general] });
  assertEquals(advice[0].remedies.find(({ together }) => together)?.together, {
    objects: ["Pod/c", "Pod/d", "Pod/e"],
    summary: "Add 2 nodes to pool general",
  });
});
