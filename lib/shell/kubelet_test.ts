/** The kubelet as a script sees it. */
import { assertEquals } from "../dev_deps.ts";
import { manifest } from "../manifest/test_manifests.ts";
import { type TestShell, testShell } from "./testing.ts";

/** Pods of one container, by name, on a node of 1000Mi. */
function running(pods: Record<string, { container?: object; spec?: object }>): TestShell {
  const items = Object.entries(pods).map(([name, { container, spec }]) =>
    manifest("Pod", name, { containers: [{ name: "app", image: "app", ...container }], ...spec })
  );
  const files = { "pods.json": JSON.stringify({ apiVersion: "v1", kind: "List", items }) };
  const shell = testShell({ nodes: "1x2cpu/1000Mi", files });
  assertEquals(shell.run("kubectl apply -f pods.json").err, "");
  return shell;
}

/** Runs the script, and gives the READY, STATUS and RESTARTS of each pod. */
function after(shell: TestShell, script: string): string[] {
  assertEquals(shell.run(script).err, "");
  const rows = shell.run("kubectl get pods --no-headers").out.split("\n").filter(Boolean);
  return rows.map((row) => row.split(/ +/).slice(1, 4).join(" "));
}

const LIMITED = { resources: { limits: { memory: "100Mi" } } };

Deno.test("a container over its limit restarts at once, then after 10 s, doubling to 5 minutes", () => {
  const shell = running({ p: { container: LIMITED } });
  assertEquals(after(shell, "podlab load pod/p --memory 101Mi"), ["0/1 CrashLoopBackOff 1"]);
  [10, 20, 40, 80, 160, 300, 300].forEach((wait, i) => {
    assertEquals(after(shell, `sleep ${wait - 1}`), [`0/1 CrashLoopBackOff ${i + 1}`]);
    assertEquals(after(shell, "sleep 1"), [`0/1 CrashLoopBackOff ${i + 2}`]);
  });
  const { exitCode, reason } =
    JSON.parse(shell.run("kubectl get pod p -o json").out).status.containerStatuses[0]
      .lastState.terminated;
  assertEquals([exitCode, reason], [137, "OOMKilled"]);

  assertEquals(after(shell, "podlab load pod/p --memory 50Mi; sleep 901"), ["1/1 Running 9"]);
  assertEquals(after(shell, "podlab load pod/p --memory 101Mi; sleep 10"), ["0/1 CrashLoopBackOff 11"]);
});

Deno.test("an endless run of evictions keeps 100 pods, and a crash loop does not count as running", () => {
  const shell = running({ p: {} });
  const limits = { memory: "100Mi", "ephemeral-storage": "1Gi" };
  const patch = { spec: { template: { spec: { containers: [{ name: "app", resources: { limits } }] } } } };
  shell.run(`kubectl delete pod p; kubectl create deployment web --image=app`);
  shell.run(`kubectl patch deployment web -p '${JSON.stringify(patch)}'`);
  shell.run("podlab load deployment/web --memory 200Mi");
  assertEquals(shell.run("podlab why deployment/web | head -1").out, "deployment/web runs 0 of 1 pod.\n");
  const pods = after(shell, "podlab load deployment/web --memory 0 --ephemeral-storage 2Gi; sleep 1100");
  assertEquals(pods.filter((row) => row === "0/1 ContainerStatusUnknown 1").length, 100);
});

Deno.test("the restart policy decides what an exit leads to", () => {
  const job = (restartPolicy: string, script: string) => ({
    spec: { restartPolicy },
    container: { command: ["sh", "-c", script] },
  });
  const shell = running({
    a: job("Always", "sleep 5"),
    b: job("OnFailure", "sleep 5"),
    c: job("OnFailure", "sleep 5; false"),
    d: job("Never", "sleep 5; exit 3"),
    e: { container: LIMITED, spec: { restartPolicy: "Never" } },
  });
  assertEquals(after(shell, "sleep 4"), Array(5).fill("1/1 Running 0"));
  assertEquals(after(shell, "podlab load pod/e --memory 1Gi; sleep 6"), [
    "0/1 CrashLoopBackOff 1",
    "0/1 Completed 0",
    "0/1 CrashLoopBackOff 1",
    "0/1 Error 0",
    "0/1 OOMKilled 0",
  ]);
});

Deno.test("probes, gates, deadlines and preStop hooks take their time", () => {
  const shell = running({
    a: { container: { readinessProbe: { tcpSocket: { port: 80 }, initialDelaySeconds: 7 } } },
    b: { spec: { readinessGates: [{ conditionType: "example.com/open" }] } },
    c: { spec: { activeDeadlineSeconds: 7 } },
    d: { container: { lifecycle: { preStop: { sleep: { seconds: 7 } } } } },
  });
  assertEquals(after(shell, "kubectl delete pod d --wait=false; sleep 6"), [
    "0/1 Running 0",
    "1/1 Running 0",
    "1/1 Running 0",
    "1/1 Terminating 0",
  ]);
  assertEquals(after(shell, "sleep 1"), ["1/1 Running 0", "1/1 Running 0", "0/1 Completed 0"]);
  assertEquals(
    shell.run("kubectl get pod c -o jsonpath='{.status.phase} {.status.reason}'").out,
    "Failed DeadlineExceeded",
  );
  const readiness = `kubectl get pod b -o jsonpath='{.status.conditions[?(@.type=="Ready")].reason}'`;
  assertEquals(shell.run(readiness).out, "ReadinessGatesNotReady");
});

Deno.test("pressure evicts one pod at a time, spares the critical, and taints for 5 minutes more", () => {
  const shell = running({
    a: {},
    b: {},
    c: {},
    vital: { spec: { priorityClassName: "system-cluster-critical" } },
  });
  const loads = Object.entries({ a: 10, b: 30, c: 40, vital: 880 })
    .map(([pod, mebibytes]) => `podlab load pod/${pod} --memory ${mebibytes}Mi`).join("\n");
  const reserved = { status: { capacity: { memory: "2Gi" }, allocatable: { memory: "900Mi" } } };
  shell.run(`kubectl patch node node-1 --subresource=status -p '${JSON.stringify(reserved)}'`);
  const [up, evicted] = ["1/1 Running 0", "0/1 ContainerStatusUnknown 1"];
  const taints = (): string => shell.run("kubectl get node node-1 -o jsonpath='{.spec.taints[*].key}'").out;
  assertEquals([after(shell, `${loads}; sleep 9`), taints()], [[up, up, up, up], ""]);
  assertEquals(after(shell, "sleep 1"), [up, up, evicted, up]);
  assertEquals([after(shell, "sleep 300"), taints()], [
    [up, evicted, evicted, up],
    "node.kubernetes.io/memory-pressure",
  ]);
  assertEquals([after(shell, "sleep 1"), taints()], [[up, evicted, evicted, up], ""]);

  const { kill } = JSON.parse(shell.run("podlab why pod/c -o json").out);
  assertEquals(kill.ranking.map(({ pod }: { pod: string }) => pod), ["c", "b", "a", "vital"]);
  shell.check(`
    $ podlab why pod/b | tail -4
      POD     QOS          USAGE   REQUEST   OVER    PRIORITY
      b       BestEffort   30Mi    0         30Mi    0            evicted
      a       BestEffort   10Mi    0         10Mi    0
      vital   BestEffort   880Mi   0         880Mi   2000000000   critical, so spared
  `);
});

Deno.test("the kernel acts first when the node's memory runs out at a stroke", () => {
  const shell = running({ a: { container: { resources: { requests: { memory: "600Mi" } } } }, b: {} });
  const script = "podlab load pod/a --memory 600Mi; podlab load pod/b --memory 500Mi";
  assertEquals(after(shell, script), ["1/1 Running 0", "0/1 CrashLoopBackOff 1"]);
  shell.check(`
    $ podlab why pod/b | tail -3
      POD   CONTAINER   QOS          USAGE   OOM_SCORE_ADJ   SCORE
      b     app         BestEffort   500Mi   1000            1500    killed
      a     app         Burstable    600Mi   400             1000
  `);
});

Deno.test("a node that is not Ready restarts nothing until it is back", () => {
  const shell = running({ p: { container: { command: ["false"] }, spec: { restartPolicy: "OnFailure" } } });
  const setReady = (status: string): string =>
    `kubectl patch node node-1 --subresource=status -p '{"status":{"conditions":[{"type":"Ready","status":"${status}"}]}}'`;
  assertEquals(after(shell, `${setReady("False")}; sleep 100`), ["0/1 CrashLoopBackOff 1"]);
  assertEquals(after(shell, setReady("True")), ["0/1 CrashLoopBackOff 2"]);
});
