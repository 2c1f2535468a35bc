/** Turns a line of recorded.jsonl into objects. Each line is an edit of a valid object, and Kubernetes 1.34.3's answer. */
import { clone, type Fields } from "../../records.ts";

export interface Case {
  /** A key of BASES, then the path that the edits start from. */
  on: string;
  /** Values by dotted path; null removes. */
  set: Fields;
  /** Further edits, sent as an update. */
  update?: Fields;
  errors?: string[];
  warnings?: string[];
}

const labels = { app: "a" };
const podSpec = { containers: [{ name: "c", image: "i:1" }], automountServiceAccountToken: false };
const template = { metadata: { labels }, spec: podSpec };
const replicated = { spec: { selector: { matchLabels: labels }, template } };
const runOnce = { ...template, spec: { ...podSpec, restartPolicy: "Never" } };
const accessModes = ["ReadWriteOnce"];

const BASES: Record<string, [apiVersion: string, fields: Fields]> = {
  Pod: ["v1", { spec: podSpec }],
  Deployment: ["apps/v1", replicated],
  ReplicaSet: ["apps/v1", replicated],
  DaemonSet: ["apps/v1", replicated],
  StatefulSet: ["apps/v1", replicated],
  ReplicationController: ["v1", { spec: { template } }],
  Job: ["batch/v1", { spec: { ...replicated.spec, manualSelector: true, template: runOnce } }],
  CronJob: ["batch/v1", { spec: { schedule: "@daily", jobTemplate: { spec: { template: runOnce } } } }],
  Service: ["v1", { spec: { ports: [{ port: 80 }] } }],
  PersistentVolume: ["v1", { spec: { accessModes, capacity: { storage: "1Gi" }, hostPath: { path: "/a" } } }],
  PersistentVolumeClaim: ["v1", { spec: { accessModes, resources: { requests: { storage: "1Gi" } } } }],
  StorageClass: ["storage.k8s.io/v1", { provisioner: "p" }],
  RuntimeClass: ["node.k8s.io/v1", { handler: "h" }],
  PriorityClass: ["scheduling.k8s.io/v1", { value: 1 }],
  PodDisruptionBudget: ["policy/v1", {}],
  Role: ["rbac.authorization.k8s.io/v1", {}],
  HorizontalPodAutoscaler: ["autoscaling/v2", {
    spec: { maxReplicas: 3, scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "a" } },
  }],
};

export function baseOf({ on }: Case): Fields {
  const [kind] = on.split(".");
  const [apiVersion, fields] = BASES[kind] ?? ["v1", {}];
  return { apiVersion, kind, metadata: { name: "a" }, ...fields };
}

export function edited(object: object, { on }: Case, edits: Fields): Fields {
  const copy = clone(object) as Fields;
  for (const [path, value] of Object.entries(edits)) {
    const steps = `${on}.${path}`.split(".").slice(1);
    const parent = steps.slice(0, -1).reduce((holder, step) => (holder[step] ??= {}) as Fields, copy);
    parent[steps.at(-1)!] = clone(value);
  }
  return copy;
}
