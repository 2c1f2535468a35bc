import { assert, assertEquals, assertStringIncludes } from "../dev_deps.ts";
import { podSpec, workload as workloadOf } from "../manifest/test_manifests.ts";
import { testShell } from "../shell/testing.ts";

function workload(kind: string, spec = {}, ofPod = {}) {
  const object = workloadOf(kind, "web", { containers: [{ name: "app", image: "nginx" }], ...ofPod }, spec);
  return `kubectl apply -f - <<EOF\n${JSON.stringify(object)}\nEOF\n`;
}

function after(script: string) {
  const shell = testShell();
  const { err } = shell.run(script);
  assertEquals(err, "");
  return { ...shell, list: <K extends string>(kind: K) => shell.session.world.store.list(kind, "default") };
}

Deno.test("a ReplicaSet adopts a matching pod, and replaces one that is relabelled", () => {
  const { run, list } = after(
    `kubectl run stray --image=nginx --labels=app=web\n${workload("ReplicaSet", { replicas: 2 })}`,
  );
  assertEquals(list("Pod").map((pod) => pod.metadata.ownerReferences?.[0].name), ["web", "web"]);
  run("kubectl label pod stray app=other --overwrite");
  assertEquals(list("Pod").map((pod) => pod.metadata.ownerReferences?.length), [undefined, 1, 1]);
});

Deno.test("a ReplicaSet gives up its Pending pods first", () => {
  const big = podSpec("1500m");
  const { list } = after(`${workload("ReplicaSet", { replicas: 5 }, big)}kubectl scale rs web --replicas=3`);
  assertEquals(list("Pod").map((pod) => pod.status?.phase), ["Running", "Running", "Running"]);
});

Deno.test("pods that a kubelet rejects are replaced ever more slowly, and the cluster settles", () => {
  const { run, list } = after(workload("ReplicaSet", {}, podSpec("3", { nodeName: "kube-node1" })));
  assertEquals(list("Pod").map((pod) => pod.status?.reason), ["OutOfcpu"]);
  run("sleep 7");
  assertEquals(list("Pod").length, 4);
  run("sleep 86400");
  assertEquals(list("Pod").length, 101);
});

Deno.test("a controller that is refused says so, and recovers", () => {
  const { run, list } = after(workload("Deployment", {}, { priorityClassName: "high" }));
  assertStringIncludes(
    list("Deployment")[0].status!.conditions!.at(-1)!.message!,
    "no PriorityClass with name high was found",
  );
  run("kubectl create priorityclass high --value=10\nsleep 1");
  assertEquals(list("Pod").map((pod) => pod.spec.priority), [10]);
  const types = list("Deployment")[0].status!.conditions!.map(({ type }) => type).sort();
  assertEquals(types, ["Available", "Progressing"]);
});

Deno.test("a rolling update stays within maxSurge and maxUnavailable", () => {
  const { run, list, session } = after(workload("Deployment", { replicas: 8 }));
  let [most, fewestRunning] = [0, Infinity];
  session.world.watchers.add(() => {
    const live = list("Pod").filter((pod) => !pod.metadata.deletionTimestamp);
    most = Math.max(most, live.length);
    fewestRunning = Math.min(fewestRunning, live.filter((pod) => pod.status?.phase === "Running").length);
  });
  run(workload("Deployment", { replicas: 8 }, { containers: [{ name: "app", image: "nginx:2" }] }));
  assertEquals([most, fewestRunning], [10, 6]);
  assertEquals(list("Pod").map((pod) => pod.spec.containers[0].image), Array(8).fill("nginx:2"));
});

for (const cascade of ["background", "foreground"]) {
  Deno.test(`deleting a Deployment in the ${cascade} deletes its ReplicaSets and pods`, () => {
    const { list } = after(
      `${workload("Deployment", { replicas: 2 })}kubectl delete deployment web --cascade=${cascade}`,
    );
    assertEquals(["Deployment", "ReplicaSet", "Pod"].flatMap(list), []);
  });
}

Deno.test("orphaned pods keep running", () => {
  const { list } = after(`${workload("ReplicaSet", { replicas: 2 })}kubectl delete rs web --cascade=orphan`);
  assertEquals(list("ReplicaSet"), []);
  assertEquals(
    list("Pod").map((pod) => [pod.status?.phase, pod.metadata.ownerReferences]),
    Array(2).fill(["Running", undefined]),
  );
});

Deno.test("deleting a namespace deletes what is in it", () => {
  const { session } = after(
    "kubectl create ns shop\nkubectl -n shop create deployment web --image=nginx\nkubectl delete ns shop",
  );
  const { store } = session.world;
  assertEquals(store.kinds().flatMap((kind) => store.list(kind, "shop")), []);
  assert(!store.get("Namespace", "", "shop"));
});

Deno.test("a DaemonSet follows the nodes' labels, and its pods outlast a NoSchedule taint", () => {
  const { run, list } = after(
    `kubectl label nodes kube-node1 kube-node2 log=yes\n${
      workload("DaemonSet", {}, { nodeSelector: { log: "yes" } })
    }`,
  );
  const nodes = () => list("Pod").map((pod) => pod.spec.nodeName).sort();
  assertEquals(nodes(), ["kube-node1", "kube-node2"]);
  run(
    "kubectl taint node kube-node1 a=b:NoSchedule\nkubectl label node kube-node2 log-\nkubectl label node kube-node3 log=yes",
  );
  assertEquals(nodes(), ["kube-node1", "kube-node3"]);
  assertEquals(list("DaemonSet")[0].status?.numberMisscheduled, 1);
});

Deno.test("the pods of a deleted node are collected, and replaced elsewhere", () => {
  const { list } = after(
    `${workload("ReplicaSet", { replicas: 3 })}kubectl delete node kube-node1\nsleep 60`,
  );
  const nodes = [...new Set(list("Pod").map((pod) => pod.spec.nodeName))].sort();
  assertEquals(nodes, ["kube-node2", "kube-node3"]);
  assertEquals(list("Pod").length, 3);
});

Deno.test("pods that tolerate a taint for 0 s are replaced once a second, not endlessly in one instant", () => {
  const { run, session: { world } } = testShell({ nodes: "1x4cpu/16Gi" });
  const tolerations = [{ key: "repair", operator: "Exists", effect: "NoExecute", tolerationSeconds: 0 }];
  let created = 0;
  run(`kubectl create deployment web --image=app
    kubectl patch deployment web -p '${JSON.stringify({ spec: { template: { spec: { tolerations } } } })}'`);
  world.watchers.add(({ kind, before }) => assert(kind !== "Pod" || before || ++created < 100, "It loops"));
  run("kubectl taint nodes --all repair:NoExecute; sleep 5");
  assertEquals(created, 6);
});
