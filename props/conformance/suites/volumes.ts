/** Attach limits and storage capacity: on how many nodes the scheduler rejects a pod, and for which reason. */
import { conditionOf } from "../../../lib/api/metadata.ts";
import type { KubeObject, Pod } from "../../../lib/api/types.ts";
import { create } from "../../../lib/apiserver/calls.ts";
import { scheduler } from "../../../lib/controllers/scheduler/scheduler.ts";
import { fc } from "../../../lib/dev_deps.ts";
import { BIND_COMPLETED } from "../../../lib/scheduler/volume_matching.ts";
import { settle } from "../../../lib/world/loop.ts";
import { emptyWorld } from "../../../lib/world/world.ts";
import { sometimes, usually } from "../../arbitraries/choices.ts";
import { bodyOf } from "../api.ts";
import { waitFor } from "../harness/waiting.ts";
import { bothSides, type Suite } from "../suite.ts";

const EBS = "ebs.csi.aws.com";
const OTHER = "disk.example.com";

/** The bound claims, with the source of each one's volume. Three lead to the same disk. */
const BOUND: Record<string, object> = {
  "one": { csi: { driver: EBS, volumeHandle: "vol-1" } },
  "one-again": { csi: { driver: EBS, volumeHandle: "vol-1" } },
  "one-in-tree": { awsElasticBlockStore: { volumeID: "aws://a/vol-1" } },
  "two": { csi: { driver: EBS, volumeHandle: "vol-2" } },
  "other": { csi: { driver: OTHER, volumeHandle: "vol-1" } },
  "share": { nfs: { server: "files", path: "/" } },
};
const CLASSES = { ebs: EBS, legacy: "kubernetes.io/aws-ebs", other: OTHER };
/** The claims that wait for a pod, with their class and size. */
const WAITING: Record<string, string[]> = {
  "new-ebs": ["ebs", "1Gi"],
  "new-legacy": ["legacy", "1Gi"],
  "new-small": ["other", "2Gi"],
  "new-large": ["other", "8Gi"],
};

const { array, constantFrom, record } = fc;
const zone = constantFrom("a", "b");
const size = constantFrom("1Gi", "2Gi", "10Gi");
const volumes = (minLength: number): fc.Arbitrary<string[]> =>
  fc.uniqueArray(constantFrom(...Object.keys(BOUND), ...Object.keys(WAITING), "inline"), {
    minLength,
    maxLength: 3,
  });

const drafts = record({
  nodes: array(
    record({
      zone,
      limits: usually(record({ [EBS]: usually(fc.nat(3)), [OTHER]: sometimes(fc.nat(2), 2) })),
      held: volumes(0),
      attached: sometimes(constantFrom("one", "two", "one-in-tree")),
    }),
    { minLength: 1, maxLength: 3 },
  ),
  tracksCapacity: constantFrom(true, true, false),
  pools: array(
    record({
      storageClassName: constantFrom("other", "other", "ebs"),
      nodeTopology: usually(record({ matchLabels: record({ zone: usually(zone) }) })),
      capacity: usually(size),
      maximumVolumeSize: sometimes(size),
    }),
    { maxLength: 3 },
  ),
  probes: array(volumes(1), { minLength: 5, maxLength: 5 }),
});

type Case = typeof drafts extends fc.Arbitrary<infer T> ? T : never;

function object(kind: string, name: string, fields: object, metadata = {}): KubeObject {
  const isCore = /^(Node|Pod|Persistent.*)$/.test(kind);
  const namespace = /^(Pod|PersistentVolumeClaim|CSIStorageCapacity)$/.test(kind) ? "default" : undefined;
  return {
    apiVersion: isCore ? "v1" : "storage.k8s.io/v1",
    kind,
    metadata: { name, namespace, ...metadata },
    ...fields,
  };
}

function pod(name: string, names: string[], spec: object): KubeObject {
  const volumes = names.map((name) =>
    name === "inline"
      ? { name, awsElasticBlockStore: { volumeID: "vol-2" } }
      : { name, persistentVolumeClaim: { claimName: name } }
  );
  return object("Pod", name, { spec: { containers: [{ name: "app", image: "app" }], volumes, ...spec } });
}

function storageFor(name: string): KubeObject[] {
  const [storageClassName = "", storage = "1Gi"] = WAITING[name] ?? [];
  const spec = { accessModes: ["ReadWriteOnce"], storageClassName };
  const asked = { ...spec, resources: { requests: { storage } } };
  if (!BOUND[name]) return [object("PersistentVolumeClaim", name, { spec: asked })];
  return [
    object("PersistentVolume", name, { spec: { ...spec, capacity: { storage }, ...BOUND[name] } }),
    object("PersistentVolumeClaim", name, { spec: { ...asked, volumeName: name } }, {
      annotations: { [BIND_COMPLETED]: "yes" },
    }),
  ];
}

function stageOf({ nodes, tracksCapacity, pools }: Case): KubeObject[] {
  const status = {
    capacity: { cpu: "4", memory: "8Gi", pods: "110" },
    conditions: [{ type: "Ready", status: "True" }],
  };
  return [
    ...Object.entries(CLASSES).map(([name, provisioner]) =>
      object("StorageClass", name, { provisioner, volumeBindingMode: "WaitForFirstConsumer" })
    ),
    ...Object.keys({ ...BOUND, ...WAITING }).flatMap(storageFor),
    object("CSIDriver", OTHER, { spec: { storageCapacity: tracksCapacity } }),
    ...pools.map((pool, i) => object("CSIStorageCapacity", `pool-${i}`, pool)),
    ...nodes.flatMap(({ zone, limits, held, attached }, i) => {
      const nodeName = `node-${i}`;
      const drivers = Object.entries(limits ?? {}).map(([name, count]) => ({
        name,
        nodeID: nodeName,
        allocatable: { count },
      }));
      const attachment = { attacher: EBS, nodeName, source: { persistentVolumeName: attached } };
      return [
        object("Node", nodeName, { status }, { labels: { zone } }),
        pod(`holder-${i}`, held, { nodeName }),
        ...limits ? [object("CSINode", nodeName, { spec: { drivers } })] : [],
        ...attached ? [object("VolumeAttachment", nodeName, { spec: attachment })] : [],
      ];
    }),
  ];
}

/** The last filter rejects each node that the others pass, so no probe is bound, or changes another's answer. */
function probesOf({ probes }: Case): KubeObject[] {
  const term = { labelSelector: { matchLabels: { app: "absent" } }, topologyKey: "zone" };
  const affinity = { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } };
  return probes.map((names, i) => pod(`probe-${i}`, names, { affinity }));
}

const messageOf = (probe?: Pod): string | undefined => probe && conditionOf(probe, "PodScheduled")?.message;

export const volumesSuite: Suite<Case, string[]> = {
  name: "volumes",
  plane: {
    kubelet: false,
    nodeLifecycle: false,
    controllerFlags: ["--controllers=serviceaccount-controller"],
  },
  cases: fc.noBias(drafts).map((item) => JSON.parse(JSON.stringify(item))),
  counts: { live: 8, recorded: 20 },

  async ask(plane, item) {
    const { api } = plane;
    await plane.reset();
    for (const objects of [stageOf(item), probesOf(item)]) {
      // The scheduler gives no sign of having seen a volume or a CSINode.
      await plane.quiet();
      await Promise.all(objects.map(async (each) => bodyOf(await api.create(each))));
    }
    return await Promise.all(
      probesOf(item).map(({ metadata: { name } }) =>
        waitFor(`a verdict on ${name}`, async () => messageOf(await api.get<Pod>("Pod", "default", name)))
      ),
    );
  },

  compare(item, real) {
    const world = emptyWorld(1, [scheduler]);
    create(world, { apiVersion: "v1", kind: "Namespace", metadata: { name: "default" } });
    for (const each of [...stageOf(item), ...probesOf(item)]) create(world, each);
    settle(world);
    return real.flatMap((message, i) => {
      const ours = messageOf(world.store.get("Pod", "default", `probe-${i}`)) ?? "no message";
      return ours === message ? [] : [bothSides(`probe-${i}`, message, ours)];
    });
  },

  outcome: (_, messages) =>
    ["max volume count", "free storage"].filter((words) => messages.join().includes(words)).join(" and ") ||
    "neither",
  script: (item) =>
    [...stageOf(item), ...probesOf(item)].map((each) =>
      `echo '${JSON.stringify(each)}' | kubectl create -f -\n`
    ).join(""),
};
