/** A container's life. Each case is a script, and each law watches every write that it leads to. */
import type { ContainerStatus, Pod } from "../../lib/api/types.ts";
import { asFields } from "../../lib/base/records.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { testShell } from "../../lib/shell/testing.ts";
import { law } from "../law.ts";

const seconds = fc.constantFrom(0, 3, 20);
const shell = (script: string): string[] => ["sh", "-c", script];
const apply = (object: object): string => `kubectl apply -f - <<'EOF'\n${JSON.stringify(object)}\nEOF`;

/** Works for a while, and succeeds at once, on its second try or never. */
const worker = fc.tuple(seconds, fc.constantFrom("true", "true", "false", "test -f /v/N || ! touch /v/N"))
  .map(([time, end]) => ({ command: shell(`sleep ${time}; ${end}`) }));

const sidecar = seconds.map((time) => ({
  restartPolicy: "Always",
  command: shell(`sleep ${time}; touch /tmp/up; sleep 1d`),
  startupProbe: { exec: { command: ["cat", "/tmp/up"] }, periodSeconds: 2, failureThreshold: 30 },
}));

const initScripts = fc.tuple(
  fc.array(fc.oneof(worker, worker, sidecar), { minLength: 1, maxLength: 3 }),
  fc.constantFrom("Always", "OnFailure", "Never"),
).map(([inits, restartPolicy]) => {
  const initContainers = inits.map((init, i) => ({
    ...init,
    name: `init-${i}`,
    image: "busybox",
    command: init.command.map((word) => word.replaceAll("/N", `/${i}`)),
    volumeMounts: [{ name: "v", mountPath: "/v" }],
  }));
  const containers = [{ name: "app", image: "nginx" }];
  const spec = { restartPolicy, initContainers, containers, volumes: [{ name: "v", emptyDir: {} }] };
  return `${apply({ apiVersion: "v1", kind: "Pod", metadata: { name: "p" }, spec })}\nsleep 200`;
});

const hasBegun = ({ state, lastState }: ContainerStatus): boolean =>
  !state?.waiting || Boolean(lastState?.terminated);

law({
  says: "No container starts before the init containers ahead of it have succeeded.",
  when: "A sidecar counts once it has passed its startup probe.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: initScripts,
  runs: 40,
  script: (script) => script,
  reaches: {
    "the app starts after a retry": 0.05,
    "the app never starts": 0.1,
    "a sidecar holds it back": 0.1,
  },
  holds(script, seen) {
    const { run, session: { world } } = testShell({ nodes: "1x1cpu/1Gi" });
    let last: ContainerStatus[] = [];
    world.watchers.add(({ kind, after }) => {
      const { spec, status } = after as Pod;
      if (kind !== "Pod" || !status?.containerStatuses) return;
      last = [...status.initContainerStatuses!, ...status.containerStatuses];
      spec.initContainers!.forEach(({ restartPolicy }, i) => {
        const isThrough = restartPolicy ? last[i].started : last[i].state?.terminated?.exitCode === 0;
        seen("a sidecar holds it back", Boolean(restartPolicy && last[i].state?.running) && !isThrough);
        const wasStopped = restartPolicy && last[i].state?.terminated;
        assert(isThrough || wasStopped || !last.slice(i + 1).some(hasBegun), `${last[i].name} was overtaken`);
      });
    });
    assertEquals(run(script).err, "");
    seen("the app never starts", !hasBegun(last.at(-1)!));
    seen(
      "the app starts after a retry",
      hasBegun(last.at(-1)!) && last.some((each) => each.restartCount > 0),
    );
  },
});

/** A workload whose pods are ready from one time to another, and then perhaps crash. */
const flapping = fc.record({
  kind: fc.constantFrom("Deployment", "StatefulSet", "DaemonSet"),
  replicas: fc.integer({ min: 1, max: 3 }),
  minReadySeconds: seconds,
  times: fc.tuple(seconds, seconds, seconds),
  end: fc.constantFrom("exit 1", "sleep 1d"),
}).map(({ kind, replicas, minReadySeconds, times: [before, during, later], end }) => {
  const container = {
    name: "app",
    image: "busybox",
    command: shell(`sleep ${before}; touch /tmp/ok; sleep ${during}; rm /tmp/ok; sleep ${later}; ${end}`),
    readinessProbe: { exec: { command: ["test", "-f", "/tmp/ok"] }, periodSeconds: 1, failureThreshold: 2 },
  };
  const labels = { app: "web" };
  const template = { metadata: { labels }, spec: { containers: [container] } };
  const spec = {
    ...kind !== "DaemonSet" && { replicas },
    minReadySeconds,
    selector: { matchLabels: labels },
    template,
  };
  return { kind, script: apply({ apiVersion: "apps/v1", kind, metadata: { name: "web" }, spec }) };
});

law({
  says: "An unready pod is never counted as available.",
  when: "The controllers have settled.",
  lesson: "22-why-a-rollout-hangs",
  given: flapping,
  runs: 25,
  script: ({ kind, script }) => `${script}\nkubectl get ${kind.toLowerCase()} web --watch &\nsleep 70`,
  reaches: { "an available pod turns unready": 0.2 },
  holds({ kind, script }, seen) {
    const { run, session: { world: { store } } } = testShell({ nodes: "1x1cpu/1Gi" });
    assertEquals(run(script).err, "");
    for (let second = 0, before = 0; second < 70; second++) {
      run("sleep 1");
      const ready = store.list("Pod").filter(({ status }) => status?.containerStatuses?.[0].ready).length;
      const { availableReplicas, numberAvailable } = asFields(store.get(kind, "default", "web")!.status);
      const available = Number(availableReplicas ?? numberAvailable ?? 0);
      assert(available <= ready, `${available} are available at ${second + 1} s, and ${ready} ready`);
      seen("an available pod turns unready", ready < before);
      before = available;
    }
  },
});
