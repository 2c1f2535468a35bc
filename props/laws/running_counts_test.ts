/** What the controllers and the kubelet count or share, in place of a look at each pod, changes no answer. */
import { byKey, conditionOf, controllerOf, controllerReference } from "../../lib/api/metadata.ts";
import { isActive, isReady } from "../../lib/api/pods.ts";
import type { ConfigMap, ContainerStatus, KubeObject, Pod, ReplicaSet } from "../../lib/api/types.ts";
import { create, revise } from "../../lib/apiserver/calls.ts";
import { groupBy } from "../../lib/base/records.ts";
import { timeOf, timestamp } from "../../lib/base/time.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { surplusOf } from "../../lib/controllers/replica_set/surplus.ts";
import { rosterOf } from "../../lib/controllers/shared/roster.ts";
import { candidateFor, orderAt } from "../../lib/controllers/shared/scale_down_order.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { testPod, ZONE } from "../../lib/scheduler/test_objects.ts";
import { testShell } from "../../lib/shell/testing.ts";
import { defineLookup } from "../../lib/world/lookups.ts";
import { settle } from "../../lib/world/loop.ts";
import { commit, forkWorld, type World } from "../../lib/world/world.ts";
import { law } from "../law.ts";

const EMPTY = createWorld({ nodes: "3x2cpu/4Gi" });

function workload(kind: string, name: string, container: object, more: object = {}): KubeObject {
  const spec = { containers: [{ name: "app", image: "app", ...container }] };
  const template = { metadata: { labels: { app: name, tier: "front" } }, spec };
  const selector = { matchLabels: { app: name } };
  return { apiVersion: "apps/v1", kind, metadata: { name }, spec: { selector, template, ...more } };
}

const apply = (object: object): string => `kubectl apply -f - <<'EOF'\n${JSON.stringify(object)}\nEOF`;

/** POD stands for one of the pods. */
const command = fc.oneof(
  fc.nat(7).map((count) => `kubectl scale replicaset/web --replicas=${count}`),
  fc.constantFrom(
    "kubectl label pod POD app-",
    "kubectl label pod POD tier-",
    "kubectl label pods --all --overwrite app=web",
    "kubectl label pods --all tier-",
    "kubectl label pods --all app-",
    "kubectl delete pod POD --wait=false",
    "sleep 10",
    "sleep 6",
    `kubectl patch replicaset/web -p '{"spec": {"minReadySeconds": 30}}'`,
  ),
);

law({
  says: "A ReplicaSet has the pods that it selects, as many as it wants, and its status counts them.",
  when:
    "The cluster has settled. Pods may be Pending, not yet Ready or terminating, and may lose or regain their labels.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: fc.record({
    commands: fc.array(fc.tuple(command, fc.nat()), { minLength: 6, maxLength: 10 }),
    minReadySeconds: fc.constantFrom(0, 0, 3),
  }),
  runs: 20,
  holds({ commands, minReadySeconds }) {
    const { run, session: { world } } = testShell({ nodes: "2x2cpu/4Gi" });
    const readinessProbe = { tcpSocket: { port: 80 }, initialDelaySeconds: 5 };
    const lifecycle = { preStop: { sleep: { seconds: 5 } } };
    const container = { readinessProbe, lifecycle, resources: { requests: { cpu: "700m" } } };
    run(apply(workload("ReplicaSet", "web", container, { replicas: 3, minReadySeconds })));
    for (const [line, choice] of commands) {
      const before = world.store.list("Pod", "default");
      run(line.replace("POD", before[choice % before.length]?.metadata.name ?? "none"));
      const { spec, status = {} } = world.store.get("ReplicaSet", "default", "web")!;
      const active = world.store.list("Pod", "default").filter(isActive);
      const selected = active.filter(({ metadata }) => metadata.labels?.app === "web");
      assertEquals(active.filter(controllerOf), selected);
      const { replicas, readyReplicas = 0, availableReplicas = 0, fullyLabeledReplicas = 0 } = status;
      const readySince = selected.filter(isReady).map((pod) => conditionOf(pod, "Ready")!.lastTransitionTime);
      assertEquals([spec.replicas, replicas, readyReplicas, availableReplicas, fullyLabeledReplicas], [
        selected.length,
        selected.length,
        readySince.length,
        readySince.filter((time) => timeOf(time) + (spec.minReadySeconds ?? 0) <= world.now).length,
        selected.filter(({ metadata }) => metadata.labels?.tier).length,
      ]);
    }
  },
});

const podState = fc.record({
  set: fc.constantFrom(0, 0, 1),
  nodeName: fc.constantFrom(undefined, "a", "a", "b", "b", "c", "d"),
  phase: fc.constantFrom("Running", "Running", "Running", "Running", "Pending", "Failed"),
  restartCount: fc.constantFrom(0, 0, 1),
  /** In seconds. */
  age: fc.constantFrom(10, 1000),
});

law({
  says: "A ReplicaSet gives up the pods that come first when all of them are sorted afresh.",
  when: "Always: as pods come, change and go, its own and those of the Deployment's other ReplicaSet.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: fc.record({
    writes: fc.array(fc.tuple(fc.nat(11), fc.option(podState), fc.nat(2)), { minLength: 20, maxLength: 30 }),
    sharedTimes: fc.constantFrom<string[]>(["created", "ready"], ["created"], ["ready"]),
  }),
  runs: 30,
  holds({ writes, sharedTimes }) {
    const world = forkWorld(EMPTY);
    const deployment = create(world, workload("Deployment", "web", {}));
    const sets = ["old", "new"].map((name) => {
      const metadata = { name, ownerReferences: [controllerReference(deployment)] };
      return create(world, { ...workload("ReplicaSet", "web", {}), metadata });
    });
    for (const [index, state, more] of writes) {
      const name = `pod-${index}`;
      const before = world.store.get("Pod", "default", name);
      const time = (of: string): string => timestamp(world.now - (sharedTimes.includes(of) ? 0 : state!.age));
      const after: Pod | null = state && {
        ...testPod("", {}, { nodeName: state.nodeName }),
        metadata: {
          name,
          namespace: "default",
          uid: name,
          labels: { app: "web" },
          creationTimestamp: time("created"),
          ownerReferences: [controllerReference(sets[state.set])],
        },
        status: {
          phase: state.phase,
          conditions: [{ type: "Ready", status: "True", lastTransitionTime: time("ready") }],
          containerStatuses: [{ name: "app", restartCount: state.restartCount } as ContainerStatus],
        },
      };
      if (before || after) commit(world, "Pod", before, after ?? undefined);
      const active = world.store.list("Pod", "default").filter(isActive);
      const byNode = groupBy(active, ({ spec }) => spec.nodeName);
      const sorted = active.filter((pod) => controllerOf(pod)!.name === "old")
        .map((pod) => candidateFor(pod, { crowding: byNode.get(pod.spec.nodeName)!.length }))
        .sort(orderAt(world.now)).map(({ pod }) => pod);
      assertEquals(
        surplusOf(world, sets[0], rosterOf(world, sets[0], null), 1 + more),
        sorted.slice(0, 1 + more),
      );
    }
  },
});

law({
  says: "A new replica runs its own command, though another started in the same second.",
  when: "The command reads a ConfigMap, which may have changed in between.",
  lesson: "01-how-a-pod-reaches-a-node",
  // Podlab cannot tell what `exit soon` does, so such a container is taken to run on.
  given: fc.array(fc.constantFrom("soon", "1"), { minLength: 3, maxLength: 5 }),
  runs: 8,
  holds(codes) {
    const world = forkWorld(EMPTY);
    const settings = create(world, {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "settings" },
    }) as ConfigMap;
    const container = {
      command: ["sh", "-c", "exit $CODE"],
      envFrom: [{ configMapRef: { name: "settings" } }],
    };
    const set = create(world, workload("ReplicaSet", "web", container)) as ReplicaSet;
    for (const [i, code] of codes.entries()) {
      revise(world, settings, { data: { CODE: code } });
      revise(world, set, { spec: { ...set.spec, replicas: i + 1 } });
      settle(world);
    }
    assertEquals(world.store.list("Pod", "default").map(isReady), codes.map((code) => code === "soon"));
  },
});

law({
  says: "A check finds each workload that is bound to crash, however many others it follows.",
  when: "The workloads crash after different times, or never.",
  lesson: "23-check-your-manifests",
  given: fc.array(fc.constantFrom(0, 3, 20), { minLength: 2, maxLength: 4 }),
  runs: 5,
  holds(lifetimes) {
    const items = lifetimes.map((seconds, i) =>
      workload("Deployment", `app-${i}`, {
        image: "busybox",
        command: ["sh", "-c", seconds ? `sleep ${seconds}; exit 1` : "sleep 1d"],
      })
    );
    const files = { "app.json": JSON.stringify({ apiVersion: "v1", kind: "List", items }) };
    const { findings } = JSON.parse(
      testShell({ nodes: "none", files }).run("podlab check app.json --nodes 1x2cpu/4Gi -o json").out,
    );
    const failing = (findings as { rule: string; object: string }[]).filter(({ rule }) =>
      rule === "pod-failing"
    );
    assertEquals(
      failing.map(({ object }) => object),
      lifetimes.flatMap((seconds, i) => seconds ? [`Deployment/app-${i}`] : []),
    );
  },
});

law({
  says: "A disk is made in the same zone by a cluster that has made others, and by a fresh copy of it.",
  when: "The claim binds at once. Nodes may have moved between zones.",
  lesson: "27-volumes-and-devices",
  given: fc.array(fc.tuple(fc.nat(2), fc.constantFrom("x", "y", "z")), { minLength: 4, maxLength: 6 }),
  runs: 10,
  holds(moves) {
    const world = forkWorld(EMPTY);
    create(world, {
      apiVersion: "storage.k8s.io/v1",
      kind: "StorageClass",
      metadata: { name: "disk" },
      provisioner: "disk.example.com",
    });
    const spec = {
      storageClassName: "disk",
      accessModes: ["ReadWriteOnce"],
      resources: { requests: { storage: "1Gi" } },
    };
    const provision = (world: World, name: string): unknown => {
      create(world, { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name }, spec });
      settle(world);
      return world.store.list("PersistentVolume").map(({ spec }) => spec.nodeAffinity);
    };
    for (const [i, [index, zone]] of moves.entries()) {
      const node = world.store.list("Node")[index];
      revise(world, node, { metadata: { labels: { ...node.metadata.labels, [ZONE]: zone } } });
      const copy = forkWorld(world);
      assertEquals(provision(world, `data-${i}`), provision(copy, `data-${i}`));
    }
  },
});

const secretsByLabel = defineLookup("Secret", ({ metadata }) => Object.keys(metadata.labels ?? {}));

law({
  says: "A lookup holds the objects that a scan would find, however seldom it is read.",
  when: "Always: as objects of its kind and of others come, move between its groups, and go.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: fc.array(
    fc.record({
      kind: fc.constantFrom("Secret", "Secret", "ConfigMap"),
      name: fc.constantFrom("one", "two", "three"),
      groups: fc.option(fc.subarray(["a", "b"])),
      reads: fc.boolean(),
    }),
    { minLength: 15, maxLength: 25 },
  ),
  runs: 30,
  holds(writes) {
    const world = forkWorld(EMPTY);
    for (const { kind, name, groups, reads } of writes) {
      const before = world.store.get(kind, "default", name);
      const labels = groups && Object.fromEntries(groups.map((group) => [group, ""]));
      const after = labels &&
        { apiVersion: "v1", kind, metadata: { name, namespace: "default", uid: kind + name, labels } };
      if (before || after) commit(world, kind, before, after ?? undefined);
      for (const group of reads ? ["a", "b"] : []) {
        const scanned = world.store.list("Secret").filter(({ metadata }) => group in metadata.labels!);
        assertEquals(secretsByLabel(world, group).sort(byKey), scanned.sort(byKey));
      }
    }
  },
});
