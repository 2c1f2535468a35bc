import { assertEquals, assertThrows } from "../dev_deps.ts";
import { deployment, manifestsOf, pod, quota, statefulSet } from "../manifest/test_manifests.ts";
import { testPod } from "../scheduler/test_objects.ts";
import { type Capacity, capacity } from "./capacity.ts";
import { takeIn } from "./intake/intake.ts";

function roomFor(kind: string, objects: object[]): Capacity {
  const { world } = takeIn(manifestsOf(objects), { nodes: "2x2cpu/4Gi" });
  return capacity(world, world.store.get(kind, "default", "web")!);
}

Deno.test("capacity counts the replicas that fit, and explains the next", () => {
  for (const [kind, make] of [["Deployment", deployment], ["StatefulSet", statefulSet]] as const) {
    const { more, placement, next } = roomFor(kind, [make("web", 1, "600m")]);
    assertEquals([more, placement.map(({ pods }) => pods), next.type], [5, [3, 2], "pod"]);
  }
});

Deno.test("capacity copies a bare pod", () => {
  assertEquals(roomFor("Pod", [pod("web", "1")]).more, 3);
});

Deno.test("capacity copies a Job's pod", () => {
  const template = { spec: testPod("web", { cpu: "1" }, { restartPolicy: "Never" }).spec };
  const job = { apiVersion: "batch/v1", kind: "Job", metadata: { name: "web" }, spec: { template } };
  assertEquals(roomFor("Job", [job]).more, 3);
});

Deno.test("capacity stops at a quota", () => {
  const { more, next } = roomFor("Deployment", [
    deployment("web", 1, "100m"),
    quota({ "requests.cpu": "1" }),
  ]);
  assertEquals([more, next.type === "refusal" && next.message.includes("exceeded quota")], [9, true]);
});

Deno.test("capacity preempts nothing", () => {
  const urgent = deployment("web", 1, "1", { priorityClassName: "system-cluster-critical" });
  const { more, next } = roomFor("Deployment", [deployment("batch", 2, "1"), urgent]);
  assertEquals([more, next.type === "pod" && next.why.preemption?.victims.length], [1, 1]);
});

Deno.test("capacity refuses what makes no replicas", () => {
  const map = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "web" } };
  assertThrows(() => roomFor("ConfigMap", [map]), Error, "not a ConfigMap");
});
