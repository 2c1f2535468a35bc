/** A case is a few edits to the smallest valid object of a kind. */
import type { KubeObject } from "../../../../lib/api/types.ts";
import { clone, type Fields, stableJson } from "../../../../lib/base/records.ts";

export interface ManifestCase {
  /** A kind, then the path that the edits start from. */
  on: string;
  /** Values by dotted path; null removes. */
  set: Fields;
  /** Further edits to the stored object, sent as an update. */
  update?: Fields;
  /** Unknown fields get a warning in place of a refusal. */
  lenient?: boolean;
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
  ControllerRevision: ["apps/v1", { revision: 1, data: { spec: {} } }],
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

function baseOf(kind: string, name: string): KubeObject {
  const [apiVersion, fields] = BASES[kind] ?? ["v1", {}];
  return { apiVersion, kind, metadata: { name }, ...fields };
}

/** What the cluster holds before any case, for pods to refer to. */
export const FIXTURES: KubeObject[] = [
  Object.assign(baseOf("PriorityClass", "high"), { value: 1000 }),
  Object.assign(baseOf("PriorityClass", "polite"), { value: -5, preemptionPolicy: "Never" }),
  Object.assign(baseOf("RuntimeClass", "sandbox"), {
    overhead: { podFixed: { cpu: "250m", memory: "120Mi" } },
    scheduling: {
      nodeSelector: { disk: "ssd" },
      tolerations: [
        { key: "gpu", operator: "Equal", value: "yes", effect: "NoSchedule" },
        { key: "spot", operator: "Exists", effect: "NoExecute", tolerationSeconds: 60 },
      ],
    },
  }),
  baseOf("RuntimeClass", "plain"),
  Object.assign(baseOf("Service", "taken"), {
    spec: { type: "NodePort", ports: [{ port: 80, nodePort: 30001 }] },
  }),
];

export const kindIn = ({ on }: ManifestCase): string => on.split(".")[0];

/** The kind's object before any edit. */
export const startOf = (item: ManifestCase): KubeObject => baseOf(kindIn(item), "a");

export const manifestOf = (item: ManifestCase): KubeObject => edited(startOf(item), item, item.set);

/** An edit beneath a value that is no longer a mapping or a list replaces that value. */
export function edited(object: KubeObject, { on }: ManifestCase, edits: Fields): KubeObject {
  const copy = clone(object);
  for (const [path, value] of Object.entries(edits)) {
    const steps = `${on}.${path}`.split(".").slice(1);
    let holder = copy as unknown as Fields;
    for (const [index, step] of steps.slice(0, -1).entries()) {
      const wantsList = steps[index + 1] === "0";
      const fits = holder[step] instanceof Object &&
        (wantsList || !Array.isArray(holder[step]) || /^\d/.test(steps[index + 1]));
      if (!fits) holder[step] = wantsList ? [] : {};
      holder = holder[step] as Fields;
    }
    holder[steps.at(-1)!] = clone(value);
  }
  // kubectl sends keys in order, and the API server reports faults in the order that it reads them.
  return JSON.parse(stableJson(copy));
}
