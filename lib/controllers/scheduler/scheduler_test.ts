import { whyPod } from "../../advice/why/pod.ts";
import { conditionOf } from "../../api/metadata.ts";
import type { Pod } from "../../api/types.ts";
import { create, remove } from "../../apiserver/calls.ts";
import { getObject } from "../../apiserver/reading.ts";
import { createWorld } from "../../cluster/bootstrap.ts";
import { explainPod } from "../../cluster/decisions.ts";
import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { manifest } from "../../manifest/test_manifests.ts";
import { HOST, testNode, testPod } from "../../scheduler/test_objects.ts";
import { listEvents } from "../../world/events.ts";
import { settle, sleep } from "../../world/loop.ts";
import type { World } from "../../world/world.ts";

function add(world: World, ...objects: unknown[]): World {
  for (const object of objects) create(world, object);
  settle(world);
  return world;
}

const oneNode = (...objects: unknown[]) => add(createWorld({ nodes: "1x2cpu/4Gi" }), ...objects);
const pod = (world: World, name: string): Pod => getObject(world, "Pod", "default", name);
const message = (world: World, name: string) => conditionOf(pod(world, name), "PodScheduled")?.message ?? "";
const HIGH = {
  apiVersion: "scheduling.k8s.io/v1",
  kind: "PriorityClass",
  metadata: { name: "high" },
  value: 9,
};

Deno.test("a Pending pod is placed once room is made, and a past decision stays as it was made", () => {
  const world = oneNode(testPod("first", { cpu: "2" }), testPod("second", { cpu: "2" }));
  assertStringIncludes(message(world, "second"), "1 Insufficient cpu");
  assertEquals(explainPod(world, pod(world, "first"))?.nodes[0].reasons, []);
  remove(world, pod(world, "first"), { gracePeriod: 0 });
  settle(world);
  assertEquals(pod(world, "second").status?.phase, "Running");
});

Deno.test("a change that cannot help leaves the message stale for five minutes", () => {
  const world = add(oneNode(testPod("huge", { cpu: "9" })), testNode("small"));
  sleep(world, 299);
  assertStringIncludes(message(world, "huge"), "0/1 nodes");
  sleep(world, 1);
  assertStringIncludes(message(world, "huge"), "0/2 nodes");
});

Deno.test("gated pods and other schedulers' pods are left alone", () => {
  const world = oneNode(
    testPod("gated", {}, { schedulingGates: [{ name: "a.io/wait" }] }),
    testPod("foreign", {}, { schedulerName: "other" }),
  );
  for (const name of ["gated", "foreign"]) {
    assertEquals([pod(world, name).spec.nodeName, explainPod(world, pod(world, name))], [
      undefined,
      undefined,
    ]);
  }
});

Deno.test("the higher priority goes first, and preempts when it comes late", () => {
  const [low, high] = [
    testPod("low", { cpu: "2" }),
    testPod("high", { cpu: "2" }, { priorityClassName: "high" }),
  ];
  assertStringIncludes(message(oneNode(HIGH, low, high), "low"), "Insufficient cpu");
  const world = add(oneNode(HIGH, low), high);
  sleep(world, 30);
  assertEquals(
    world.store.list("Pod", "default").map(({ metadata, status }) => [metadata.name, status?.phase]),
    [["high", "Running"]],
  );
  assertEquals(listEvents(world).filter(({ reason }) => reason === "Preempted").length, 1);
});

const storage = { accessModes: ["ReadWriteOnce"], storageClassName: "local" };
const volume = (name: string, size: string, node: string) =>
  manifest("PersistentVolume", name, {
    ...storage,
    capacity: { storage: size },
    local: { path: "/data" },
    nodeAffinity: {
      required: {
        nodeSelectorTerms: [{ matchExpressions: [{ key: HOST, operator: "In", values: [node] }] }],
      },
    },
  });
const CLAIM = manifest("PersistentVolumeClaim", "data", {
  ...storage,
  resources: { requests: { storage: "2Gi" } },
});
const claim = (world: World) => getObject(world, "PersistentVolumeClaim", "default", "data");
const VOLUMES = [volume("tiny", "1Gi", "a"), volume("big", "9Gi", "b"), volume("snug", "3Gi", "a")];

Deno.test("a claim takes the smallest volume that suits, which is released and not reused", () => {
  const world = oneNode(CLAIM, ...VOLUMES);
  assertEquals([claim(world).spec.volumeName, claim(world).status?.phase], ["snug", "Bound"]);
  remove(world, claim(world), {});
  settle(world);
  assertEquals(getObject(world, "PersistentVolume", "", "snug").status?.phase, "Released");
  assertEquals(claim(add(world, CLAIM)).spec.volumeName, "big");
});

Deno.test("a claim that waits for its first consumer takes a volume where the pod goes", () => {
  const local = {
    apiVersion: "storage.k8s.io/v1",
    kind: "StorageClass",
    metadata: { name: "local" },
    provisioner: "kubernetes.io/no-provisioner",
    volumeBindingMode: "WaitForFirstConsumer",
  };
  const world = add(createWorld({ nodes: [testNode("a"), testNode("b")] }), local, CLAIM, ...VOLUMES);
  assertEquals(claim(world).status?.phase, "Pending");
  add(
    world,
    testPod("db", {}, {
      nodeSelector: { [HOST]: "b" },
      volumes: [{ name: "v", persistentVolumeClaim: { claimName: "data" } }],
    }),
  );
  assertEquals([pod(world, "db").spec.nodeName, claim(world).spec.volumeName], ["b", "big"]);
});

// A real scheduler, too, preempts one replacement after another.
Deno.test("a pod whose victim's replacement skews its spread again stays Pending, and preempts once in 10 s", () => {
  const labels = { team: "shop" };
  const selector = { matchLabels: labels };
  const template = { metadata: { labels }, spec: testPod("").spec };
  const low = {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "low" },
    spec: { selector, template },
  };
  const topologySpreadConstraints = [
    { topologyKey: HOST, maxSkew: 1, whenUnsatisfiable: "DoNotSchedule", labelSelector: selector },
  ];
  const world = oneNode(HIGH, testNode("cordoned", {}, { unschedulable: true }), low);
  add(world, testPod("high", {}, { priorityClassName: "high", topologySpreadConstraints }, labels));
  const preemptions = () => listEvents(world).filter(({ reason }) => reason === "Preempted").length;
  assertEquals(preemptions(), 10);
  sleep(world, 60);
  assertEquals(preemptions(), 16);
  assertEquals(pod(world, "high").spec.nodeName, undefined);
  assertEquals(whyPod(world, pod(world, "high")).keepsPreempting, true);
});
