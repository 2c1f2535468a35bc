import { restore } from "../cluster/dump/restore.ts";
import { assertEquals, assertStringIncludes } from "../dev_deps.ts";
import { type TestShell, testShell } from "./testing.ts";

const pod = (name: string, app: string, more = ""): string =>
  `echo '{apiVersion: v1, kind: Pod, metadata: {name: ${name}}, spec: {${more} containers: [{name: app, image: nginx, ${app}}]}}' | kubectl apply -f -`;
const cpu = (request: string): string => `resources: {requests: {cpu: ${request}}}`;
const resize = (name: string, change: string): string =>
  `kubectl patch pod ${name} --subresource resize -p '{spec: {containers: [{name: app, ${change}}]}}'`;

function after(...commands: string[]): TestShell {
  const shell = testShell({ nodes: "1x1cpu/1Gi" });
  assertEquals(shell.run(commands.join("\n")).err, "");
  return shell;
}

/** Each pod's name, its CPU request in force, and what holds up its resize. */
function states({ session }: TestShell): string[] {
  return session.world.store.list("Pod").map(({ metadata, status }) =>
    [
      metadata.name,
      status?.containerStatuses?.[0].resources?.requests?.cpu ?? status?.phase,
      ...status?.conditions?.filter(({ type }) => type.startsWith("PodResize")).map(({ reason }) => reason) ??
        [],
    ].join(" ")
  ).sort();
}

Deno.test("freed room goes to the resize of the highest priority, and then to the longest wait", () => {
  const shell = after(
    "kubectl create priorityclass high --value 1",
    pod("filler", cpu("700m")),
    ...["a", "b"].map((name) => pod(name, cpu("100m"))),
    pod("c", cpu("100m"), "priorityClassName: high,"),
    ...["b", "a", "c"].map((name) => `${resize(name, cpu("400m"))}; sleep 1`),
  );
  assertEquals(states(shell), ["a 100m Deferred", "b 100m Deferred", "c 100m Deferred", "filler 700m"]);
  shell.run(resize("filler", cpu("100m")));
  assertEquals(states(shell), ["a 100m Deferred", "b 400m", "c 400m", "filler 100m"]);
});

Deno.test("the scheduler counts a Deferred resize and not an Infeasible one", () => {
  const shell = after(
    pod("a", cpu("400m")),
    pod("b", cpu("400m")),
    resize("a", cpu("700m")),
    pod("c", cpu("100m")),
  );
  assertEquals(states(shell), ["a 400m Deferred", "b 400m", "c Pending"]);
  assertStringIncludes(shell.run("podlab why pod/a").out, "Its resize is Deferred");
  shell.run(resize("a", cpu("2")));
  assertEquals(states(shell), ["a 400m Infeasible", "b 400m", "c 100m"]);
});

Deno.test("a dump's pods keep their pending resizes", () => {
  const source = after(
    ...["a", "b"].map((name) => pod(name, cpu("300m"))),
    resize("a", cpu("2")),
    resize("b", cpu("800m")),
  );
  const { world } = source.session;
  const shell = testShell({ nodes: "none" });
  restore(
    shell.session.world,
    JSON.parse(JSON.stringify([...world.store.list("Node"), ...world.store.list("Pod")])),
  );
  shell.run(pod("c", cpu("100m")));
  assertEquals(states(shell), ["a 300m Infeasible", "b 300m Deferred", "c Pending"]);
  shell.run("kubectl delete pod a");
  assertEquals(states(shell), ["b 800m", "c 100m"]);
});

Deno.test("a container that starts or restarts during a pending resize gets what was allocated", () => {
  const shell = after(
    pod(
      "a",
      `command: [sleep, "10"], ${cpu("100m")}`,
      'initContainers: [{name: i, image: x, command: [sleep, "5"]}],',
    ),
    resize("a", cpu("2")),
  );
  for (const seconds of [6, 10]) {
    shell.run(`sleep ${seconds}`);
    assertEquals(states(shell), ["a 100m Infeasible"]);
  }
  assertEquals(shell.session.world.store.list("Pod")[0].status?.containerStatuses?.[0].restartCount, 1);
});

Deno.test("a memory limit is lowered once the use falls below it, and the old one holds until then", () => {
  after(
    pod("a", "resources: {requests: {cpu: 10m, memory: 10Mi}, limits: {memory: 200Mi}}"),
    "kubectl exec a -q -- stress -q --vm 1 --vm-bytes 100M --vm-hang 0 --timeout 60",
    resize("a", "resources: {limits: {memory: 50Mi}}"),
  ).check(`
    $ kubectl exec a -- cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory.current
    209715200
    104857600
    $ sleep 61; kubectl exec a -- cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory.current
    52428800
    0
    $ kubectl get pod a -o jsonpath='{.status.containerStatuses[0].restartCount}'
    0`);
});

Deno.test("cpu.stat counts use and throttling under the limit in force, and starts afresh with the container", () => {
  const stat =
    "kubectl exec a -- cat /sys/fs/cgroup/cpu.stat | grep -E 'usage|periods|throttled' | tr '\\n' ' '";
  after(
    pod("a", "resources: {requests: {cpu: 100m}, limits: {cpu: 250m}}"),
    "kubectl exec a -q -- stress -q --cpu 1 --timeout 30",
    "sleep 10",
    resize("a", "resources: {requests: {cpu: 2}, limits: {cpu: 2}}"),
    "sleep 10",
  ).check(`
    $ ${stat}
    usage_usec 5000000 nr_periods 200 nr_throttled 200 throttled_usec 15000000
    $ ${resize("a", cpu("100m"))}; sleep 100; ${stat}
    pod/a patched
    usage_usec 15000000 nr_periods 300 nr_throttled 200 throttled_usec 15000000
    $ kubectl set image pod/a app=alpine; ${stat}
    pod/a image updated
    usage_usec 0 nr_periods 0 nr_throttled 0 throttled_usec 0`);
});
