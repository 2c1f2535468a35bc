/** A case is some nodes, the pods already bound to them, and one more pod to place: the probe. */
import { fc } from "../../../../lib/dev_deps.ts";
import { HOST, ZONE } from "../../../../lib/scheduler/test_objects.ts";
import { oneOrTwo, sometimes, usually } from "../../../arbitraries/choices.ts";
import { taint, toleration } from "../../../arbitraries/taints.ts";
import {
  containers,
  GPU,
  heldVolumes,
  IMAGES,
  initContainers,
  modestResources,
  podLevelResources,
  resources,
  wantedVolumes,
} from "./demands.ts";
import {
  HOME,
  type Manifest,
  namesOf,
  NAMESPACES,
  OWNERS,
  PRIORITY_CLASSES,
  RUNTIME_CLASSES,
  SERVICES,
  STORAGE,
} from "./fixtures.ts";
import { app, disk, nodeAffinity, podAffinity, spreadConstraints, track, zone } from "./rules.ts";

interface PodDraft {
  namespace: string;
  labels: Record<string, string | undefined>;
  spec: object;
}

interface NodeDraft {
  labels: Record<string, string | undefined>;
  size: Record<string, string | undefined>;
  taints?: object[];
  cordoned?: boolean;
  images?: string[];
  pods: PodDraft[];
}

/** Only what varies, so that recordings stay small. Names follow from positions. */
export interface Case {
  nodes: NodeDraft[];
  probe: PodDraft;
  /** The kind of the probe's controller. */
  owner?: string;
}

const { constant, constantFrom, record } = fc;

const CORDON = { key: "node.kubernetes.io/unschedulable", effect: "NoSchedule" };
const namespace = constantFrom(HOME, HOME, HOME, HOME, HOME, "lab");
const labels = record({
  app: usually(app, 15),
  track: sometimes(track, 2),
  tier: sometimes(constant("front"), 6),
});
const priorityClassName = constantFrom(...namesOf(PRIORITY_CLASSES));

const boundPod: fc.Arbitrary<PodDraft> = record({
  namespace,
  labels,
  spec: record({
    containers: containers(modestResources, 1),
    initContainers: sometimes(initContainers(modestResources), 15),
    resources: sometimes(constant({ requests: { memory: "3Gi" } }), 30),
    runtimeClassName: sometimes(constantFrom("light", "heavy"), 15),
    priorityClassName: sometimes(priorityClassName, 4),
    volumes: sometimes(heldVolumes, 10),
    affinity: sometimes(
      record({ podAffinity: sometimes(podAffinity(3), 2), podAntiAffinity: sometimes(podAffinity(3), 2) }),
      4,
    ),
  }),
});

const deviceUser: fc.Arbitrary<PodDraft> = record({
  namespace,
  labels,
  spec: record({
    containers: containers(constant({ limits: { [GPU]: "1", memory: "64Mi", "hugepages-2Mi": "64Mi" } }), 1),
  }),
});

const node: fc.Arbitrary<NodeDraft> = record({
  labels: record({
    [ZONE]: usually(zone, 10),
    disk: usually(disk),
    generation: usually(constantFrom("1", "2", "3", "5", "old"), 3),
  }),
  size: record({
    cpu: constantFrom("4", "2", "3500m", "7910m", "16"),
    memory: constantFrom("8Gi", "4Gi", "7500Mi", "16G"),
    pods: sometimes(constant("3"), 5),
    "ephemeral-storage": sometimes(constantFrom("10Gi", "100G"), 2),
    "hugepages-2Mi": sometimes(constantFrom("512Mi", "1Gi"), 2),
    [GPU]: sometimes(constantFrom("2", "4"), 2),
  }),
  taints: sometimes(
    fc.uniqueArray(taint, { minLength: 1, maxLength: 3, selector: ({ key, effect }) => key + effect }),
    4,
  ),
  cordoned: sometimes(constant(true), 15),
  images: sometimes(fc.subarray(Object.keys(IMAGES), { minLength: 1 })),
  pods: fc.array(fc.oneof({ arbitrary: boundPod, weight: 20 }, { arbitrary: deviceUser, weight: 1 }), {
    maxLength: 3,
  }),
});

const probe: fc.Arbitrary<PodDraft> = record({
  namespace,
  labels,
  spec: record({
    containers: containers(resources, 2),
    initContainers: sometimes(initContainers(resources), 5),
    resources: sometimes(podLevelResources, 10),
    runtimeClassName: sometimes(constantFrom(...namesOf(RUNTIME_CLASSES)), 7),
    priorityClassName: sometimes(priorityClassName),
    hostNetwork: sometimes(constant(true), 8),
    volumes: sometimes(wantedVolumes, 6),
    nodeSelector: sometimes(record({ disk }), 10),
    tolerations: sometimes(
      oneOrTwo(fc.oneof({ arbitrary: toleration, weight: 6 }, { arbitrary: constant(CORDON), weight: 1 })),
      2,
    ),
    topologySpreadConstraints: sometimes(spreadConstraints, 2),
    affinity: record({
      nodeAffinity: sometimes(nodeAffinity, 2),
      podAffinity: sometimes(podAffinity(4)),
      podAntiAffinity: sometimes(podAffinity(3)),
    }),
  }),
});

export const cases: fc.Arbitrary<Case> = fc.noBias(record({
  nodes: fc.array(node, { minLength: 1, maxLength: 7 }),
  probe,
  owner: sometimes(constantFrom(...OWNERS.map(({ kind }) => kind)), 4),
})).map((item) => JSON.parse(JSON.stringify(item)));

export function nodesOf({ nodes }: Case): Manifest[] {
  return nodes.map(({ labels, size, taints = [], cordoned, images }, i) => ({
    apiVersion: "v1",
    kind: "Node",
    metadata: { name: `node-${i}`, labels: { [HOST]: `host-${i}`, ...labels } },
    spec: { unschedulable: cordoned, taints: cordoned ? [...taints, CORDON] : taints },
    status: {
      capacity: { pods: "110", ...size },
      conditions: [{ type: "Ready", status: "True" }],
      images: images?.map((name) => ({ names: [name], sizeBytes: IMAGES[name] })),
    },
  }));
}

export function boundPodsOf({ nodes }: Case): Manifest[] {
  return nodes.flatMap(({ pods }, i) =>
    pods.map(({ spec, ...metadata }, j) => ({
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name: `node-${i}-pod-${j}`, ...metadata },
      spec: { nodeName: `node-${i}`, tolerations: [{ operator: "Exists" }], ...spec },
    }))
  );
}

export function ownerOf({ owner, probe }: Case): Manifest | undefined {
  return probe.namespace === HOME ? OWNERS.find(({ kind }) => kind === owner) : undefined;
}

/** The scheduler finds an owner by its name. Only a garbage collector would mind a made-up `ownerUid`. */
export function probeOf(item: Case, ownerUid = "made-up"): Manifest {
  const { namespace, labels, spec } = item.probe;
  const owner = ownerOf(item);
  const ownerReferences = owner &&
    [{
      apiVersion: owner.apiVersion,
      kind: owner.kind,
      name: owner.metadata.name,
      uid: ownerUid,
      controller: true,
    }];
  const metadata = { name: "probe", namespace, labels: { ...labels, probe: "" }, ownerReferences };
  return { apiVersion: "v1", kind: "Pod", metadata, spec };
}

/** The fixtures that can bear on the case. */
export function fixturesOf(item: Case): Manifest[] {
  const text = JSON.stringify(item);
  const isNamed = (field: string) => ({ metadata }: Manifest): boolean =>
    text.includes(`"${field}":"${metadata.name}"`);
  const owner = ownerOf(item);
  return [
    ...NAMESPACES,
    ...PRIORITY_CLASSES.filter(isNamed("priorityClassName")),
    ...RUNTIME_CLASSES.filter(isNamed("runtimeClassName")),
    ...SERVICES.filter(({ metadata }) => metadata.namespace === item.probe.namespace),
    ...STORAGE.filter((group) => group.some(isNamed("claimName"))).flat(),
    ...owner ? [owner] : [],
  ];
}
