import { conditionOf, controllerReference } from "../../api/metadata.ts";
import type { Pod } from "../../api/types.ts";
import { create, remove } from "../../apiserver/calls.ts";
import { getObject } from "../../apiserver/reading.ts";
import { explainPod } from "../../cluster/decisions.ts";
import { assertEquals } from "../../dev_deps.ts";
import { stagesOf } from "../../scheduler/config/stages.ts";
import type { Decision } from "../../scheduler/decision.ts";
import { DEFAULT_PROFILE, type SchedulerProfile } from "../../scheduler/profile.ts";
import { HOST, testNode, testPod, ZONE } from "../../scheduler/test_objects.ts";
import { configWith } from "../../world/config.ts";
import { settle } from "../../world/loop.ts";
import { emptyWorld } from "../../world/world.ts";
import { scheduler } from "./scheduler.ts";

/** Where the controller puts the pod, and the scores that explain it. */
function run(profile: Partial<SchedulerProfile>, pod: Pod, ...objects: object[]): Decision {
  const world = emptyWorld(
    1,
    [scheduler],
    configWith({ scheduler: { profiles: [{ ...DEFAULT_PROFILE, ...profile }] } }),
  );
  const namespace = { apiVersion: "v1", kind: "Namespace", metadata: { name: "default" } };
  for (const object of [namespace, ...objects, pod]) create(world, object);
  settle(world);
  return explainPod(world, getObject(world, "Pod", "default", pod.metadata.name))!;
}

const points = (plugin: string, { nodes }: Decision) => nodes.map(({ scores }) => scores?.[plugin]);
const [a, b] = [testNode("a", { [ZONE]: "east" }), testNode("b", { [ZONE]: "west" })];
const WEB = { app: "web" };

Deno.test("the best total wins, however large a weight is", () => {
  const nodes = [a, b, testNode("c"), testNode("d")];
  const busy = ["a", "c", "d"].map((nodeName) => testPod(`on-${nodeName}`, { cpu: "1" }, { nodeName }));
  for (const weight of [1, 30, 100, 2 ** 31 - 1]) {
    const weights = { ...DEFAULT_PROFILE.weights, NodeResourcesFit: weight };
    const decision = run({ weights }, testPod("p", { cpu: "100m" }), ...nodes, ...busy);
    assertEquals([decision.node, decision.tied], ["b", ["b"]], `weight ${weight}`);
    assertEquals(points("NodeResourcesFit", decision), [67, 95, 67, 67].map((score) => score * weight));
  }
});

Deno.test("a plugin that the profile leaves out neither filters nor scores", () => {
  const tainted = testNode("t", {}, { taints: [{ key: "team", effect: "NoSchedule" }] });
  const stages = stagesOf({ multiPoint: { disabled: [{ name: "TaintToleration" }] } });
  const decision = run({ stages }, testPod("p"), tainted);
  assertEquals([decision.node, points("TaintToleration", decision)], ["t", [undefined]]);
  assertEquals(run({}, testPod("p"), tainted).node, null);
});

Deno.test("a filter's error is reported once a pod that leaves lets a node get as far as that filter", () => {
  const stages = stagesOf({ preFilter: { disabled: [{ name: "VolumeBinding" }] } });
  const config = configWith({ scheduler: { profiles: [{ ...DEFAULT_PROFILE, stages }] } });
  const world = emptyWorld(1, [scheduler], config);
  create(world, { apiVersion: "v1", kind: "Namespace", metadata: { name: "default" } });
  const ownerReferences = [controllerReference(create(world, a))];
  const filler = create(world, testPod("filler", { cpu: "2" }, { nodeName: "a" }));
  const replica = testPod("p", { cpu: "1" });
  create(world, { ...replica, metadata: { ...replica.metadata, ownerReferences } });
  settle(world);
  remove(world, filler, { gracePeriod: 0 });
  settle(world);
  const { message } = conditionOf(getObject(world, "Pod", "default", "p"), "PodScheduled")!;
  assertEquals(message, 'running "VolumeBinding" filter plugin: not found');
});

Deno.test("the scoring strategy weighs resources, and skips a device that the pod does not ask for", () => {
  const resources = [{ name: "cpu", weight: 3 }, { name: "memory", weight: 1 }, {
    name: "example.com/gpu",
    weight: 9,
  }];
  const node = { ...a, status: { allocatable: { ...a.status!.allocatable, "example.com/gpu": "1" } } };
  const pluginConfig = { NodeResourcesFit: { scoringStrategy: { resources } } };
  const decision = run({ pluginConfig }, testPod("p", { cpu: "1600m", memory: "1Gi" }), node);
  assertEquals(points("NodeResourcesFit", decision), [Math.floor((3 * 20 + 75) / 4)]);
});

Deno.test("hardPodAffinityWeight sets a placed pod's required term against a preferred one", () => {
  const term = { topologyKey: HOST, labelSelector: { matchLabels: WEB } };
  const needs = { requiredDuringSchedulingIgnoredDuringExecution: [term] };
  const likes = { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 10, podAffinityTerm: term }] };
  const placed = [
    testPod("needs", {}, { nodeName: "a", affinity: { podAffinity: needs } }),
    testPod("likes", {}, { nodeName: "b", affinity: { podAffinity: likes } }),
  ];
  const nodeWith = (hardPodAffinityWeight?: number) =>
    run(
      { pluginConfig: { InterPodAffinity: { hardPodAffinityWeight } } },
      testPod("p", {}, {}, WEB),
      a,
      b,
      ...placed,
    ).node;
  assertEquals([nodeWith(), nodeWith(11)], ["b", "a"]);
});

Deno.test("default constraints replace the system's, and can forbid", () => {
  const spec = { selector: WEB, ports: [{ port: 80 }] };
  const service = { apiVersion: "v1", kind: "Service", metadata: { name: "web" }, spec };
  const objects = [a, b, testNode("c"), service, testPod("first", {}, { nodeName: "a" }, WEB)];
  const defaultConstraints = [{ topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" }];
  const decision = run(
    { pluginConfig: { PodTopologySpread: { defaultConstraints } } },
    testPod("p", {}, {}, WEB),
    ...objects,
  );
  assertEquals(decision.nodes.map(({ reasons }) => reasons.length), [1, 0, 1]);
  assertEquals([decision.node, points("PodTopologySpread", decision)[1]], ["b", undefined]);
});
