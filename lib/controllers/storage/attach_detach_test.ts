import { assertEquals, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { deployment, fileOf, manifest } from "../../manifest/test_manifests.ts";
import { testShell } from "../../shell/testing.ts";

const claim = (name: string, mode = "ReadWriteOnce") =>
  manifest("PersistentVolumeClaim", name, {
    accessModes: [mode],
    resources: { requests: { storage: "1Gi" } },
  });
const DISKS = {
  ...manifest("StorageClass", "disks", undefined, {
    annotations: { "storageclass.kubernetes.io/is-default-class": "true" },
  }),
  provisioner: "disk.example.com",
  volumeBindingMode: "WaitForFirstConsumer",
};
const mounting = (source: object = { persistentVolumeClaim: { claimName: "data" } }) => ({
  containers: [{ name: "app", image: "app", volumeMounts: [{ name: "v", mountPath: "/v" }] }],
  volumes: [{ name: "v", ...source }],
});
const app = (name: string, replicas = 1, source?: object) =>
  deployment(name, replicas, "0", mounting(source));
const shellWith = (objects: unknown[]) =>
  testShell({ nodes: "2x2cpu/8Gi", files: { "app.yaml": fileOf(objects) } });
const check = (objects: unknown[], flags = "", nodes = "2x2cpu/8Gi") =>
  shellWith(objects).run(`podlab check app.yaml --nodes ${nodes} ${flags}`);

Deno.test("a rolling update or a second replica waits for a disk that another node has", () => {
  const rollout = check([DISKS, claim("data"), app("web")], "--zones 3 --rollout", "6x2cpu/8Gi");
  for (const { code, out } of [rollout, check([claim("data"), app("web", 2)])]) {
    assertEquals(code, 1);
    assertStringIncludes(out, "Multi-Attach");
  }
});

Deno.test("volumes that are shared, or not attached, hold nothing back", () => {
  const driver = manifest("CSIDriver", "disk.example.com", { attachRequired: false });
  assertEquals(check([DISKS, driver, claim("data"), app("web", 2)]).code, 0);
  assertEquals(check([DISKS, claim("data", "ReadWriteMany"), app("web", 2)]).code, 0);
  assertEquals(check([app("web", 2, { gcePersistentDisk: { pdName: "a", readOnly: true } })]).code, 0);
  assertEquals(check([app("web", 2, { gcePersistentDisk: { pdName: "a" } })]).code, 1);
});

Deno.test("no seed lets two workloads share a disk by a tie", () => {
  for (const seed of [1, 2, 3, 4]) {
    assertEquals(check([claim("data"), app("a"), app("b")], `--seed ${seed}`, "2x640cpu/2560Gi").code, 1);
  }
});

Deno.test("a dead node gives up a disk 6 minutes after its pod has gone, or once it is out of service", () => {
  const taint = "kubectl taint node $NODE node.kubernetes.io/out-of-service=:NoExecute";
  for (const ending of ["sleep 2", taint]) {
    const { run } = shellWith([DISKS, claim("data"), app("web")]);
    const phase = (): string => run("kubectl get pods -o jsonpath={.items[0].status.phase}").out;
    run(`kubectl apply -f app.yaml; NODE=$(kubectl get pods -o jsonpath={.items[0].spec.nodeName})
      podlab fail $NODE; sleep 60; kubectl delete pods --all --force --grace-period=0; sleep 359`);
    assertEquals(phase(), "Pending");
    assertStringIncludes(run("kubectl get events").out, "Volume is already exclusively attached to one node");
    run(ending);
    assertEquals(phase(), "Running");
  }
});

Deno.test("a removed plugin and a pinned pod's missing claim fail a check, mounted or not", () => {
  const faults = { glusterfs: { glusterfs: { endpoints: "a", path: "a" } }, "claim data": undefined };
  for (const [words, source] of Object.entries(faults)) {
    for (const more of [{}, { containers: [{ name: "app", image: "app" }] }]) {
      const { code, out } = check([
        manifest("Pod", "p", { nodeName: "node-1", ...mounting(source), ...more }),
      ]);
      assertEquals(code, 1);
      assertStringIncludes(out.replace(/\s+/g, " "), words);
    }
  }
});

Deno.test("a node takes no more disks than its CSINode allows, and the next pod goes when one is free", () => {
  const drivers = [{ name: "disk.example.com", nodeID: "a", allocatable: { count: 1 } }];
  const { run } = shellWith([
    DISKS,
    ...["node-1", "node-2"].map((name) => manifest("CSINode", name, { drivers })),
    ...["a", "b", "c"].flatMap((
      name,
    ) => [claim(name), app(name, 1, { persistentVolumeClaim: { claimName: name } })]),
  ]);
  run("kubectl apply -f app.yaml");
  assertMatch(run("podlab why deployment/c").out, /exceed max volume count[^]*Add 1 node/);
  assertEquals(run("kubectl delete deployment a; kubectl rollout status deployment/c").code, 0);
});
