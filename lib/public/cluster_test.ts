import { ApiError, Cluster, InputError, type Pod, qosClass, schedule } from "../../mod.ts";
import { assert, assertEquals, assertNotEquals, assertThrows } from "../dev_deps.ts";
import { manifest } from "../manifest/test_manifests.ts";

const pod = (name: string, spec = {}) =>
  manifest("Pod", name, { containers: [{ name: "app", image: "nginx" }], ...spec });

Deno.test("Cluster: the lab has four nodes, and no pod outside kube-system", () => {
  const cluster = new Cluster();
  const names = cluster.list("Node").map((node) => node.metadata.name);
  assertEquals(names, ["kube-control1", "kube-node1", "kube-node2", "kube-node3"]);
  assertEquals(cluster.list("po", "default"), []);
  assert(cluster.list("Pod").every((each) => each.status?.phase === "Running"));
});

Deno.test("Cluster: apply neither changes nor keeps the caller's object", () => {
  const cluster = new Cluster();
  const mine = pod("web");
  cluster.apply(mine);
  assertEquals(mine, pod("web"));
  mine.spec.containers[0].image = "other";
  assertEquals(cluster.get("Pod", "web")?.spec.containers[0].image, "nginx");
  assertThrows(() => cluster.get("Pod", "web")!.spec.nodeName = "elsewhere", TypeError);
});

Deno.test("Cluster: frozen objects do not get in the controllers' way", () => {
  const cluster = new Cluster();
  cluster.watch(() => {});
  cluster.run(
    "kubectl create deployment web --image=nginx --replicas=2\nkubectl scale deployment web --replicas=5",
  );
  cluster.delete("Pod", cluster.list("Pod", "default")[0].metadata.name);
  assertEquals(cluster.get("Deployment", "web")?.status?.availableReplicas, 5);
});

Deno.test("Cluster: a refusal names the line and stores nothing", () => {
  const cluster = new Cluster();
  const text =
    "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  nodeselect: {}\n  containers: [{name: a, image: a}]";
  assertThrows(() => cluster.apply(text), ApiError, "line 5: ");
  assertEquals(cluster.get("Pod", "web"), undefined);
  assertThrows(() => cluster.list("Pud"), InputError, '"Pud"');
});

Deno.test("Cluster: a watch sees a pod created, bound and started", () => {
  const cluster = new Cluster({ nodes: "1x2cpu/4Gi" });
  const seen: unknown[] = [];
  const stop = cluster.watch(({ after }) =>
    seen.push([(after as Pod).spec.nodeName, (after as Pod).status?.phase])
  );
  cluster.apply(pod("web"));
  stop();
  cluster.apply(pod("unseen"));
  assertEquals(seen, [[undefined, "Pending"], ["node-1", "Pending"], ["node-1", "Pending"], [
    "node-1",
    "Running",
  ]]);
});

Deno.test("Cluster: the seed decides generated names", () => {
  const names = (seed: number) => {
    const cluster = new Cluster({ seed });
    cluster.run("kubectl create deployment web --image=nginx --replicas=3");
    return cluster.list("Pod", "default").map((each) => each.metadata.name);
  };
  assertEquals(names(7), names(7));
  assertNotEquals(names(7), names(8));
});

Deno.test("schedule: agrees with the cluster, and refuses an invalid pod", () => {
  const cluster = new Cluster();
  cluster.apply(pod("first", { nodeName: "kube-node1" }));
  const decision = schedule(pod("web"), [...cluster.list("Node"), ...cluster.list("Pod")]);
  cluster.apply(pod("web"));
  assertEquals(decision.nodes, cluster.why("web")?.nodes);
  assertThrows(
    () => schedule(pod("web", { containers: [] }), []),
    ApiError,
    "spec.containers: Required value",
  );
});

Deno.test("qosClass: refuses what is no pod", () => {
  assertEquals(qosClass(pod("web")), "BestEffort");
  assertThrows(() => qosClass({ apiVersion: "v1", kind: "Service" }), InputError, "Expected a Pod");
});

Deno.test("Cluster: a custom kind that is named PersistentVolume can be deleted", () => {
  const cluster = new Cluster();
  cluster.apply({ apiVersion: "example.com/v1", kind: "PersistentVolume", metadata: { name: "x" } });
  cluster.delete("persistentvolumes.example.com", "x");
  assertEquals(cluster.list("persistentvolumes.example.com"), []);
});

Deno.test("Cluster: the beta annotations name the default StorageClass, and a claim's own", () => {
  const cluster = new Cluster();
  cluster.apply({
    apiVersion: "storage.k8s.io/v1",
    kind: "StorageClass",
    metadata: { name: "old", annotations: { "storageclass.beta.kubernetes.io/is-default-class": "true" } },
    provisioner: "example.com/disk",
  });
  const classGiven = (name: string, annotations: object) => {
    const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
    cluster.apply(manifest("PersistentVolumeClaim", name, spec, { annotations }));
    return cluster.get("PersistentVolumeClaim", name)!.spec.storageClassName;
  };
  assertEquals(classGiven("plain", {}), "old");
  assertEquals(classGiven("annotated", { "volume.beta.kubernetes.io/storage-class": "fast" }), undefined);
});
