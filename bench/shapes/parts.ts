/** The pieces that the shapes are built from. */
import type { KubeObject } from "../../lib/api/types.ts";
import { times, ZONE } from "../clusters.ts";

export const HOST = "kubernetes.io/hostname";

const GROUPS: Record<string, string[]> = {
  "apps/v1": ["Deployment", "StatefulSet", "DaemonSet"],
  "batch/v1": ["Job", "CronJob"],
  "autoscaling/v2": ["HorizontalPodAutoscaler"],
  "policy/v1": ["PodDisruptionBudget"],
  "storage.k8s.io/v1": ["StorageClass"],
  "resource.k8s.io/v1": ["DeviceClass", "ResourceClaimTemplate", "ResourceSlice"],
  "scheduling.k8s.io/v1": ["PriorityClass"],
  "admissionregistration.k8s.io/v1": ["ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"],
};

export type Metadata = KubeObject["metadata"];

export function object(kind: string, metadata: Metadata, fields: object = {}): KubeObject {
  const apiVersion = Object.keys(GROUPS).find((group) => GROUPS[group].includes(kind)) ?? "v1";
  return { apiVersion, kind, metadata, ...fields };
}

export function poolNode(index: number, cpu = 32, labels: object = {}, taints: object[] = []): KubeObject {
  const name = `node-${index}`;
  return object("Node", { name, labels: { [HOST]: name, [ZONE]: "abc"[index % 3], ...labels } }, {
    spec: { taints },
    status: { capacity: { cpu: `${cpu}`, memory: "128Gi", pods: "110" } },
  });
}

export function nodes(count: number, cpu?: number): KubeObject[] {
  return times(Math.ceil(count), (index) => poolNode(index, cpu));
}

export function container(cpu: string, memory = "64Mi"): object {
  return { name: "app", image: "app:1.0", resources: { requests: { cpu, memory } } };
}

export const SMALL_POD = { containers: [container("100m")] };

/** The labels of `metadata` are also the selector and the pods' labels. */
export function workload(kind: string, metadata: Metadata, podSpec: object, spec: object = {}): KubeObject {
  const { labels = { app: metadata.name } } = metadata;
  const template = { metadata: { labels }, spec: podSpec };
  return object(kind, metadata, { spec: { selector: { matchLabels: labels }, template, ...spec } });
}

export function helmLabels(name: string): Record<string, string> {
  return { "app.kubernetes.io/instance": "prod", "app.kubernetes.io/name": name };
}

export function diskClass(provisioner: string): KubeObject {
  return object("StorageClass", { name: "disk" }, { provisioner, volumeBindingMode: "WaitForFirstConsumer" });
}

export const DISK = { accessModes: ["ReadWriteOnce"], storageClassName: "disk" };

export const WITH_DISKS = {
  serviceName: "data",
  volumeClaimTemplates: [{
    metadata: { name: "data" },
    spec: { ...DISK, resources: { requests: { storage: "1Gi" } } },
  }],
};

export function required(terms: object): object {
  return { requiredDuringSchedulingIgnoredDuringExecution: terms };
}

export function nodesWith(key: string, values: string[]): object {
  return { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: "In", values }] }] };
}

export function apart(labelSelector: object, topologyKey = HOST): object {
  return { affinity: { podAntiAffinity: required([{ labelSelector, topologyKey }]) } };
}

export function spread(labelSelector: object, whenUnsatisfiable = "ScheduleAnyway"): object {
  return { topologySpreadConstraints: [{ maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable, labelSelector }] };
}

export function budget({ name, namespace, labels }: Metadata): KubeObject {
  const spec = { maxUnavailable: 1, selector: { matchLabels: labels } };
  return object("PodDisruptionBudget", { name, namespace }, { spec });
}

export function service({ name, namespace, labels }: Metadata): KubeObject {
  return object("Service", { name, namespace }, { spec: { selector: labels, ports: [{ port: 80 }] } });
}
