/**
 * What pods refer to by name. The scheduler gives no sign of having seen a Service or a volume, so these
 * are created once, well before any case, and never change.
 */
import { HOST, ZONE } from "../../../../lib/scheduler/test_objects.ts";

/** An object as a user would write it. */
export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; labels?: Record<string, string | undefined> };
  [field: string]: unknown;
}

export const NAMESPACES: Manifest[] = Object.entries({ shop: "sales", lab: "research" }).map((
  [name, team],
) => (
  { apiVersion: "v1", kind: "Namespace", metadata: { name, labels: { team } } }
));

/** Storage and owners are all in this namespace. */
export const HOME = "shop";

export const PRIORITY_CLASSES: Manifest[] = [
  { name: "low", value: -5 },
  { name: "high", value: 100 },
  { name: "highest", value: 1000 },
  { name: "patient", value: 500, preemptionPolicy: "Never" },
].map(({ name, ...fields }) => ({
  apiVersion: "scheduling.k8s.io/v1",
  kind: "PriorityClass",
  metadata: { name },
  ...fields,
}));

export const RUNTIME_CLASSES: Manifest[] = [
  { name: "light", overhead: { podFixed: { cpu: "50m" } } },
  { name: "heavy", overhead: { podFixed: { cpu: "250m", memory: "120Mi" } } },
  {
    name: "picky",
    scheduling: { nodeSelector: { disk: "ssd" }, tolerations: [{ key: "team", operator: "Exists" }] },
  },
].map(({ name, ...fields }) => ({
  apiVersion: "node.k8s.io/v1",
  kind: "RuntimeClass",
  metadata: { name },
  handler: name,
  ...fields,
}));

export const SERVICES: Manifest[] = [
  { name: "web", namespace: HOME, selector: { app: "web" } },
  { name: "canary", namespace: HOME, selector: { track: "canary" } },
  { name: "manual", namespace: HOME },
  { name: "db", namespace: "lab", selector: { app: "db" } },
].map(({ selector, ...metadata }) => ({
  apiVersion: "v1",
  kind: "Service",
  metadata,
  spec: { clusterIP: "None", selector },
}));

/** It wants many pods and can make none, so a running controller neither adds to a case nor deletes from it. */
function owner(apiVersion: string, kind: string, app: string, selector: object): Manifest {
  const spec = { priorityClassName: "missing", containers: [{ name: "app", image: "app" }] };
  return {
    apiVersion,
    kind,
    metadata: { name: app, namespace: HOME },
    spec: { replicas: 50, selector, template: { metadata: { labels: { app } }, spec } },
  };
}

export const OWNERS: Manifest[] = [
  owner("apps/v1", "ReplicaSet", "web", {
    matchExpressions: [{ key: "app", operator: "In", values: ["web", "db"] }],
  }),
  owner("v1", "ReplicationController", "db", { app: "db" }),
  owner("apps/v1", "StatefulSet", "cache", { matchLabels: { app: "cache" } }),
];

function near(key: string, ...values: string[]): object {
  return {
    nodeAffinity: {
      required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: "In", values }] }] },
    },
  };
}

function volume(name: string, storage: string, spec: object, labels?: Record<string, string>): Manifest {
  return {
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: { name, labels },
    spec: {
      capacity: { storage },
      accessModes: ["ReadWriteOnce"],
      csi: { driver: "disk.example.com", volumeHandle: name },
      ...spec,
    },
  };
}

function claim(name: string, storage: string, spec: object): Manifest {
  return {
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: { name, namespace: HOME },
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage } }, ...spec },
  };
}

function boundPair(
  name: string,
  spec: object,
  labels?: Record<string, string>,
  mode = "ReadWriteOnce",
): Manifest[] {
  const accessModes = [mode];
  return [
    volume(name, "1Gi", { ...spec, accessModes, claimRef: { name, namespace: HOME } }, labels),
    claim(name, "1Gi", { accessModes, volumeName: name }),
  ];
}

const local = { storageClassName: "local" };

/** Each group is independent of the others, so a case needs only those whose claims it names. */
export const STORAGE: Manifest[][] = [
  boundPair("anywhere", {}),
  boundPair("zonal", near(ZONE, "a", "b")),
  boundPair("pinned", near(HOST, "host-1")),
  boundPair("labelled", {}, { [ZONE]: "a__c" }),
  boundPair("exclusive", {}, undefined, "ReadWriteOncePod"),
  [claim("unbound", "1Gi", { storageClassName: "absent" })],
  [
    {
      apiVersion: "storage.k8s.io/v1",
      kind: "StorageClass",
      metadata: { name: "local" },
      provisioner: "kubernetes.io/no-provisioner",
      volumeBindingMode: "WaitForFirstConsumer",
    },
    volume("local-small", "1Gi", { ...local, ...near("disk", "ssd") }),
    volume("local-medium", "5Gi", { ...local, ...near(ZONE, "a", "b") }, { speed: "fast" }),
    volume("local-large", "20Gi", { ...local, ...near(HOST, "host-0", "host-2") }),
    claim("late-small", "1Gi", local),
    claim("late-fast", "2Gi", { ...local, selector: { matchLabels: { speed: "fast" } } }),
    claim("late-large", "10Gi", local),
  ],
];

export const namesOf = (objects: Manifest[]): string[] => objects.map(({ metadata }) => metadata.name);

export const CLAIMS: string[] = namesOf(
  STORAGE.flat().filter(({ kind }) => kind === "PersistentVolumeClaim"),
);
