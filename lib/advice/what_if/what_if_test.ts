import { HOSTNAME_LABEL, REQUIRED, ZONE_LABEL } from "../../api/well_known.ts";
import { assert, assertEquals, assertThrows } from "../../dev_deps.ts";
import { budget, deployment, manifestsOf, pod, quota, statefulSet } from "../../manifest/test_manifests.ts";
import { check } from "../check.ts";
import { type IntakeOptions, takeIn } from "../intake/intake.ts";
import { ask } from "./answer.ts";
import { baselineOf } from "./baseline.ts";
import type { Answer, Question } from "./question.ts";
import { inquire } from "./inquire.ts";

const APART = { labelSelector: { matchLabels: { app: "web" } }, topologyKey: HOSTNAME_LABEL };
const ONE_PER_NODE = { affinity: { podAntiAffinity: { [REQUIRED]: [APART] } } };

function answer(objects: object[], question: Question, options: IntakeOptions = {}): Answer {
  const intake = takeIn(manifestsOf(objects), { nodes: "3x2cpu/4Gi", ...options });
  const { workloads } = check(intake);
  const { head } = intake.world.store;
  const { answer } = ask(baselineOf(intake.world, workloads), question);
  assert(intake.world.store.head === head, "the question must leave the cluster as it was");
  return answer;
}

const kinds = ({ stuck }: Answer): string[] => stuck.map(({ type }) => type);
const DRAIN: Question = { type: "drain", nodes: "node-1" };

Deno.test("a drain reports what moved, and the least availability", () => {
  const { verdict, workloads: [web] } = answer([deployment("web", 3, "500m")], DRAIN);
  assertEquals(verdict, "ok");
  assertEquals(web.ready, { before: 3, least: 2, after: 3 });
  assertEquals(web.left, [{ node: "node-1", pods: 1 }]);
  assertEquals(web.arrived.map(({ pods }) => pods), [1]);
});

Deno.test("a what-if starts once the pods are Ready", () => {
  const readinessProbe = { tcpSocket: { port: 80 }, initialDelaySeconds: 20 };
  const web = deployment("web", 3, "1", { containers: [{ name: "app", image: "app", readinessProbe }] });
  const { workloads, seconds } = answer([web, budget("web", 2)], DRAIN);
  assertEquals(workloads[0].ready, { before: 3, least: 2, after: 3 });
  assert(seconds >= 20);
});

Deno.test("a budget paces a drain, or blocks it", () => {
  const web = deployment("web", 6, "100m");
  assertEquals(answer([web], DRAIN).workloads[0].ready.least, 4);
  assertEquals(answer([web, budget("web", 5)], DRAIN).workloads[0].ready, { before: 6, least: 5, after: 6 });
  assertEquals(answer([web, budget("web", 6)], DRAIN).stuck.map(({ message }) => message), [
    "2 pods cannot leave node-1: pdb/web (minAvailable: 6) allows no eviction, since it needs 6 healthy pods and has 6",
  ]);
});

Deno.test("a drain fails for a pod that it leaves Pending, but not for one that was Pending before", () => {
  const result = answer([deployment("web", 3, "1500m"), deployment("huge", 1, "9")], DRAIN);
  assertEquals(result.stuck.map(({ type, object }) => [type, object]), [["pod", "Deployment/web"]]);
  assertEquals(result.stuck[0].explain!().route.type, "unschedulable");
});

Deno.test("a bare pod is lost", () => {
  const { lost, verdict } = answer([pod("debug", "100m", { nodeName: "node-1" })], DRAIN);
  assertEquals([verdict, lost], ["ok", [{ object: "Pod/debug", namespace: "default" }]]);
});

Deno.test("draining in turn uncordons, so a pod that waits for its node is only a warning", () => {
  const web = deployment("web", 3, "100m", ONE_PER_NODE);
  const { verdict, warnings, workloads } = answer([web, budget("web", 2)], { type: "drain-each" });
  assertEquals([verdict, warnings.length, workloads[0].ready], ["ok", 1, { before: 3, least: 2, after: 3 }]);
});

Deno.test("draining in turn explains the replacement that a budget waits for", () => {
  const { stuck } = answer([deployment("web", 6, "1"), budget("web", 5)], { type: "drain-each" });
  assertEquals(stuck.map(({ type }) => type), ["budget"]);
  assertEquals(stuck[0].explain!().node, null);
});

Deno.test("losing a zone moves a Deployment's pods after five minutes, and strands a StatefulSet's", () => {
  const objects = [deployment("web", 3, "100m"), statefulSet("db", 3, "100m")];
  const result = answer(objects, { type: "fail", nodes: `${ZONE_LABEL}=zone-b` }, { zones: 3 });
  assertEquals(result.nodes, ["node-2"]);
  assertEquals(result.workloads.map(({ ready }) => ready.after), [3, 2]);
  assertEquals(kinds(result), ["stranded"]);
  assert(result.seconds >= 300 && result.seconds < 400);
});

Deno.test("a failure waits out a long toleration, and reports an endless one", () => {
  const tolerating = (more: object): Answer => {
    const tolerations = [{ operator: "Exists", effect: "NoExecute", ...more }];
    return answer([deployment("web", 3, "100m", { tolerations })], { type: "fail", nodes: "node-1" });
  };
  assertEquals(kinds(tolerating({})), ["stranded"]);
  assert(tolerating({ tolerationSeconds: 5000 }).seconds > 5000);
});

Deno.test("a rollout is stuck when its surge has no room, or no quota", () => {
  const rollout = (...objects: object[]): string[] => kinds(answer(objects, { type: "rollout" }));
  assertEquals(rollout(deployment("web", 3, "500m")), []);
  assertEquals(rollout(deployment("web", 3, "1500m")), ["rollout", "pod"]);
  assertEquals(rollout(deployment("web", 3, "500m"), quota({ pods: "3" })), ["rollout", "refusal"]);
});

Deno.test("every HPA goes to its maximum", () => {
  const hpa = (maxReplicas: number): object => ({
    apiVersion: "autoscaling/v2",
    kind: "HorizontalPodAutoscaler",
    metadata: { name: "web" },
    spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, maxReplicas },
  });
  const at = (most: number): Answer => answer([deployment("web", 1, "1"), hpa(most)], { type: "hpa-max" });
  assertEquals([at(6).verdict, at(6).workloads[0].ready.after], ["ok", 6]);
  assertEquals(at(8).stuck[0].pods.length, 2);
});

Deno.test("a question about no node is an error", () => {
  const failing = (nodes: string) => () => answer([pod("a", "1")], { type: "fail", nodes });
  assertThrows(failing("node1"), Error, "did you mean node-1?");
  assertThrows(failing(`${ZONE_LABEL}=a`), Error, "--zones");
  assertThrows(failing(""), Error, "needs a node");
});

Deno.test("an answer that turns on a tie fails, and names a seed that shows it", () => {
  const manifests = manifestsOf([deployment("web", 1, "100m"), budget("web", 1)]);
  const inquiry = inquire((seed) => takeIn(manifests, { nodes: "2x2cpu/4Gi", seed }), [DRAIN]);
  const [{ seeds, seed }] = inquiry.whatIfs;
  assert(seeds.failed.length > 0 && seeds.failed.length < seeds.tried.length);
  assertEquals([inquiry.verdict, seed], ["blocked", seeds.failed[0]]);
});

Deno.test("a plain check warns when its own verdict turns on a tie", () => {
  const picky = pod("picky", "1500m", { nodeSelector: { [HOSTNAME_LABEL]: "node-1" } });
  const manifests = manifestsOf([deployment("web", 1, "1"), picky]);
  const { report } = inquire((seed) => takeIn(manifests, { nodes: "2x2cpu/4Gi", seed }), []);
  assert(report.findings.some(({ message }) => message.includes("turns on a tie")));
});
