import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { type TestShell, testShell } from "../../shell/testing.ts";
import { hpaHistory } from "../../world/metrics/hpa_history.ts";

const CPU = "{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}";

function autoscaled(metrics = CPU, extra = "", kind = "Deployment"): TestShell {
  const shell = testShell();
  const legacy = kind === "ReplicationController";
  const { err } = shell.run(`kubectl apply -f - <<EOF
apiVersion: ${legacy ? "v1" : "apps/v1"}
kind: ${kind}
metadata: {name: web}
spec:
  replicas: 3
  selector: ${legacy ? "{app: web}" : "{matchLabels: {app: web}}"}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: 50m}, limits: {cpu: 100m}}}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: ${legacy ? "v1" : "apps/v1"}, kind: ${kind}, name: web}
  minReplicas: 2
  maxReplicas: 10
  metrics: [${metrics}]
  ${extra}
EOF`);
  assertEquals(err, "");
  return shell;
}

/** The number of pods after each script. */
function counts({ run }: TestShell, ...scripts: string[]): number[] {
  return scripts.map((script) => {
    assertEquals(run(script).err, "");
    return Number(run("kubectl get pods -l app=web -o name | wc -l").out);
  });
}

const activeReason = ({ run }: TestShell): string =>
  run(`kubectl get hpa web -o jsonpath='{.status.conditions[?(@.type=="ScalingActive")].reason}'`).out;

Deno.test("one busy pod changes nothing, two double the count, and it falls five minutes after they go", () => {
  const shell = autoscaled();
  const [a, b] = shell.run("kubectl get pods -o name").out.split("\n");
  const burn = (pod: string) => `kubectl exec ${pod} -- sha256sum /dev/zero 2>/dev/null &\nsleep 60`;
  assertEquals(counts(shell, "sleep 60", burn(a), burn(b)), [3, 3, 6]);
  assertStringIncludes(shell.run("podlab why hpa/web").out, "ceil(3 x 133% / 70%) = ceil(5.7) = 6");
  assertEquals(counts(shell, `kubectl delete ${a} ${b}; sleep 299`), [6]);
  assertStringIncludes(shell.run("podlab why hpa/web").out, "highest recommendation of the last 5m0s is 6");
  assertEquals(counts(shell, "sleep 1"), [2]);
  assertStringIncludes(
    shell.run("kubectl describe hpa web").out,
    "New size: 2; reason: All metrics below target",
  );
});

Deno.test("an HPA scales ReplicaSets and ReplicationControllers too", () => {
  for (const kind of ["ReplicaSet", "ReplicationController"]) {
    assertEquals(
      counts(autoscaled(CPU, "", kind), `podlab load ${kind}/web --cpu 200m; sleep 14`, "sleep 1"),
      [3, 6],
    );
  }
});

Deno.test("Pods, Object and External metrics are set by script", () => {
  const average = "target: {type: AverageValue, averageValue: 10}";
  const pods = autoscaled(`{type: Pods, pods: {metric: {name: rps}, ${average}}}`);
  assertEquals(counts(pods, "podlab metric deployment/web rps 48; sleep 60"), [5]);
  assertEquals(counts(pods, "podlab metric deployment/web rps --clear; sleep 600"), [5]);
  assertEquals(activeReason(pods), "FailedGetPodsMetric");

  const about = "describedObject: {kind: Service, name: kubernetes}";
  const object = autoscaled(
    `{type: Object, object: {${about}, metric: {name: ms}, target: {type: Value, value: 10}}}`,
  );
  const scaled = counts(object, "podlab metric service/kubernetes ms 15 --object; sleep 15", "sleep 15");
  assertEquals(scaled, [5, 8]);

  const external = autoscaled(
    `{type: External, external: {metric: {name: jobs, selector: {matchLabels: {q: a}}}, ${average}}}`,
  );
  const series = ["q=a,n=1", "q=a,n=2", "q=b"].map((labels) =>
    `podlab metric external jobs 20 --labels ${labels}\n`
  );
  assertEquals(counts(external, `${series.join("")}sleep 60`), [4]);
});

Deno.test("podlab metric refuses what it cannot set", () => {
  const { run } = autoscaled();
  assertStringIncludes(run("podlab metric external jobs many").err, "must be a quantity");
  assertStringIncludes(run("podlab metric service/kubernetes ms 1").err, "add --object");
  assertStringIncludes(run("podlab metric external jobs --clear").err, "has no metric");
});

Deno.test("zero replicas, or a second HPA on the same pods, switches an HPA off", () => {
  const shell = autoscaled();
  assertEquals(counts(shell, "kubectl scale deployment web --replicas=0; sleep 60"), [0]);
  assertEquals(activeReason(shell), "ScalingDisabled");
  assertEquals(counts(shell, "kubectl scale deployment web --replicas=1; sleep 15"), [2]);
  const rival = "kubectl autoscale deployment web --name=rival --max=9; sleep 30";
  assertEquals(counts(shell, rival, "podlab load deployment/web --cpu 200m; sleep 60"), [2, 2]);
  assertEquals(activeReason(shell), "AmbiguousSelector");
  assertEquals(counts(shell, "kubectl delete hpa rival; sleep 60"), [6]);
});

Deno.test("an HPA that sleeps does what one that is kept awake does", () => {
  const policy = "policies: [{type: Pods, value: 2, periodSeconds: 50}]";
  for (
    const behavior of ["", `behavior: {scaleUp: {stabilizationWindowSeconds: 40}, scaleDown: {${policy}}}`]
  ) {
    const [asleep, awake] = [false, true].map((disturbed) => {
      const { run, session: { world } } = autoscaled(CPU, behavior);
      for (const [cpu, tens] of [[200, 60], [0, 11], [300, 70], [40, 70]]) {
        run(`podlab load deployment/web --cpu ${cpu}m`);
        const disturb = disturbed ? "kubectl label --overwrite namespace default n=$i;" : "";
        run(`for i in {1..${tens}}; do ${disturb} sleep 10; done`);
      }
      return hpaHistory(world, world.store.list("HorizontalPodAutoscaler")[0]);
    });
    assertEquals(asleep, awake);
    assertEquals([asleep.some(({ replicas }) => replicas > 6), asleep.at(-1)?.replicas], [true, 2]);
  }
});

Deno.test("a settled HPA sets no timer", () => {
  const { run, session: { world } } = autoscaled();
  run("podlab load deployment/web --cpu 200m; sleep 3600");
  assertEquals(world.timers.peek(), undefined);
});

Deno.test("check does not let an idle HPA shrink a workload until it fits", () => {
  const { run } = autoscaled(CPU, "behavior: {scaleDown: {stabilizationWindowSeconds: 0}}");
  const { out } = run("kubectl get deployment,hpa web -o yaml | podlab check - --nodes 1x100mcpu/1Gi");
  assertStringIncludes(out, "2/3");
});
