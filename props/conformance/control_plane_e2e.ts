/** Tests the harness itself, with the real programs: `deno task test:harness`. */
import { isReady } from "../../lib/api/pods.ts";
import type { Pod } from "../../lib/api/types.ts";
import { assert, assertEquals, assertStringIncludes } from "../../lib/dev_deps.ts";
import { bodyOf } from "./api.ts";
import { startControlPlane } from "./control_plane.ts";
import { waitFor } from "./harness/waiting.ts";

const room = { cpu: "4", memory: "8Gi", pods: "110" };
const node = { apiVersion: "v1", kind: "Node", metadata: { name: "n" }, status: { capacity: room } };
const container = {
  name: "app",
  image: "app",
  readinessProbe: { tcpSocket: { port: 80 }, initialDelaySeconds: 1 },
};
const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "p" }, spec: { containers: [container] } };

Deno.test("the stand-ins run a pod, report its metrics and finish its deletion", async () => {
  const plane = await startControlPlane({ metrics: true });
  const { api, metrics } = plane;
  try {
    const states: string[] = [];
    api.watch<Pod>("/api/v1/pods", ({ object }) => states.push(`${object.status?.phase} ${isReady(object)}`));
    for (const object of [node, pod]) bodyOf(await api.create(object));
    await waitFor("a Ready pod", () => Promise.resolve(states.includes("Running true")));
    assertEquals(states.slice(-2), ["Running false", "Running true"]);

    metrics.usage = () => ({ app: { cpu: "250m", memory: "1Mi" } });
    metrics.custom = (metric, { name }) => metric === "hits" && name === "p" ? "17" : undefined;
    metrics.external = () => ["42"];
    const { stdout } = await plane.bash(`
      kubectl top pod
      kubectl get --raw '/apis/custom.metrics.k8s.io/v1beta2/namespaces/default/pods/*/hits'
      kubectl get --raw /apis/external.metrics.k8s.io/v1beta1/namespaces/default/queue
      kubectl delete pod p --timeout=20s`);
    for (const text of ["250m", '"value":"17"', '"value":"42"']) assertStringIncludes(stdout, text);
    assertEquals(await api.list("Pod"), []);

    await plane.bash("kubectl create deployment web --image=web --replicas=5");
    await plane.reset();
    for (const kind of ["Node", "Deployment", "ReplicaSet", "Pod"]) assertEquals(await api.list(kind), []);
  } finally {
    await plane.stop();
  }
});

const ENDINGS = { "an uncaught error": "throw new Error()", "Ctrl-C": 'Deno.kill(Deno.pid, "SIGINT")' };

for (const [cause, ending] of Object.entries(ENDINGS)) {
  Deno.test(`${cause} leaves no process or folder`, async () => {
    const code = `
      import { createProcessGroup } from "${import.meta.resolve("./harness/processes.ts")}";
      const group = createProcessGroup();
      const child = group.start("bash", ["-c", "echo $$ >&2; exec sleep 60"]);
      setInterval(() => {
        const pid = child.takeLog().trim();
        if (!pid) return;
        console.log(JSON.stringify({ pid, folder: group.folder }));
        ${ending};
      }, 10);`;
    const { success, stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", code] }).output();
    const { pid, folder } = JSON.parse(new TextDecoder().decode(stdout));
    assert(!success);
    assertEquals(await Deno.stat(folder).catch(() => "gone"), "gone");
    await waitFor("the child to end", async () => {
      const state = await new Deno.Command("ps", { args: ["-o", "stat=", "-p", pid] }).output();
      return /^\s*(Z|$)/.test(new TextDecoder().decode(state.stdout));
    }, { timeoutMs: 10_000 });
  });
}

Deno.test("without the programs, the run prints how to install them and fails", async () => {
  const { code, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", import.meta.resolve("./main.ts")],
    env: { PODLAB_K8S_BIN: import.meta.dirname! },
  }).output();
  assertEquals(code, 2);
  assertStringIncludes(new TextDecoder().decode(stderr), "micromamba create");
});
