import { attempt } from "../api/errors.ts";
import type { KubeObject, ResourceList } from "../api/types.ts";
import { create, remove, update } from "../apiserver/calls.ts";
import { getObject } from "../apiserver/reading.ts";
import { createWorld } from "../cluster/bootstrap.ts";
import { assertEquals } from "../dev_deps.ts";
import { manifest, quota, workload } from "../manifest/test_manifests.ts";
import { settle, sleep } from "../world/loop.ts";
import { forkWorld, type World } from "../world/world.ts";

const spec = { containers: [{ name: "app", image: "app" }] };

function limitedTo(hard: object): World {
  const world = createWorld({ nodes: "1x4cpu/8Gi" });
  create(world, quota(hard));
  return world;
}

function addPod(world: World, name: string, metadata = {}): KubeObject {
  return create(world, manifest("Pod", name, spec, metadata));
}

function used(world: World): ResourceList | undefined {
  settle(world);
  return getObject(world, "ResourceQuota", "default", "team").status?.used;
}

Deno.test("a quota stops a ReplicaSet, which recovers at its next retry once there is room", () => {
  const world = limitedTo({ pods: 2 });
  create(world, workload("ReplicaSet", "web", spec, { replicas: 5 }));
  const failure = () => getObject(world, "ReplicaSet", "default", "web").status?.conditions?.[0].reason;
  sleep(world, 60);
  assertEquals([used(world), failure()], [{ pods: "2" }, "FailedCreate"]);
  update(world, quota({ pods: 9 }));
  assertEquals(used(world), { pods: "2" });
  sleep(world, 60);
  assertEquals([used(world), failure()], [{ pods: "5" }, undefined]);
});

Deno.test("a pod that is stuck Terminating stops counting, except as an object", () => {
  const world = createWorld({ nodes: "none" });
  create(world, quota({ pods: 1, "count/pods": 5 }));
  remove(world, addPod(world, "stuck", { finalizers: ["example.com/hold"] }));
  assertEquals(used(world), { pods: "1", "count/pods": "1" });
  sleep(world, 2);
  assertEquals(used(world), { pods: "0", "count/pods": "1" });
});

Deno.test("a fork counts for itself", () => {
  const world = limitedTo({ pods: 2 });
  addPod(world, "first");
  const fork = forkWorld(world);
  addPod(fork, "second");
  assertEquals(attempt(() => addPod(fork, "third"))?.reason, "Forbidden");
  assertEquals([used(world), used(fork)], [{ pods: "1" }, { pods: "2" }]);
});

Deno.test("a custom resource is counted once it is defined", () => {
  const world = limitedTo({ "count/widgets.example.com": 1 });
  assertEquals(used(world), undefined);
  const defined = {
    group: "example.com",
    scope: "Namespaced",
    names: { kind: "Widget", plural: "widgets" },
    versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }],
  };
  create(world, manifest("CustomResourceDefinition", "widgets.example.com", defined));
  assertEquals(used(world), { "count/widgets.example.com": "0" });
  const add = (name: string) =>
    create(world, { apiVersion: "example.com/v1", kind: "Widget", metadata: { name } });
  add("first");
  assertEquals(attempt(() => add("second"))?.reason, "Forbidden");
});
