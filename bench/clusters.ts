/** The benchmarks' manifests. The same sizes always give the same objects. */
import type { KubeObject } from "../lib/api/types.ts";

export const ZONE = "topology.kubernetes.io/zone";
const HOST = "kubernetes.io/hostname";
const REPLICAS = 50;

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Four sizes in three zones. Two in five have an SSD, and every tenth is tainted. */
export function node(index: number): KubeObject {
  const name = `node-${index}`;
  const room = { cpu: `${16 * (1 + index % 4)}`, memory: `${64 * (1 + index % 2)}Gi`, pods: "110" };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: {
      name,
      labels: { [HOST]: name, [ZONE]: "abc"[index % 3], disk: index % 5 < 2 ? "ssd" : "hdd" },
    },
    spec: { taints: index % 10 === 9 ? [{ key: "batch", effect: "NoSchedule" }] : [] },
    status: { capacity: room, allocatable: room, conditions: [{ type: "Ready", status: "True" }] },
  };
}

/** Of every ten workloads, five have no rule and the others one each. */
function placementRule(index: number, labelSelector: object): object {
  const onSsd = { matchExpressions: [{ key: "disk", operator: "In", values: ["ssd"] }] };
  const required = (terms: object): object => ({ requiredDuringSchedulingIgnoredDuringExecution: terms });
  const preferred = { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 50, preference: onSsd }] };
  const spread = { topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: "DoNotSchedule", labelSelector };
  return [
    { affinity: { nodeAffinity: required({ nodeSelectorTerms: [onSsd] }) } },
    { affinity: { nodeAffinity: preferred } },
    { tolerations: [{ key: "batch", operator: "Exists" }] },
    { topologySpreadConstraints: [spread] },
    { affinity: { podAntiAffinity: required([{ topologyKey: HOST, labelSelector }]) } },
  ][index % 10 - 5] ?? {};
}

function podSpec(cpu: number, memory: number): object {
  const requests = { cpu: `${cpu}m`, memory: `${memory}Mi` };
  return { containers: [{ name: "app", image: "app", resources: { requests } }] };
}

function deployment(index: number, extraCpu = 0): KubeObject {
  const labels = { app: `app-${index}` };
  const selector = { matchLabels: labels };
  const spec = {
    ...podSpec(extraCpu + 100 + index * 37 % 400, 128 + index * 101 % 900),
    ...placementRule(index, selector),
  };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: labels.app },
    spec: { replicas: REPLICAS, selector, template: { metadata: { labels }, spec } },
  };
}

/** Deployments of 50 replicas. With 100 nodes or more, and at most 30 pods a node, every pod fits. */
export function fittingCluster(nodes: number, pods: number): KubeObject[] {
  return [...times(nodes, node), ...times(pods / REPLICAS, deployment)];
}

/** The same Deployments with no nodes, and a DaemonSet. None needs a label, or every zone to be up. */
export function nodelessWorkloads(pods: number): KubeObject[] {
  const labels = { app: "agent" };
  const template = { metadata: { labels }, spec: podSpec(100, 128) };
  const spec = { selector: { matchLabels: labels }, template };
  const indexes = times(2 * pods / REPLICAS, (index) => index).filter((index) =>
    ![5, 8].includes(index % 10)
  );
  return [
    { apiVersion: "apps/v1", kind: "DaemonSet", metadata: { name: "agent" }, spec },
    ...indexes.slice(0, pods / REPLICAS).map((index) => deployment(index)),
  ];
}

/** More millicores than the largest node has. */
const TOO_MUCH_CPU = 64_000;

export function oversizedDeployments(nodes: number, pods: number): KubeObject[] {
  return [...times(nodes, node), ...times(pods / REPLICAS, (index) => deployment(index, TOO_MUCH_CPU))];
}

/** No two ask for the same, so none can reuse another's decision. */
export function oversizedPods(nodes: number, pods: number): KubeObject[] {
  const pod = (index: number): KubeObject => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: `pod-${index}` },
    spec: podSpec(TOO_MUCH_CPU + 1 + index, 128 + index),
  });
  return [...times(nodes, node), ...times(pods, pod)];
}

export function asList(items: KubeObject[]): object {
  return { apiVersion: "v1", kind: "List", items };
}
