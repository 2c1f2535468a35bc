/** A container's life as a script sees it. The recordings of a real node hold the rest. */
import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { testShell } from "../../shell/testing.ts";

const sh = (script: string, name = "app") => ({ name, image: "busybox", command: ["sh", "-c", script] });

/** The pod `p`. `at` sleeps, and gives its READY, STATUS and RESTARTS. */
function start(container: object, spec: object = {}) {
  const pod = {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "p" },
    spec: { containers: [container], ...spec },
  };
  const shell = testShell({ nodes: "1x2cpu/1000Mi", files: { "p.json": JSON.stringify(pod) } });
  assertEquals(shell.run("kubectl apply -f p.json").err, "");
  const at = (seconds: number) =>
    shell.run(`sleep ${seconds}; kubectl get pod p --no-headers`).out.split(/ +/).slice(1, 4).join(" ");
  const field = (path: string) => shell.run(`kubectl get pod p -o jsonpath='{.status.${path}}'`).out;
  return { ...shell, at, field };
}

Deno.test("a known script prints, takes its time and ends as a shell would", () => {
  const cases: [script: string, seconds: number, code: string, log: string][] = [
    ["echo 'a; b' && sleep 5\nexit 259; sleep 9", 5, "3", "a; b\n"],
    ["false && sleep 5; sleep 1", 1, "0", ""],
    ["false || echo $? $HOSTNAME", 0, "0", "1 p\n"],
    ["set -e; ! true; false || true; false; echo late", 0, "1", ""],
    ["for n in 1 2; do echo -n $n; sleep $n; done", 3, "0", "12"],
    ["if [ -f /tmp/x ]; then echo old; else echo new > /tmp/x; cat /tmp/x; fi", 0, "0", "new\n"],
    ["sleep 2 & sleep 7 & wait; cat /tmp/x", 7, "1", "cat: can't open '/tmp/x': No such file or directory\n"],
    ["stress --cpu 1 --timeout 4s", 4, "0", ""],
  ];
  for (const [script, seconds, code, log] of cases) {
    const { at, field, run } = start(sh(script), { restartPolicy: "Never" });
    if (seconds > 0) assertEquals(at(seconds - 1), "1/1 Running 0", script);
    at(1);
    assertEquals([field("containerStatuses[0].state.terminated.exitCode"), run("kubectl logs p").out], [
      code,
      log,
    ]);
  }
});

Deno.test("a script that comes to anything unknown runs for good, and its log says so", () => {
  for (
    const rest of ["nginx", "sleep $N", "echo a | nc b", "echo $(serve)", "cat /etc/motd", "echo *", "case"]
  ) {
    const { at, run } = start(sh(`sleep 1; ${rest}; exit 1`), { restartPolicy: "Never" });
    assertEquals(at(86_400), "1/1 Running 0", rest);
    assertStringIncludes(run("kubectl logs p").err, "may print more than this");
  }
});

Deno.test("init containers go one by one, and a sidecar lets the next begin once it has started", () => {
  const sidecar = {
    ...sh("sleep 5; touch /tmp/up; sleep 1d", "side"),
    restartPolicy: "Always",
    startupProbe: { exec: { command: ["test", "-f", "/tmp/up"] }, periodSeconds: 1, failureThreshold: 9 },
  };
  const initContainers = [sh("sleep 10", "first"), sidecar, sh("sleep 10", "last")];
  const { at } = start(sh("sleep 10"), {
    initContainers,
    restartPolicy: "Never",
    terminationGracePeriodSeconds: 7,
  });
  assertEquals([9, 1, 5, 10, 10, 7].map(at), [
    "0/2 Init:0/3 0",
    "0/2 Init:1/3 0",
    "1/2 Init:2/3 0",
    "2/2 Running 0",
    "1/2 Completed 0",
    "0/2 Completed 0",
  ]);
});

Deno.test("an init container that fails is retried, or under Never fails the pod", () => {
  const initContainers = [sh("exit 2", "init")];
  assertEquals(start(sh("true"), { initContainers }).at(10), "0/1 Init:CrashLoopBackOff 2");
  const { at, field } = start(sh("true"), { initContainers, restartPolicy: "Never" });
  assertEquals([at(0), field("phase")], ["0/1 Init:Error 0", "Failed"]);
});

Deno.test("a loop that polls for a file goes on when it appears, and volumes outlast a restart", () => {
  const volumeMounts = [{ name: "v", mountPath: "/v" }];
  const { at, run } = start(
    { ...sh("test -f /v/ran && exec sleep 1d; touch /v/ran; exit 1"), volumeMounts },
    {
      initContainers: [{ ...sh("until [ -f /v/go ]; do sleep 1; done", "init"), volumeMounts }],
      volumes: [{ name: "v", emptyDir: {} }],
    },
  );
  assertEquals(at(86_400), "0/1 Init:0/1 0");
  run("kubectl exec p -c init -- touch /v/go");
  assertEquals(at(1), "1/1 Running 1");
});

Deno.test("a failed liveness probe restarts a container, after the grace period if it ignores SIGTERM", () => {
  const livenessProbe = { exec: { command: ["cat", "/tmp/ok"] }, initialDelaySeconds: 5, periodSeconds: 5 };
  const { at, field, run } = start({
    ...sh("touch /tmp/ok; sleep 28; rm /tmp/ok; sleep 600"),
    livenessProbe,
  });
  assertEquals([69, 1].map(at), ["1/1 Running 0", "1/1 Running 1"]);
  assertEquals(field("containerStatuses[0].lastState.terminated.exitCode"), "137");
  assertStringIncludes(run("kubectl events").out, "Container app failed liveness probe, will be restarted");
});

Deno.test("readiness follows its file, by its thresholds, and restarts nothing", () => {
  const readinessProbe = { exec: { command: ["ls", "/tmp/ready"] }, successThreshold: 2 };
  const { at, run } = start({ name: "app", image: "nginx", readinessProbe });
  assertEquals(at(1005), "0/1 Running 0");
  assertStringIncludes(run("podlab why pod/p").out, 'fails its readiness probe, "ls /tmp/ready"');
  run("kubectl exec p -- touch /tmp/ready");
  assertEquals([14, 1].map(at), ["0/1 Running 0", "1/1 Running 0"]);
  run("kubectl exec p -- rm /tmp/ready");
  assertEquals([29, 1].map(at), ["1/1 Running 0", "0/1 Running 0"]);
});

Deno.test("a probe of a file that an unknown program might make passes", () => {
  const readinessProbe = { exec: { command: ["cat", "/tmp/ready"] } };
  assertEquals(start({ name: "app", image: "shop", readinessProbe }).at(0), "1/1 Running 0");
});

Deno.test("a deleted pod stays for its grace period, unless its command traps SIGTERM", () => {
  const stopped = (script: string) => {
    const { run, session: { world } } = start(sh(script));
    const begin = world.now;
    run("kubectl delete pod p");
    return world.now - begin;
  };
  const scripts = [
    "sleep 1d",
    "trap 'sleep 4; exit 0' TERM; sleep 1d & wait",
    "trap exit TERM; sleep 9",
    "serve",
  ];
  assertEquals(scripts.map(stopped), [30, 4, 9, 0]);
});

Deno.test("a new image restarts a container, whatever its restart policy", () => {
  const { at, run } = start({ name: "app", image: "nginx" }, { restartPolicy: "Never" });
  run("kubectl set image pod/p app=nginx:2");
  assertEquals(at(0), "1/1 Running 1");
});

Deno.test("a container waits for its ConfigMap and then for its key, and check takes an absent one on trust", () => {
  const env = [{ name: "A", valueFrom: { configMapKeyRef: { name: "settings", key: "a" } } }];
  const { at, field, run } = start({ ...sh("echo $A $(A); sleep 1d"), env });
  const message = () => field("containerStatuses[0].state.waiting.message");
  assertEquals([at(0), message()], ["0/1 CreateContainerConfigError 0", 'configmap "settings" not found']);
  assertEquals(run("podlab check p.json").code, 0);
  run(
    "kubectl create configmap settings --from-literal=b=1 --dry-run=client -o yaml > b.yaml; kubectl apply -f b.yaml",
  );
  assertEquals(message(), "couldn't find key a in ConfigMap default/settings");
  assertEquals(run("podlab check p.json b.yaml").code, 1);
  run(`kubectl patch configmap settings -p '{"data":{"a":"x"}}'`);
  assertEquals([at(0), run("kubectl logs p").out], ["1/1 Running 0", "x x\n"]);
});

Deno.test("a replica that shares the work of starting ends as the first did, with its steps folded or not", () => {
  const statuses = (foldsSteps: boolean) => {
    const { run, session: { world } } = testShell({ nodes: "1x2cpu/1Gi" });
    world.hooks.foldsSteps = foldsSteps;
    const patch = { spec: { template: { spec: { initContainers: [{ name: "init", image: "setup" }] } } } };
    run("kubectl create deployment web --image=nginx:1 --replicas=0");
    run(
      `kubectl patch deployment web -p '${JSON.stringify(patch)}'; kubectl scale deployment web --replicas=2`,
    );
    return world.store.list("Pod").map(({ status }) => ({ ...status, podIP: "", podIPs: [] }));
  };
  const [first, ...others] = [...statuses(false), ...statuses(true)];
  assertEquals(others, [first, first, first]);
});

Deno.test("a pod's statuses go by name, and an event names its container", () => {
  const { field, run } = start({}, {
    initContainers: [sh("true", "z"), sh("true", "y")],
    containers: [sh("sleep 1d", "b"), sh("sleep 1d", "a")],
  });
  assertEquals([field("initContainerStatuses[*].name"), field("containerStatuses[*].name")], ["z y", "a b"]);
  assertEquals(
    run(
      "kubectl get events --field-selector reason=Started -o jsonpath='{.items[*].involvedObject.fieldPath}'",
    ).out,
    "spec.initContainers{z} spec.initContainers{y} spec.containers{b} spec.containers{a}",
  );
});

Deno.test("a postStart hook runs in its container, which is stopped if it fails", () => {
  const hooked = (...command: string[]) =>
    start({ ...sh("sleep 1d"), lifecycle: { postStart: { exec: { command } } } }, { restartPolicy: "Never" });
  assertEquals(hooked("sh", "-c", "echo hi > /tmp/x").run("kubectl exec p -- cat /tmp/x").out, "hi\n");
  assertEquals(hooked("migrate").at(60), "1/1 Running 0");
  assertEquals(hooked("false").at(60), "0/1 Error 0");
});

Deno.test("a container's own user overrides the pod's, and root is refused under runAsNonRoot", () => {
  const spec = { securityContext: { runAsNonRoot: true, runAsUser: 0 } };
  assertEquals(start(sh("sleep 1d"), spec).at(1), "0/1 CreateContainerConfigError 0");
  assertEquals(start({ ...sh("sleep 1d"), securityContext: { runAsUser: 1 } }, spec).at(1), "1/1 Running 0");
});

const probing = (script: string) => ({ readinessProbe: { exec: { command: ["sh", "-c", script] } } });
const scratch = { volumes: [{ name: "scratch", emptyDir: {} }] };
const mounting = (mountPath: string, subPath?: string) => ({
  volumeMounts: [{ name: "scratch", mountPath, subPath }],
});

Deno.test("an image's own program is not taken for the command of the same name", () => {
  const cases: [container: object, state: string][] = [
    [{ image: "example/tool", args: ["echo", "--port=80"] }, "1/1 Running 0"],
    [{ image: "example/tool", args: ["wait"] }, "1/1 Running 0"],
    [{ image: "example/tool", command: ["/app/echo"] }, "1/1 Running 0"],
    [{ image: "example/tool", command: ["/bin/echo"] }, "0/1 Completed 0"],
    [{ image: "example/tool", args: ["sh", "-c", "exit 1"] }, "0/1 Error 0"],
    [{ image: "busybox:1.37", args: ["false"] }, "0/1 Error 0"],
  ];
  for (const [container, state] of cases) {
    const { at } = start({ name: "app", ...container }, { restartPolicy: "Never" });
    assertEquals(at(5), state, JSON.stringify(container));
  }
});

Deno.test("a probe passes on what an unknown program may have done", () => {
  const containers = [
    { ...sh("rm -f /tmp/ready; exec server"), ...probing("test -f /tmp/ready") },
    { ...sh("echo starting > /tmp/state; exec server"), ...probing("grep -q up /tmp/state") },
    {
      ...sh("exec server"),
      ...probing("test -f /tmp/ready"),
      lifecycle: { postStart: { exec: { command: ["rm", "-f", "/tmp/ready"] } } },
    },
    { ...sh("exec server"), ...probing("pkill server") },
    { name: "app", image: "nginx", ...mounting("/run"), ...probing("test -f /run/nginx.pid") },
  ];
  for (const each of containers) {
    assertEquals(start(each, scratch).at(60), "1/1 Running 0", JSON.stringify(each));
  }

  const { at, run } = start({ ...sh("touch /tmp/ready; exec server"), ...probing("test -f /tmp/ready") });
  run("kubectl exec p -- rm /tmp/ready");
  assertEquals(at(60), "0/1 Running 0");
});

Deno.test("a loop stops waiting for a file once an unknown program may have made it", () => {
  const waiter = {
    ...sh("until [ -f /s/go ]; do sleep 1; done; touch /tmp/up; sleep 1d"),
    ...mounting("/s"),
    ...probing("test -f /tmp/up"),
  };
  const containers = [waiter, { ...sh("sleep 5; server", "other"), ...mounting("/s") }];
  assertEquals(start(waiter, { ...scratch, containers }).at(60), "2/2 Running 0");
});

Deno.test("a folder that mkdir or a mount has made is not absent", () => {
  const containers = [
    sh("mkdir -p /tmp/a/b && ls /tmp/a/b"),
    { ...sh("ls /cache"), ...mounting("/cache", "part") },
    { ...sh("ls /tmp/a"), ...mounting("/tmp/a/b") },
  ];
  for (const each of containers) {
    assertEquals(
      start(each, { ...scratch, restartPolicy: "Never" }).at(5),
      "1/1 Running 0",
      JSON.stringify(each),
    );
  }
});

Deno.test("an unknown init container may fill a file that a script made before it, and not one made after", () => {
  const main = { ...sh("test -s /s/conf && exec server"), ...mounting("/s") };
  const stateAfter = (...scripts: string[]) => {
    const initContainers = scripts.map((script, i) => ({ ...sh(script, `init-${i}`), ...mounting("/s") }));
    return start(main, { ...scratch, initContainers, restartPolicy: "Never" }).at(5);
  };
  assertEquals(stateAfter("touch /s/conf; generate"), "1/1 Running 0");
  assertEquals(stateAfter("generate", "rm -f /s/conf"), "0/1 Error 0");
});

Deno.test("text that doubles without end stops being followed", () => {
  const turns = Array.from({ length: 40 }, (_, i) => i);
  const env = turns.map((i) => ({ name: `V${i}`, value: i === 0 ? "x" : `$(V${i - 1})$(V${i - 1})` }));
  for (
    const container of [
      sh(`A=x; for i in ${turns.join(" ")}; do A=$A$A; done`),
      sh(`echo x > /tmp/f; for i in ${turns.join(" ")}; do cat /tmp/f >> /tmp/f; done`),
      { ...sh("echo $V39"), env },
    ]
  ) assertEquals(start(container, { restartPolicy: "Never" }).at(0), "1/1 Running 0");
});
