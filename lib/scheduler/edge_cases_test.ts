import type { KubeObject, Node, Pod } from "../api/types.ts";
import { assertEquals, assertStringIncludes } from "../dev_deps.ts";
import type { Decision } from "./decision.ts";
import { schedulePod } from "./schedule.ts";
import { objectsOf, testNode, testPod } from "./test_objects.ts";

const node = testNode("n");
const decide = (pod: Pod, ...objects: KubeObject[]): Decision => schedulePod(pod, objectsOf(objects));
const user = testPod("user", {}, {
  volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }],
});

function claim(metadata: object, rest: object = {}): KubeObject {
  const names = { name: "data", namespace: "default", ...metadata };
  return { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: names, ...{ spec: {} }, ...rest };
}

Deno.test("a node with no memory counts as balanced", () => {
  const bare: Node = { ...node, status: { allocatable: { cpu: "2", pods: "10" } } };
  assertEquals(
    decide(testPod("p", { cpu: "1" }), bare).nodes[0].scores?.NodeResourcesBalancedAllocation,
    100,
  );
});

Deno.test("a claim that is lost, going or without its volume keeps a pod off every node", () => {
  const spec = { volumeName: "gone" };
  for (
    const [broken, reason] of [
      [claim({}, { spec, status: { phase: "Lost" } }), "non-existent persistentvolume"],
      [claim({ deletionTimestamp: "2025-01-01T00:00:00Z" }), "is being deleted"],
      [claim({ annotations: { "pv.kubernetes.io/bind-completed": "yes" } }, { spec }), '"gone" not found'],
    ] as const
  ) assertStringIncludes(decide(user, node, broken).message!, reason);
});

Deno.test("a disk of any kind serves one writer on a node", () => {
  for (
    const disk of [
      { awsElasticBlockStore: { volumeID: "v" } },
      { iscsi: { iqn: "q", targetPortal: "t", lun: 0 } },
      { rbd: { monitors: ["m"], pool: "p", image: "i" } },
    ]
  ) {
    const volumes = [{ name: "data", ...disk }];
    const { nodes } = decide(
      testPod("b", {}, { volumes }),
      node,
      testPod("a", {}, { volumes, nodeName: "n" }),
    );
    assertEquals(nodes[0].reasons, ["node(s) had no available disk"]);
  }
});

Deno.test("preemption spares the pod that a budget guards, if another will do", () => {
  const tenant = (app: string): Pod => testPod(app, { cpu: "1" }, { nodeName: "n" }, { app });
  for (const [guarded, victim] of [["a", "b"], ["b", "a"]]) {
    const budget = {
      apiVersion: "policy/v1",
      kind: "PodDisruptionBudget",
      metadata: { name: "guard", namespace: "default" },
      spec: { selector: { matchLabels: { app: guarded } } },
    };
    const urgent = testPod("urgent", { cpu: "1" }, { priority: 1 });
    const { preemption } = decide(urgent, node, tenant("a"), tenant("b"), budget);
    assertEquals(preemption?.victims.map(({ name }) => name), [victim]);
  }
});

Deno.test("a pod keeps its nominated node, and holds the room against its equals", () => {
  const nominee: Pod = { ...testPod("nominee", { cpu: "2" }), status: { nominatedNodeName: "n" } };
  const { node: chosen, nominated } = decide(nominee, testNode("m"), node, nominee);
  assertEquals([chosen, nominated], ["n", true]);
  assertEquals(decide(testPod("late", { cpu: "1" }), node, nominee).nodes[0].reasons, ["Insufficient cpu"]);
});
