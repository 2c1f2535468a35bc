import { create, remove } from "../../apiserver/calls.ts";
import { createWorld } from "../../cluster/bootstrap.ts";
import { inZones, shapedNodes } from "../../cluster/node_sets.ts";
import { assertEquals } from "../../dev_deps.ts";
import { manifest, pod } from "../../manifest/test_manifests.ts";
import { settle } from "../../world/loop.ts";

const SPEC = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
const claim = (name: string) => manifest("PersistentVolumeClaim", name, SPEC);
const defaultClass = (fields = {}) => ({
  apiVersion: "storage.k8s.io/v1",
  kind: "StorageClass",
  metadata: { name: "disk", annotations: { "storageclass.kubernetes.io/is-default-class": "true" } },
  provisioner: "disk.example.com",
  ...fields,
});
const volumes = [{ name: "scratch", ephemeral: { volumeClaimTemplate: { spec: SPEC } } }];
const podWithScratch = (name: string) => pod(name, "1", { volumes });

function cluster(objects: unknown[], disabled: string[] = []) {
  const config = { controllers: { disabled } };
  const world = createWorld({ nodes: inZones(shapedNodes("3x1cpu/1Gi"), 3), config });
  for (const object of objects) create(world, object);
  settle(world);
  const zones = () =>
    world.store.list("PersistentVolume").map(({ spec }) =>
      spec.nodeAffinity!.required!.nodeSelectorTerms![0].matchExpressions![0].values![0]
    ).sort();
  const phases = () => world.store.list("PersistentVolumeClaim").map(({ status }) => status?.phase);
  return { world, zones, phases };
}

Deno.test("pods that arrive together each get a volume in their own node's zone, which goes with the pod", () => {
  const waiting = defaultClass({ volumeBindingMode: "WaitForFirstConsumer" });
  const { world, zones } = cluster([waiting, ...["a", "b", "c"].map(podWithScratch)]);
  assertEquals(zones(), ["zone-a", "zone-b", "zone-c"]);
  remove(world, world.store.list("Pod").find(({ spec }) => spec.nodeName === "node-2")!);
  settle(world);
  assertEquals(zones(), ["zone-a", "zone-c"]);
});

Deno.test("Immediate claims take the allowed zones in turn", () => {
  const allowedTopologies = [{
    matchLabelExpressions: [{ key: "topology.kubernetes.io/zone", values: ["zone-b", "zone-c"] }],
  }];
  const { zones } = cluster([defaultClass({ allowedTopologies }), claim("data-0"), claim("data-1")]);
  assertEquals(zones(), ["zone-b", "zone-c"]);
});

Deno.test("a claim takes a default class that comes later, and Retain keeps its volume", () => {
  const { world, phases } = cluster([claim("data")]);
  assertEquals(phases(), ["Pending"]);
  create(world, defaultClass({ reclaimPolicy: "Retain" }));
  settle(world);
  assertEquals(phases(), ["Bound"]);
  remove(world, world.store.list("PersistentVolumeClaim")[0]);
  settle(world);
  assertEquals(world.store.list("PersistentVolume").map(({ status }) => status?.phase), ["Released"]);
});

Deno.test("a claim stays Pending where nothing provisions", () => {
  assertEquals(cluster([defaultClass(), claim("data")], ["provisioner"]).phases(), ["Pending"]);
  const manual = defaultClass({ provisioner: "kubernetes.io/no-provisioner" });
  assertEquals(cluster([manual, claim("data")]).phases(), ["Pending"]);
});
