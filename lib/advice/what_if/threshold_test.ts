import { assert, assertEquals, assertStringIncludes, assertThrows } from "../../dev_deps.ts";
import {
  budget,
  deployment,
  manifest,
  manifestsOf,
  podSpec,
  quota,
  statefulSet,
  workload,
} from "../../manifest/test_manifests.ts";
import { shapedNodes } from "../../cluster/node_sets.ts";
import { ZONE_LABEL } from "../../api/well_known.ts";
import { check } from "../check.ts";
import { type IntakeOptions, takeIn } from "../intake/intake.ts";
import { ask } from "./answer.ts";
import { baselineOf } from "./baseline.ts";
import { spelledOut } from "./each.ts";
import { inquire } from "./inquire.ts";
import { offerRemedies } from "./keep_ready.ts";
import type { Answer, Question } from "./question.ts";
import { parseThreshold } from "./threshold.ts";

function answers(
  objects: object[],
  question: Question,
  thresholds: string[] = [],
  options: IntakeOptions = {},
): Answer[] {
  const intake = takeIn(manifestsOf(objects), { nodes: "3x2cpu/4Gi", zones: 3, ...options });
  const baseline = baselineOf(intake.world, check(intake).workloads);
  const all = spelledOut(intake.world, { ...question, minReady: thresholds.map(parseThreshold) })
    .map((each) => ask(baseline, each).answer);
  offerRemedies(baseline, all);
  return all;
}

const ZONES: Question = { type: "fail-each-zone" };
const SURGE: Question = { type: "rollout-all" };
const web = deployment("web", 3, "100m");
const agent = workload("DaemonSet", "agent", podSpec("10m"));
const culprits = (
  all: Answer[],
): string[] => [...new Set(all.flatMap(({ stuck }) => stuck.map(({ object }) => object)))];
const remedyOf = (all: Answer[]): string[] | undefined =>
  all.flatMap(({ stuck }) => stuck).find(({ low }) => low)!.remedy!()?.map(({ summary }) => summary);

Deno.test("a broken threshold gives the low point, from the moment that the zone is lost", () => {
  const [{ stuck: [{ low, message }] }] = answers([web], ZONES, ["100%"]);
  assertEquals(low, { needed: 3, ready: 2, seconds: 0, recoveredAt: 350, nodes: ["node-1"] });
  assertStringIncludes(message, "1 of its pods ran in zone-a");
});

Deno.test("a general threshold spares DaemonSets, Jobs and idle workloads, and a named one outranks it", () => {
  const job = manifest("Job", "once", { template: { spec: podSpec("10m", { restartPolicy: "Never" }) } });
  const objects = [web, agent, job, deployment("idle", 0, "1"), deployment("cache", 1, "100m")];
  assertEquals(culprits(answers(objects, ZONES, ["1"])), ["Deployment/cache"]);
  assertEquals(culprits(answers(objects, ZONES, ["deploy/cache=0", "1"])), []);
  assertEquals(culprits(answers(objects, ZONES, ["default/ds/agent=100%"])), ["DaemonSet/agent"]);
  assertStringIncludes(answers([agent], ZONES, ["1"])[0].warnings[0].message, "holds nothing");
});

Deno.test("a workload that is too small fails its threshold even if nothing touches it", () => {
  const [{ stuck }] = answers([web], { type: "hpa-max" }, ["4"]);
  assertStringIncludes(stuck[0].message, "It asks for only 3 pods");
});

Deno.test("a threshold that is malformed, or names no workload, is an error", () => {
  for (const text of ["", "-1", "1.5", "101%", "web=2", "deployment/web", "deployment/web=", "1e3"]) {
    assertThrows(() => parseThreshold(text), Error, "--min-ready takes");
  }
  assertThrows(() => answers([web], SURGE, ["deployment/wbe=1"]), Error, "did you mean deployment/web?");
  assertThrows(() => answers([web], SURGE, ["shop/deployment/web=1"]), Error, "there is no");
  assertThrows(() => answers([web], SURGE, ["job/web=1"]), Error, "meant to end");
});

Deno.test("losing each zone never passes in silence for want of zones", () => {
  assertThrows(() => answers([web], ZONES, [], { zones: undefined }), Error, "--zones 3");
  const nodes = shapedNodes("2x2cpu/4Gi");
  nodes[0].metadata.labels![ZONE_LABEL] = "only";
  const [{ stuck, warnings }] = answers([web], ZONES, [], { nodes, zones: undefined });
  assertEquals(stuck.map(({ type }) => type), ["zone"]);
  assertStringIncludes(warnings[0].message, "no zone's loss includes node-2");
});

Deno.test("each node fails from the same start", () => {
  const all = answers([web], { type: "fail-each" });
  assertEquals(
    all.map(({ nodes, workloads }) => [nodes, workloads[0].left]),
    ["node-1", "node-2", "node-3"].map((node) => [[node], [{ node, pods: 1 }]]),
  );
});

Deno.test("a remedy for a threshold suits the disruption, and is offered only if it works", () => {
  assertEquals(remedyOf(answers([deployment("web", 1, "100m")], ZONES, ["1"])), [
    "Run 2 replicas",
    "Spread its pods evenly over the zones",
  ]);
  assertEquals(
    remedyOf(answers([deployment("web", 6, "100m"), budget("web", 1)], { type: "drain-each" }, ["5"])),
    [
      "Give pdb/web minAvailable: 5",
    ],
  );
  assertEquals(remedyOf(answers([deployment("web", 4, "100m")], SURGE, ["100%"])), [
    "Roll it out with maxUnavailable: 0 and maxSurge: 1",
  ]);
  assertEquals(remedyOf(answers([statefulSet("db", 2, "100m")], SURGE, ["2"])), ["Run 3 replicas"]);
  assertEquals(remedyOf(answers([statefulSet("db", 3, "1500m")], SURGE, ["3"])), undefined);
});

Deno.test("every workload that falls short under some seed is named", () => {
  const manifests = manifestsOf([deployment("a", 1, "100m"), deployment("b", 1, "100m")]);
  const question: Question = { type: "fail", nodes: "node-1", minReady: [parseThreshold(1)] };
  const { whatIfs } = inquire((seed) => takeIn(manifests, { nodes: "2x2cpu/4Gi", seed }), [question]);
  assertEquals(culprits(whatIfs).sort(), ["Deployment/a", "Deployment/b"]);
  assert(whatIfs[0].stuck[1].message.startsWith("under --seed"));
});

Deno.test("rollouts surge together, and each that waits is told apart from one that deadlocks", () => {
  const pair = [deployment("a", 1, "1"), deployment("b", 1, "1")];
  const surge = (nodes: string, ...more: object[]) =>
    answers([...pair, ...more], SURGE, [], { nodes })[0].surge!;
  const waits = (nodes: string, ...more: object[]) =>
    surge(nodes, ...more).waits.map((each) => [each.for, each.deadlocked]);
  assertEquals(surge("1x8cpu/4Gi").cpu, { before: 2000, peak: 4000, allocatable: 8000 });
  assertEquals(waits("1x8cpu/4Gi"), []);
  assertEquals(waits("1x3cpu/4Gi"), [["room", false]]);
  assertEquals(waits("1x2cpu/4Gi"), [["room", true], ["room", true]]);
  assertEquals(waits("1x8cpu/4Gi", quota({ pods: "3" })), [["quota", false]]);
  assertEquals(waits("1x8cpu/4Gi", quota({ pods: "2" })), [["quota", true], ["quota", true]]);
});
