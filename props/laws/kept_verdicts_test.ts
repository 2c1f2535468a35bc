/** What the scheduler keeps from one workload to the next, or knows of those who wait, changes no answer. */
import type { KubeObject, Pod } from "../../lib/api/types.ts";
import { Listeners } from "../../lib/controllers/scheduler/listeners.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { pluginsOf } from "../../lib/scheduler/profile.ts";
import { schedulePod } from "../../lib/scheduler/schedule.ts";
import { HOST, testNode, testPod, ZONE } from "../../lib/scheduler/test_objects.ts";
import { sometimes } from "../arbitraries/choices.ts";
import { pod } from "../arbitraries/placement.ts";
import { profileNamed, readProfiles } from "../arbitraries/profiles.ts";
import { law } from "../law.ts";
import { placerDesk } from "../placer_desk.ts";

const DRIVER = "disk.example.com";
const NAMES = ["a", "b", "c", "d"];

function made(kind: string, name: string, fields: object, namespace?: string): KubeObject {
  return { apiVersion: "v1", kind, metadata: { name, namespace }, ...fields };
}

const zone = fc.constantFrom("x", "y");
const size = fc.constantFrom("1Gi", "2Gi");
const place = fc.oneof(
  fc.constantFrom(...NAMES).map((name) => ({ key: HOST, operator: "In", values: [name] })),
  fc.record({ key: fc.constant(ZONE), operator: fc.constantFrom("In", "NotIn"), values: fc.tuple(zone) }),
);

const volumes = fc.tuple(fc.nat(3), size, place, fc.constantFrom("Available", "Available", "Bound"))
  .map(([id, storage, requirement, phase]) =>
    made("PersistentVolume", `v${id}`, {
      spec: {
        storageClassName: "disk",
        accessModes: ["ReadWriteOnce"],
        capacity: { storage },
        nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [requirement] }] } },
      },
      status: { phase },
    })
  );

const classOf = (provisioner: string): KubeObject =>
  made("StorageClass", "disk", { provisioner, volumeBindingMode: "WaitForFirstConsumer" });

const nodes = fc.tuple(fc.constantFrom(...NAMES), zone, fc.constantFrom("1", "2", "4")).map((
  [name, zone, cpu],
) => ({ ...testNode(name, { [ZONE]: zone }), status: { allocatable: { cpu, memory: "4Gi", pods: "9" } } }));

const writes = fc.oneof(
  { weight: 4, arbitrary: volumes },
  { weight: 2, arbitrary: nodes },
  { weight: 1, arbitrary: fc.constantFrom(DRIVER, "kubernetes.io/no-provisioner").map(classOf) },
  {
    weight: 1,
    arbitrary: fc.boolean().map((storageCapacity) =>
      made("CSIDriver", DRIVER, { spec: { storageCapacity } })
    ),
  },
  {
    weight: 2,
    arbitrary: fc.tuple(zone, size).map(([zone, capacity]) =>
      made("CSIStorageCapacity", zone, {
        storageClassName: "disk",
        capacity,
        nodeTopology: { matchLabels: { [ZONE]: zone } },
      })
    ),
  },
);

const arrival = fc.record({
  storage: fc.constantFrom("1Gi", "2Gi", "2Gi", undefined),
  /** It asks for the one claim that only a single pod may have. */
  isExclusive: sometimes(fc.constant(true), 6),
  hostPort: sometimes(fc.constantFrom(80, 81)),
  /** Before it comes, an object is written, and the pod at this position leaves. */
  write: writes,
  leaver: fc.nat(12),
});

law({
  says:
    "A pod with claims or host ports goes where a fresh evaluation would put it, whatever went before it.",
  when: "Always: as volumes, classes, capacities and nodes change, and as other pods come and go.",
  lesson: "27-volumes-and-devices",
  given: fc.record({
    provisioner: fc.constantFrom(DRIVER, "kubernetes.io/no-provisioner"),
    arrivals: fc.array(arrival, { minLength: 15, maxLength: 25 }),
    seed: fc.nat(),
  }),
  runs: 40,
  reaches: { "a claim is served": 0.5, "a claim finds no volume": 0.4, "a claim is in use": 0.1 },
  holds({ provisioner, arrivals, seed }, seen) {
    const sole = made("PersistentVolumeClaim", "sole", {
      spec: { accessModes: ["ReadWriteOncePod"], volumeName: "sole" },
    }, "default");
    sole.metadata.annotations = { "pv.kubernetes.io/bind-completed": "yes" };
    const stored = [
      ...NAMES.map((name, i) => testNode(name, { [ZONE]: "xy"[i % 2] })),
      classOf(provisioner),
      made("CSIDriver", DRIVER, { spec: { storageCapacity: true } }),
      made("PersistentVolume", "sole", { spec: {} }),
      sole,
    ];
    const { objects, placer, write } = placerDesk(stored, seed);
    for (const [i, { storage, isExclusive, hostPort, write: next, leaver }] of arrivals.entries()) {
      write(objects.get(next.kind, undefined, next.metadata.name), next);
      const leaving = objects.list("Pod")[leaver];
      if (leaving) write(leaving, undefined);

      const spec = {
        storageClassName: "disk",
        accessModes: ["ReadWriteOnce"],
        resources: { requests: { storage } },
      };
      if (storage) write(undefined, made("PersistentVolumeClaim", `data-${i}`, { spec }, "default"));
      const claims = isExclusive ? ["sole"] : storage ? [`data-${i}`] : [];
      const asker = testPod(`pod-${i}`, { cpu: "300m" }, {
        volumes: claims.map((claimName) => ({ name: "data", persistentVolumeClaim: { claimName } })),
      });
      asker.spec.containers[0].ports = hostPort ? [{ containerPort: 80, hostPort }] : [];

      const plain = schedulePod(asker, objects, { seed });
      const { node, diagnosis } = placer.place(asker);
      assertEquals([node?.name ?? null, diagnosis?.message ?? null], [plain.node, plain.message]);
      seen("a claim is served", claims.length > 0 && !isExclusive && node !== undefined);
      seen("a claim finds no volume", /available persistent|free storage/.test(plain.message ?? ""));
      seen("a claim is in use", /in-use by another pod/.test(plain.message ?? ""));
      if (node) write(undefined, { ...asker, spec: { ...asker.spec, nodeName: node.name } });
    }
  },
});

law({
  says: "A waiting pod is told of every other pod that a plugin which rejected it would try it again for.",
  when: "Always: under any profile, as that pod arrives, leaves or is relabelled.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: fc.record({ waiter: pod(), other: pod(), configured: profileNamed("only") }),
  runs: 300,
  reaches: { "a write helps": 0.02, "a write is kept from it": 0.3 },
  holds({ waiter, other, configured }, seen) {
    const [profile] = readProfiles(configured);
    const bound: Pod = { ...other, spec: { ...other.spec, nodeName: "n0" } };
    const relabelled = { ...bound, metadata: waiter.metadata };
    for (const plugin of pluginsOf(profile).all) {
      const { name, retry, awaits } = plugin;
      const listeners = new Listeners();
      listeners.add({ ticket: "waiter", sample: waiter, plugins: [name] }, profile);
      for (const [before, after] of [[other, bound], [bound, undefined], [bound, relabelled]]) {
        const change = { kind: "Pod", before, after };
        const helps = retry?.(change)?.(waiter) ?? false;
        const isTold = listeners.waitOn(name) && listeners.concernedBy(change, plugin).includes("waiter");
        assert(!helps || isTold, `${name} is not asked`);
        seen("a write helps", helps && awaits !== undefined);
        seen("a write is kept from it", !isTold);
      }
    }
  },
});
