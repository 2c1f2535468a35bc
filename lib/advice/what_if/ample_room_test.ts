import { assertEquals } from "../../dev_deps.ts";
import { manifest, manifestsOf, pod, podSpec } from "../../manifest/test_manifests.ts";
import { check } from "../check.ts";
import { takeIn } from "../intake/intake.ts";
import { hasAmpleRoom } from "./ample_room.ts";

function isAmple(...items: object[]): boolean {
  const intake = takeIn(manifestsOf(items), { nodes: "2x2cpu/4Gi" });
  return hasAmpleRoom(intake.world, check(intake));
}

Deno.test("room is ample when the other pods cannot fill every node that a pod may use", () => {
  assertEquals(isAmple(pod("a", "1500m"), pod("b", "500m"), pod("c", "500m")), true);
  assertEquals(isAmple(pod("a", "1500m"), pod("b", "600m"), pod("c", "600m")), false);
});

Deno.test("room is not ample for a pod whose only node another could take", () => {
  const nodeSelector = { "kubernetes.io/hostname": "node-1" };
  assertEquals(isAmple(pod("a", "1500m", { nodeSelector }), pod("b", "500m")), true);
  assertEquals(isAmple(pod("a", "1500m", { nodeSelector }), pod("b", "600m")), false);
  assertEquals(isAmple(pod("a", "1500m", { nodeName: "node-1" }), pod("b", "600m")), false);
});

Deno.test("room settles nothing where pods keep each other away", () => {
  const term = { topologyKey: "kubernetes.io/hostname", labelSelector: { matchLabels: { name: "b" } } };
  const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } };
  assertEquals(isAmple(pod("a", "1m", { affinity }), pod("b", "1m", {}, { labels: { name: "b" } })), false);
  const containers = [{ name: "app", image: "app", ports: [{ containerPort: 80, hostPort: 80 }] }];
  assertEquals(isAmple(pod("a", "1m", { containers })), false);
});

Deno.test("room is not ample for a CronJob whose only node another pod could take", () => {
  const nodeSelector = { "kubernetes.io/hostname": "node-1" };
  const template = { spec: podSpec("1500m", { nodeSelector, restartPolicy: "Never" }) };
  const spec = { schedule: "* * * * *", jobTemplate: { spec: { template } } };
  const cronJob = manifest("CronJob", "nightly", spec);
  const elsewhere = {
    preference: { matchFields: [{ key: "metadata.name", operator: "In", values: ["node-2"] }] },
    weight: 1,
  };
  // The preference makes this run pass. It is no guarantee, so the proof may not count on it.
  const affinity = { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [elsewhere] } };
  assertEquals(isAmple(pod("b", "600m", { affinity }), cronJob), false);
});
