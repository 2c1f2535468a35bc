import type { KubeObject } from "../../api/types.ts";
import { createWorld } from "../../cluster/bootstrap.ts";
import { assert, assertEquals, describe, it } from "../../dev_deps.ts";
import { readDocuments } from "../../manifest/documents.ts";
import { manifest, pod as newPod, podSpec } from "../../manifest/test_manifests.ts";
import { sleep } from "../../world/loop.ts";
import { check, checkResult } from "../check.ts";
import { type IntakeOptions, takeIn } from "./intake.ts";

const THEN = "2026-03-01T10:00:00Z";
const SIZE = { cpu: "2", memory: "4Gi", pods: "110" };

function stored(apiVersion: string, kind: string, name: string, fields: object, metadata = {}): KubeObject {
  const identity = { name, uid: `uid-${name}`, creationTimestamp: THEN, managedFields: [{ manager: "m" }] };
  return { apiVersion, kind, metadata: { ...identity, ...metadata }, ...fields };
}

function node(name: string, ready = "True", spec = {}): KubeObject {
  const conditions = [{ type: "Ready", status: ready, lastTransitionTime: THEN }];
  return stored("v1", "Node", name, { spec, status: { capacity: SIZE, allocatable: SIZE, conditions } });
}

const RUNNING = { phase: "Running", startTime: THEN, conditions: [{ type: "Ready", status: "True" }] };

function pod(name: string, cpu: string, status: object = RUNNING, spec = {}, metadata = {}): KubeObject {
  return stored("v1", "Pod", name, { spec: podSpec(cpu, { nodeName: "n1", ...spec }), status }, metadata);
}

const ownedBy = (apiVersion: string, kind: string, name: string): object => ({
  ownerReferences: [{ apiVersion, kind, name, uid: `uid-${name}`, controller: true }],
});

function run(items: object[], options?: IntakeOptions) {
  const text = items.map((item) => JSON.stringify(item)).join("\n");
  const intake = takeIn(readDocuments(text, { file: "dump.json" }), options);
  const report = check(intake);
  const { pods, findings } = checkResult(report);
  return {
    world: intake.world,
    verdict: report.verdict,
    places: pods.map(({ name, node, phase }) => `${name} ${node} ${phase}`),
    said: findings.map(({ severity, object, message }) => `${severity} ${object} ${message}`),
  };
}

describe("a dump", () => {
  it("keeps pods that no kubelet would admit again, and pods of unknown controllers", () => {
    const rollout = ownedBy("argoproj.io/v1alpha1", "Rollout", "r");
    const { verdict, places, world } = run([node("n1"), pod("a", "2"), pod("b", "2", RUNNING, {}, rollout)]);
    assertEquals([verdict, places], ["ok", ["a n1 Running", "b n1 Running"]]);
    assertEquals(world.now, Date.parse(THEN) / 1000 + 1);
  });

  it("reads times that a script has spelt another way", () => {
    const later = { creationTimestamp: "2026-03-01 13:00:00+0200" };
    const { verdict, world } = run([node("n1"), pod("a", "1", RUNNING, {}, later)]);
    assertEquals([verdict, world.now], ["ok", Date.parse("2026-03-01T11:00:00Z") / 1000 + 1]);
  });

  it("holds nothing for finished pods, and blames nobody for them", () => {
    const finished = [
      pod("a", "2", { phase: "Succeeded" }),
      pod("b", "2", { phase: "Failed", reason: "Evicted" }),
    ];
    const { verdict, places } = run([newPod("new", "2"), node("n1"), ...finished]);
    assertEquals([verdict, places], ["ok", ["a n1 Succeeded", "b n1 Failed", "new n1 Running"]]);
  });

  it("does not fail for a Job that had ended", () => {
    const template = { spec: { ...podSpec("1"), restartPolicy: "Never" } };
    const job = (name: string, type: string): KubeObject =>
      stored("batch/v1", "Job", name, {
        spec: {
          selector: { matchLabels: { job: name } },
          template: { ...template, metadata: { labels: { job: name } } },
        },
        status: { conditions: [{ type, status: "True" }] },
      });
    const { verdict, places } = run([node("n1"), job("good", "Complete"), job("bad", "Failed")]);
    assertEquals([verdict, places], ["ok", []]);
  });

  it("tells what was already wrong from what the manifests cause", () => {
    const crashing = {
      ...RUNNING,
      containerStatuses: [{
        name: "app",
        state: { waiting: { reason: "CrashLoopBackOff" } },
        lastState: { terminated: { exitCode: 1, reason: "Error", finishedAt: THEN } },
      }],
    };
    const waiting = [{ name: "app", state: { waiting: { reason: "ImagePullBackOff" } } }];
    const pulling = { phase: "Pending", startTime: THEN, containerStatuses: waiting };
    const ailing = [pod("a", "1", crashing), pod("b", "1", pulling)];
    const { said, world } = run([node("n1"), ...ailing, newPod("c", "1")]);
    assertEquals(said.map((line) => line.split(": ")[0]), [
      "error Pod/a it is Running, as in the dump",
      "error Pod/b it is Pending, as in the dump",
      "error Pod/c it is Pending",
    ]);
    assert(said[1].endsWith("ImagePullBackOff"));
    sleep(world, 3600);
    assert(world.store.get("Pod", "default", "a")!.status!.containerStatuses![0].state!.waiting);
  });

  it("leaves NotReady and cordoned nodes so", () => {
    const nodes = [node("n1", "Unknown"), node("n2", "True", { unschedulable: true })];
    assertEquals(run([...nodes, newPod("a", "1")]).places, ["a null Pending"]);
  });

  it("gives one warning for all that a newer Kubernetes added", () => {
    const newer = ["a", "b"].map((name) => pod(name, "1", RUNNING, { workloadRef: {} }));
    const { verdict, said } = run([node("n1"), ...newer, stored("apps/v9", "Deployment", "d", {})]);
    assertEquals([verdict, said], ["ok", [
      "warning  ignored what Kubernetes 1.34 does not have: Pod spec.workloadRef, Deployment in apps/v9",
    ]]);
  });

  it("takes its room when it is given as the nodes", () => {
    const nodes = [node("n1"), pod("a", "2")];
    assertEquals(run([newPod("b", "1")], { nodes }).places, ["b null Pending"]);
    assertEquals(createWorld({ nodes }).store.list("Pod").length, 1);
  });

  it("lets a manifest describe a claim that was only inferred", () => {
    const volumes = [{ name: "data", persistentVolumeClaim: { claimName: "data" } }];
    const spec = { accessModes: ["ReadWriteMany"], resources: { requests: { storage: "5Gi" } } };
    const claim = manifest("PersistentVolumeClaim", "data", spec);
    const { verdict, world } = run([node("n1"), pod("a", "1", RUNNING, { volumes }), claim]);
    const { status } = world.store.get("PersistentVolumeClaim", "default", "data")!;
    assertEquals([verdict, status?.phase], ["ok", "Bound"]);
  });

  it("is applied as manifests when it has no nodes", () => {
    const { verdict, places } = run([pod("a", "1")], { nodes: "1x2cpu/1Gi" });
    assertEquals([verdict, places], ["ok", ["a node-1 Running"]]);
  });

  it("is refused where it repeats a UID or lacks what a controller needs", () => {
    const copy = pod("b", "1", RUNNING, {}, { uid: "uid-a" });
    const bare = stored("apps/v1", "Deployment", "d", {});
    const { verdict, said } = run([node("n1"), pod("a", "1"), copy, bare]);
    assertEquals(verdict, "badInput");
    assert(
      said[0].includes("also the UID of Pod default/a") && said[1].includes("spec.selector"),
      said.join("\n"),
    );
  });

  it("is refused where a controller would crash or never rest", () => {
    const template = { metadata: { labels: { app: "a" } }, spec: podSpec("1") };
    const daemons = (selector: object) =>
      stored("apps/v1", "DaemonSet", "d", { spec: { selector, template } });
    const controller = (spec: object) => stored("v1", "ReplicationController", "r", { spec });
    const scaling = { scaleTargetRef: { kind: "Deployment", name: "d" }, maxReplicas: 2, metrics: [{}] };
    const elsewhere = { namespace: "other", ...ownedBy("apps/v1", "DaemonSet", "d") };
    const cases: [string, ...object[]][] = [
      ["does not match template", daemons({ matchLabels: { app: "b" } })],
      ["spec.selector.matchExpressions[0]", daemons({ matchExpressions: [{}] })],
      ["spec.template", controller({ selector: { app: "a" } })],
      ["does not match", controller({ selector: { app: "%" }, template })],
      ["spec.minAvailable", stored("policy/v1", "PodDisruptionBudget", "b", { spec: { minAvailable: "x" } })],
      ["spec.metrics[0]", stored("autoscaling/v2", "HorizontalPodAutoscaler", "h", { spec: scaling })],
      [
        "is that of DaemonSet default/d",
        daemons({ matchLabels: { app: "a" } }),
        pod("a", "1", RUNNING, {}, elsewhere),
      ],
    ];
    for (const [cause, ...objects] of cases) {
      const { verdict, said } = run([node("n1"), ...objects]);
      assert(verdict === "badInput" && said.some((line) => line.includes(cause)), said.join("\n"));
    }
  });
});

describe("rendered charts", () => {
  it("leave out the hooks that no install runs", () => {
    const hook = (name: string): object => newPod(name, "1", {}, { annotations: { "helm.sh/hook": name } });
    const { places } = run(["test", "pre-delete", "pre-install"].map(hook), { nodes: "1x2cpu/1Gi" });
    assertEquals(places, ["pre-install node-1 Running"]);
  });

  it("may hold objects too large for a client-side apply", () => {
    const data = { a: "x".repeat(300_000) };
    const large = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "m" }, data };
    assertEquals(run([large]).said, []);
  });
});
