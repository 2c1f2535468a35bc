import { assertEquals, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { type TestShell, testShell } from "../../shell/testing.ts";

/** A Deployment whose pods all start on kube-node1, and may then go elsewhere. */
function crowded(replicas: number, container = "", pod = ""): TestShell {
  const shell = testShell();
  shell.run(`kubectl cordon kube-node2 kube-node3
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {${pod} containers: [{${container} name: app, image: nginx}]}
EOF
sleep 100
kubectl uncordon kube-node2 kube-node3`);
  return shell;
}

const DRAIN = "kubectl drain kube-node1 --ignore-daemonsets";

Deno.test("a drain under a budget waits for each replacement to be Ready", () => {
  const { run, session: { world } } = crowded(
    3,
    "readinessProbe: {initialDelaySeconds: 12, tcpSocket: {port: 80}},",
  );
  const start = world.now;
  const { code, out } = run(`kubectl create pdb web --selector=app=web --max-unavailable=1; ${DRAIN}`);
  assertEquals([code, out.match(/ evicted$/gm)?.length, world.now - start], [0, 3, 30]);
});

Deno.test("a drain that would wait forever stops, and names the Pending replacement", () => {
  const { run } = crowded(2, "", "nodeSelector: {kubernetes.io/hostname: kube-node1},");
  const { code, out, err } = run(`kubectl create pdb web --selector=app=web --min-available=1; ${DRAIN}`);
  assertEquals([code, out.match(/ evicted$/gm)?.length], [1, 1]);
  assertStringIncludes(err, "podlab: kubectl would wait for kube-node1 forever");
  assertMatch(err, /podlab: It waits for more healthy pods: web-\S+ is Pending\./);
});

Deno.test("--disable-eviction asks no budget, and --grace-period cuts a preStop hook short", () => {
  const { run, session: { world } } = crowded(1, "lifecycle: {preStop: {sleep: {seconds: 20}}},");
  const start = world.now;
  run("kubectl create pdb web --selector=app=web --min-available=1");
  assertMatch(run(`${DRAIN} --disable-eviction --grace-period=7`).out, /deleted\nnode\/kube-node1 drained/);
  assertEquals(world.now - start, 7);
});

Deno.test("a dry run of a drain writes nothing", () => {
  const { run, session: { world } } = crowded(2, "", "volumes: [{name: tmp, emptyDir: {}}],");
  const before = world.store.head.number;
  assertStringIncludes(run(`${DRAIN} --dry-run=client`).err, "cannot delete Pods with local storage");
  for (const mode of ["client", "server"]) {
    const { code, out } = run(`${DRAIN} --delete-emptydir-data --dry-run=${mode}`);
    assertEquals([code, out.match(/^evicting/gm)?.length], [0, 2]);
  }
  assertEquals(world.store.head.number, before);
});

Deno.test("a drain of a failed node cannot finish, unless it skips the wait", () => {
  const { run } = crowded(1);
  assertStringIncludes(run(`podlab fail node/kube-node1; ${DRAIN}`).err, "its node is down");
  assertEquals(run(`${DRAIN} --skip-wait-for-delete-timeout=10`).code, 0);
});

Deno.test("a drain of several nodes cordons them all first, and goes on after a failure", () => {
  const { run } = testShell();
  run(`kubectl run a --image=nginx --overrides='{"spec":{"nodeName":"kube-node1"}}'`);
  const { code, out, err } = run(`${DRAIN} kube-node2`);
  assertEquals([code, out], [
    1,
    "node/kube-node1 cordoned\nnode/kube-node2 cordoned\nnode/kube-node2 drained\n",
  ]);
  assertStringIncludes(err, "There are pending nodes to be drained:\n kube-node1\ncannot delete");
});

Deno.test("a budget cannot count a DaemonSet's replicas", () => {
  const { run } = testShell();
  run("kubectl create pdb proxy -n kube-system --selector=k8s-app=kube-proxy --max-unavailable=1");
  const why = JSON.parse(run("podlab why pdb/proxy -n kube-system -o json").out);
  assertEquals([why.disruptionsAllowed, why.error], [
    0,
    "daemonsets.apps does not implement the scale subresource",
  ]);
});
