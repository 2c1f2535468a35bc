/** What the controllers and the volume plugins keep between turns only saves work. */
import { matchesSelector } from "../../lib/api/matching/selectors.ts";
import { byKey } from "../../lib/api/metadata.ts";
import { isReachableFrom } from "../../lib/api/storage.ts";
import type {
  LabelSelector,
  PersistentVolume,
  PersistentVolumeClaim,
  Requirement,
} from "../../lib/api/types.ts";
import { provisioner } from "../../lib/controllers/storage/provisioner.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { HOST, testNode, ZONE } from "../../lib/scheduler/test_objects.ts";
import { VolumeCatalog } from "../../lib/scheduler/volume_catalog.ts";
import { mismatches, reservedVolume, sizeOf } from "../../lib/scheduler/volume_matching.ts";
import { testShell } from "../../lib/shell/testing.ts";
import type { Controller } from "../../lib/world/world.ts";
import { law } from "../law.ts";

const NODES = ["a", "b", "c"].map((name, i) => testNode(name, { [HOST]: name, [ZONE]: "xy"[i % 2] }));
const within = (key: string, ...values: string[]) => ({ key, operator: "In", values });
const mostly = <T>(usual: T, ...others: T[]) => fc.constantFrom(usual, usual, usual, ...others);
const storage = fc.constantFrom("1Gi", "2Gi", "3Gi");
const storageClassName = mostly("disk", "other");

const volumes = fc.record({
  storage,
  storageClassName,
  labels: mostly({ tier: "fast" }, { tier: "slow" }),
  accessModes: mostly(["ReadWriteOnce"], ["ReadWriteOnce", "ReadOnlyMany"]),
  phase: mostly("Available", "Pending"),
  holder: fc.nat(40),
  terms: fc.constantFrom<Requirement[][] | undefined>(
    undefined,
    [[within(HOST, "a")]],
    [[within(ZONE, "x"), within(HOST, "b", "c")]],
    [[within(ZONE, "y")], [within(HOST, "c")]],
    [[within(HOST, "a")], [{ ...within(ZONE, "x"), operator: "NotIn" }]],
  ),
}).map(({ storage, labels, phase, holder, terms, ...spec }) => (name: string): PersistentVolume => ({
  apiVersion: "v1",
  kind: "PersistentVolume",
  metadata: { name, labels },
  spec: {
    ...spec,
    capacity: { storage },
    claimRef: holder === 20 ? { namespace: "default", name: "data" } : undefined,
    nodeAffinity: terms &&
      { required: { nodeSelectorTerms: terms.map((matchExpressions) => ({ matchExpressions })) } },
  },
  status: { phase },
}));

const claims = fc.record({
  storageClassName,
  accessModes: mostly(["ReadWriteOnce"], ["ReadOnlyMany"]),
  resources: storage.map((storage) => ({ requests: { storage } })),
  selector: fc.constantFrom<LabelSelector | undefined>(undefined, { matchLabels: { tier: "fast" } }, {
    matchExpressions: [within("tier", "slow", "rare")],
  }),
}).map((spec): PersistentVolumeClaim => ({
  apiVersion: "v1",
  kind: "PersistentVolumeClaim",
  metadata: { namespace: "default", name: "data" },
  spec,
}));

/** The volumes that the claim could have, the smallest first. */
function scan(claim: PersistentVolumeClaim, all: PersistentVolume[]): PersistentVolume[] {
  const reserved = reservedVolume(claim, all);
  return reserved
    ? [reserved]
    : all.filter((volume) =>
      !volume.spec.claimRef && volume.status?.phase === "Available" &&
      matchesSelector(claim.spec.selector ?? {}, volume.metadata.labels) &&
      mismatches(volume, claim).length === 0
    ).sort((a, b) => sizeOf(a) - sizeOf(b) || byKey(a, b));
}

law({
  says: "A claim gets the smallest volume that suits it, however the volumes came and went.",
  when: "One that is reserved for it comes first. If it binds at once, fewer access modes count before size.",
  lesson: "27-volumes-and-devices",
  given: fc.tuple(claims, fc.array(fc.tuple(fc.nat(60), fc.option(volumes)), { maxLength: 70, size: "max" })),
  runs: 40,
  reaches: { "there is a choice": 0.3 },
  holds([claim, writes], seen) {
    const stored = new Map<number, PersistentVolume | undefined>();
    const catalog = new VolumeCatalog([]);
    for (const [id, make] of writes) {
      const after = make?.(`v${id}`);
      catalog.apply({ kind: "PersistentVolume", before: stored.get(id), after });
      stored.set(id, after);
      const suitable = scan(claim, [...stored.values()].flatMap((volume) => volume ?? []));
      const byModes = suitable.toSorted((a, b) => a.spec.accessModes!.length - b.spec.accessModes!.length);
      assertEquals(catalog.bestFor(claim)?.metadata.name, byModes[0]?.metadata.name);
      const choose = catalog.chooserFor(claim);
      for (const node of NODES) {
        const near = suitable.filter((volume) => isReachableFrom(volume, node));
        const chosen = [choose?.(node, []), choose?.(node, near.slice(0, 1))];
        assertEquals(chosen.map((each) => each?.metadata.name), [0, 1].map((i) => near[i]?.metadata.name));
        seen("there is a choice", near.length > 1);
      }
    }
  },
});

const apply = (apiVersion: string, kind: string, name: string, fields: object): string =>
  `kubectl apply -f - <<'EOF'\n${JSON.stringify({ apiVersion, kind, metadata: { name }, ...fields })}\nEOF`;
const workload = (kind: string, name: string, more: object): string =>
  apply("apps/v1", kind, name, {
    spec: {
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name } }, spec: { containers: [{ name, image: "app:1" }] } },
      ...more,
    },
  });
const limit = (node: string, count: number): string =>
  apply("storage.k8s.io/v1", "CSINode", node, {
    spec: { drivers: [{ name: "disk.example.com", nodeID: node, allocatable: { count } }] },
  });
const DISK = { storageClassName: "disk", accessModes: ["ReadWriteOnce"] };
const volume = (name: string, storage = "1Gi"): string =>
  apply("v1", "PersistentVolume", name, {
    spec: { ...DISK, capacity: { storage }, csi: { driver: "disk.example.com", volumeHandle: name } },
  });

const openings = fc.record({
  provisioner: fc.constantFrom("disk.example.com", "kubernetes.io/no-provisioner"),
  volumeBindingMode: fc.constantFrom("Immediate", "WaitForFirstConsumer"),
  podManagementPolicy: fc.constantFrom("OrderedReady", "Parallel"),
  minReadySeconds: fc.constantFrom(0, 7),
  rollingUpdate: fc.constantFrom({ maxUnavailable: 1 }, { maxUnavailable: 0, maxSurge: 2 }),
}).map(({ podManagementPolicy, minReadySeconds, rollingUpdate, ...storageClass }) => [
  apply("storage.k8s.io/v1", "StorageClass", "disk", storageClass),
  ...[1, 2, 3].flatMap((n) => [limit(`node-${n}`, n === 1 ? 2 : 1), volume(`v${n}`)]),
  workload("DaemonSet", "agent", { minReadySeconds, updateStrategy: { rollingUpdate } }),
  workload("StatefulSet", "db", {
    replicas: 4,
    minReadySeconds,
    podManagementPolicy,
    persistentVolumeClaimRetentionPolicy: { whenDeleted: "Delete" },
    volumeClaimTemplates: [
      { metadata: { name: "data" }, spec: { ...DISK, resources: { requests: { storage: "1Gi" } } } },
    ],
  }),
  "sleep 30",
  volume("too-small", "1Mi"),
  volume("late"),
]);

const ordinal = fc.nat(3);
const node = fc.constantFrom("node-1", "node-2", "node-3");
const commands = fc.oneof(
  fc.constantFrom("statefulset/db", "daemonset/agent").map((set) =>
    `kubectl rollout restart ${set}; sleep 9`
  ),
  fc.nat(6).map((count) => `kubectl scale statefulset/db --replicas=${count}`),
  ordinal.map((n) => `kubectl delete pod db-${n} --wait=false`),
  ordinal.map((n) => `kubectl label pod db-${n} app-; sleep 1; kubectl label pod db-${n} app=db`),
  ordinal.map((n) => `kubectl patch pvc data-db-${n} -p '{"metadata":{"ownerReferences":null}}'`),
  ordinal.map((n) => volume(`w${n}`)),
  node.map((name) => `kubectl delete csinode ${name}`),
  node.map((name) => `kubectl taint node ${name} a=b:NoExecute; sleep 40; kubectl taint node ${name} a-`),
  fc.constantFrom("kubectl delete pods -l app=agent --wait=false", "sleep 20"),
);

function forgetful(controller: Controller): Controller {
  // The scheduler knows the provisioner by its identity.
  return controller === provisioner ? controller : {
    ...controller,
    reconcile(world, key) {
      world.indexes.clear();
      controller.reconcile(world, key);
    },
  };
}

function writesOf(script: string[], forgets: boolean): string[] {
  const { run, session: { world } } = testShell({ nodes: "3x2cpu/4Gi" });
  if (forgets) Object.assign(world, { controllers: world.controllers.map(forgetful) });
  const writes: string[] = [];
  world.watchers.add(({ time, before, after }) =>
    writes.push(JSON.stringify([time, after ?? before!.metadata.name]))
  );
  for (const command of script) run(command);
  return writes;
}

law({
  says: "StatefulSets, DaemonSets and volumes fare the same if every turn starts from the objects alone.",
  when: "Always. This is Podlab's promise about its own shortcuts.",
  lesson: "27-volumes-and-devices",
  given: fc.tuple(openings, fc.array(commands, { minLength: 6, maxLength: 9 }))
    .map(([opening, rest]) => [...opening, ...rest, "sleep 60"]),
  runs: 8,
  script: (script) => script.join("\n"),
  holds: (script) => assertEquals(writesOf(script, false), writesOf(script, true)),
});

const agentSpec = { containers: [{ name: "agent", image: "app:1" }], nodeSelector: { pool: "gpu" } };

law({
  says: "A DaemonSet with a node selector has one pod on each node that has the labels, and none elsewhere.",
  when: "Always: as nodes gain and lose the labels, and as it adopts pods that run on other nodes.",
  lesson: "27-volumes-and-devices",
  given: fc.array(fc.tuple(node, fc.constantFrom("pool=gpu", "pool=gpu", "pool-", "stray")), {
    minLength: 4,
    maxLength: 7,
  }),
  runs: 12,
  holds(steps) {
    const { run, session: { world } } = testShell({ nodes: "3x2cpu/4Gi" });
    const metadata = { labels: { app: "agent" } };
    run(workload("DaemonSet", "agent", { template: { metadata, spec: agentSpec } }));
    for (const [i, [nodeName, change]] of steps.entries()) {
      const spec = { containers: agentSpec.containers, nodeName };
      run(
        change === "stray"
          ? apply("v1", "Pod", "", { metadata: { ...metadata, name: `stray-${i}` }, spec })
          : `kubectl label node ${nodeName} ${change} --overwrite`,
      );
      run("sleep 40");
      const labelled = world.store.list("Node").filter(({ metadata }) => metadata.labels!.pool);
      const hosts = world.store.list("Pod", "default").map(({ spec }) => spec.nodeName);
      assertEquals(hosts.sort(), labelled.map(({ metadata }) => metadata.name));
    }
  },
});
