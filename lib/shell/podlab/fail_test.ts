import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { type TestShell, testShell } from "../testing.ts";

const WORKERS = "-l '!node-role.kubernetes.io/control-plane'";

const tainted = ({ run }: TestShell): number =>
  run("kubectl get nodes -o jsonpath='{.items[*].spec.taints[*].effect}'").out.split("NoExecute").length - 1;

function withPod(): TestShell {
  const shell = testShell();
  shell.run(`kubectl run p --image=nginx --overrides='{"spec":{"nodeName":"kube-node1"}}'`);
  return shell;
}

Deno.test("a zone that is wholly down is tainted one node every 10 s", () => {
  const shell = testShell();
  shell.run(`kubectl label nodes ${WORKERS} topology.kubernetes.io/zone=a; podlab fail ${WORKERS}`);
  const counts = [49, 1, 9, 1, 10].map((seconds) => (shell.run(`sleep ${seconds}`), tainted(shell)));
  assertEquals(counts, [0, 1, 1, 2, 3]);
});

Deno.test("tainting stops while most of a small zone is down, and is undone when every node is", () => {
  const shell = testShell();
  shell.run(`podlab fail ${WORKERS}; sleep 600`);
  assertEquals(tainted(shell), 0);
  shell.run("podlab recover node/kube-node3; sleep 10");
  assertEquals(tainted(shell), 2);
  shell.run("podlab fail kube-node3 kube-control1; sleep 50");
  assertEquals(tainted(shell), 0);
});

Deno.test("a recovery within the toleration cancels the eviction, and leaves no timer", () => {
  const { run, session } = withPod();
  run("podlab fail node/kube-node1; sleep 349; podlab recover node/kube-node1; sleep 3000");
  assertEquals(run("kubectl wait pod/p --for=condition=Ready --timeout=0").code, 0);
  assertStringIncludes(run("kubectl get events").out, "Cancelling deletion of Pod default/p");
  assertEquals(session.world.timers.peek(), undefined);
});

Deno.test("a kubelet that returns before anyone noticed catches up on deletions", () => {
  const { run } = withPod();
  run("podlab fail node/kube-node1; kubectl delete pod p --wait=false");
  assertStringIncludes(run("kubectl get pod p").out, "Terminating");
  assertEquals(run("podlab recover node/kube-node1; kubectl get pod p").code, 1);
});

Deno.test("the out-of-service taint frees the pods of a dead node", () => {
  const { run } = withPod();
  run("podlab fail node/kube-node1; sleep 3000");
  assertStringIncludes(run("kubectl get pod p -o yaml").out, "DeletionByTaintManager");
  run("kubectl taint node kube-node1 node.kubernetes.io/out-of-service=nodeshutdown:NoExecute; sleep 20");
  assertEquals(run("kubectl get pod p").code, 1);
});

Deno.test("podlab fail says what it cannot find, and what is so already", () => {
  testShell().check(`
    $ podlab fail -l pool=none
    error: no node matches pool=none
    [1]
    $ podlab fail
    error: expected podlab fail (node/NAME... | -l SELECTOR)
    [1]
    $ podlab fail node/kube-nod1
    Error from server (NotFound): nodes "kube-nod1" not found; did you mean kube-node1?
    [1]
    $ podlab recover node/kube-node1
    node/kube-node1 already up
  `);
});
