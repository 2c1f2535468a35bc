import { ZONE_LABEL } from "../../api/well_known.ts";
import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { budget, deployment, fileOf, manifest, podSpec, workload } from "../../manifest/test_manifests.ts";
import { testShell } from "../../shell/testing.ts";

/** Asserts the exit code of a check, and what its report says. `old` is running, and dumped, before. */
function expect(code: number, says: string[], objects: object[], flags = "", old?: object): void {
  const files = { "new.yaml": fileOf(objects), "old.yaml": fileOf([old]) };
  const { run } = testShell({ nodes: "2x2cpu/8Gi", files });
  if (old) {
    run(
      "kubectl apply -f old.yaml; sleep 3000; kubectl create ns later; kubectl get ns,nodes,all,controllerrevisions -o yaml > dump.yaml",
    );
  }
  const input = old ? "dump.yaml" : flags.includes("--nodes") ? "" : "--nodes 2x2cpu/8Gi";
  const outcome = run(`podlab check new.yaml ${input} ${flags}`);
  for (const words of says) assertStringIncludes(outcome.text.replace(/\s+/g, " "), words);
  assertEquals(outcome.code, code, outcome.text);
}

const container = (more: object, cpu = "100m") => ({
  name: "c",
  image: "busybox",
  resources: { requests: { cpu } },
  ...more,
});
const sh = (script: string) => ({ command: ["sh", "-c", script] });
const web = (more: object, pod = {}) => deployment("web", 2, "", { containers: [container(more)], ...pod });
const jobSpec = (spec: object, more = {}, cpu?: string) => ({
  ...spec,
  template: { spec: { restartPolicy: "Never", containers: [container(more, cpu)] } },
});
const job = (spec: object, more = {}) => manifest("Job", "train", jobSpec(spec, more));

Deno.test("an HPA brings its target into range, unless that has 0 replicas", () => {
  const scaled = (replicas: number | undefined, minReplicas: number, maxReplicas: number) => [
    workload("Deployment", "web", podSpec("1"), { replicas }),
    manifest("HorizontalPodAutoscaler", "web", {
      scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" },
      minReplicas,
      maxReplicas,
    }),
  ];
  expect(1, ["4 of 6 pods", "Insufficient cpu", "from 1 to 6 replicas"], scaled(undefined, 6, 9));
  expect(0, ["3 of 3 pods"], scaled(9, 1, 3));
  expect(0, ["switched off"], scaled(0, 6, 9));
});

for (const kind of ["Deployment", "StatefulSet", "DaemonSet"]) {
  Deno.test(`a ${kind} that is applied over a dump rolls out to its end, or its deadlock`, () => {
    const version = (more: object, cpu?: string) => {
      const readinessProbe = { tcpSocket: { port: 80 }, initialDelaySeconds: 400 };
      const spec = { minReadySeconds: 500, ...kind !== "DaemonSet" && { replicas: 2 } };
      return workload(kind, "web", { containers: [container({ readinessProbe, ...more }, cpu)] }, spec);
    };
    const neverReady = { readinessProbe: { exec: { command: ["false"] } } };
    expect(0, ["2 of 2 pods"], [version({}, "200m")], "--strict", version({}));
    expect(1, ["rollout is stuck", "Insufficient cpu", " of 2 pods"], [version({}, "3")], "", version({}));
    expect(
      1,
      ["rollout is stuck", "fails its readiness probe", "2 of 2 pods"],
      [version(neverReady)],
      "",
      version({}),
    );
  });
}

Deno.test("known delays are waited for", () => {
  const initContainers = [{ name: "wait", image: "busybox", ...sh("sleep 600") }];
  expect(0, ["2 of 2 pods"], [web({}, { initContainers })], "--strict");
  const readinessProbe = { tcpSocket: { port: 80 }, initialDelaySeconds: 2000 };
  expect(0, ["2/2"], [web({ readinessProbe }), budget("web", 1)], "--drain-each --rollout");
  for (const script of ["sleep 600", "sleep 3600", "while true; do date; sleep 1; done"]) {
    expect(0, ["2 of 2 pods"], [web(sh(script))], "--strict");
  }
  expect(0, ["1 of 1 pod"], [job({ completions: 500 }, sh("sleep 5"))], "--strict");
});

Deno.test("a failure that is bound to come fails the check", () => {
  const livenessProbe = { exec: { command: ["false"] }, initialDelaySeconds: 200 };
  const sidecar = { name: "side", image: "busybox", restartPolicy: "Always", ...sh("sleep 9; exit 3") };
  expect(1, ["CrashLoopBackOff", "0 of 2 pods"], [web(sh("sleep 100; exit 1"))]);
  expect(1, ["CrashLoopBackOff"], [web({ livenessProbe })]);
  expect(1, ["side exited with code 3"], [web({}, { initContainers: [sidecar] })]);
  expect(1, ["BackoffLimitExceeded"], [job({}, sh("sleep 900; exit 1"))]);
  expect(1, ["DeadlineExceeded"], [job({ activeDeadlineSeconds: 60 }, sh("sleep 90"))]);
  expect(0, [], [job({ activeDeadlineSeconds: 60 }, sh("sleep 30; migrate"))], "--strict");
  expect(0, ["keeps ending with code 1"], [web(sh("sleep 900; exit 1"))]);
  expect(0, ["do not stay Ready"], [web({ readinessProbe: { exec: { command: ["false"] } } })]);
});

Deno.test("a CronJob's run is followed to its end, and set against its schedule", () => {
  const cron = (script: string, more = {}) => [
    manifest("CronJob", "sync", {
      schedule: "* * * * *",
      jobTemplate: { spec: jobSpec({}, sh(script), "1") },
      ...more,
    }),
  ];
  expect(0, [], cron("sleep 200"), "--strict");
  expect(1, ["lasts 5m0s, so 5 overlap", "Insufficient cpu"], cron("sleep 300"), "--strict");
  expect(0, [], cron("sleep 300", { concurrencyPolicy: "Forbid" }), "--strict");
  expect(0, ["replaces it before it ends"], cron("sleep 300", { concurrencyPolicy: "Replace" }));
  expect(0, ["never runs"], cron("true", { schedule: "0 0 31 4 *" }));
  expect(1, ["BackoffLimitExceeded"], cron("sleep 20; exit 1"));
});

Deno.test("a what-if names the Job that it fails or strands", () => {
  const podFailurePolicy = { rules: [{ action: "Ignore", onPodConditions: [{ type: "DisruptionTarget" }] }] };
  for (const flags of ["--drain node-1", "--drain node-2", "--fail node-1", "--drain-each"]) {
    expect(0, ["job/train", "fails for good"], [job({ backoffLimit: 0 })], flags);
  }
  expect(0, [], [job({})], "--strict --drain node-1 --fail node-1");
  expect(0, [], [job({ backoffLimit: 0, podFailurePolicy })], "--strict --drain node-1");
  expect(1, ["never replaced", "podFailurePolicy"], [job({ podFailurePolicy })], "--fail node-1");
  expect(1, ["job/train", "Pending"], [job({})], "--drain node-1,node-2");
});

Deno.test("a failure is followed until no eviction is due", () => {
  const tolerations = [7200, 5].map((tolerationSeconds) => ({
    operator: "Exists",
    effect: "NoExecute",
    tolerationSeconds,
  }));
  expect(0, [], [web({}, { tolerations })], "--fail node-1");
  // Nodes are tainted in the order of their names, ten seconds apart.
  const term = {
    weight: 100,
    preference: { matchFields: [{ key: "metadata.name", operator: "In", values: ["node-99"] }] },
  };
  const affinity = { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [term] } };
  expect(
    0,
    ["node-99"],
    [web({}, { affinity })],
    `--nodes 240x2cpu/8Gi --zones 2 --fail ${ZONE_LABEL}=zone-a`,
  );
});

Deno.test("Jobs that queue for room all get their turn, however many stand in line", () => {
  const jobs = Array.from(
    { length: 300 },
    (_, i) => manifest("Job", `job-${i}`, jobSpec({}, sh(`sleep ${10 + i}`), `${900 + i % 90}m`)),
  );
  expect(0, ["300 of 300 pods"], jobs);
});

Deno.test("a dump that was trimmed of its generations rolls out as a whole one does", () => {
  const sets = ["Deployment", "StatefulSet", "DaemonSet"].map((kind) =>
    workload(kind, kind.toLowerCase(), podSpec("100m"))
  );
  const { run } = testShell({ nodes: "2x2cpu/8Gi", files: { "old.yaml": fileOf(sets) } });
  run("kubectl apply -f old.yaml; sleep 60; kubectl get nodes,all,controllerrevisions -o yaml > whole.yaml");
  const whole = run("podlab check whole.yaml --rollout");
  assertEquals(whole.code, 0, whole.text);
  for (const fields of [" generation:", " generation:|observedGeneration:"]) {
    run(`grep -v -E '${fields}' whole.yaml > trimmed.yaml`);
    assertEquals(run("podlab check trimmed.yaml --rollout").text, whole.text);
  }
});
