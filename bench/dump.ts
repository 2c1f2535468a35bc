/** A running cluster, as `kubectl get nodes,deployments,replicasets,pods -A --show-managed-fields` lists it. */
import { controllerReference } from "../lib/api/metadata.ts";
import type { KubeObject } from "../lib/api/types.ts";
import { uid } from "../lib/base/identifiers.ts";
import { isRecord } from "../lib/base/records.ts";
import { node, times } from "./clusters.ts";

const REPLICAS = 10;
const NAMESPACES = 40;
const TIME = "2025-03-01T08:00:00Z";
const CONDITIONS = ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"];
const TOLERATIONS = ["not-ready", "unreachable"].map((state) => ({
  key: `node.kubernetes.io/${state}`,
  operator: "Exists",
  effect: "NoExecute",
  tolerationSeconds: 300,
}));

/** Each pod has requests of its own, as under a vertical autoscaler, so no two specs are equal. */
export function dumpedCluster(nodes: number, pods: number): KubeObject[] {
  let serial = 0;
  const stored = (object: KubeObject): KubeObject => {
    const metadata = {
      ...object.metadata,
      uid: uid(7, ++serial),
      resourceVersion: `${serial}`,
      creationTimestamp: TIME,
      generation: 1,
      managedFields: [managedFields(object)],
    };
    return { ...object, metadata };
  };
  const hosts = times(nodes, node).map(stored);
  const open = hosts.filter((_, index) => index % 10 !== 9);
  const deployments = times(pods / REPLICAS, deployment).map(stored);
  const replicaSets = deployments.map(replicaSetOf).map(stored);
  const running = times(
    pods,
    (index) => stored(podOf(replicaSets[Math.floor(index / REPLICAS)], index, open[index % open.length])),
  );
  return [...hosts, ...deployments, ...replicaSets, ...running];
}

/** One manager's record, down to the fields of `spec` and `status` and those just under them. */
function managedFields({ apiVersion, spec, status }: KubeObject): object {
  const fieldsOf = (value: unknown, depth: number): object => {
    const entries = depth > 0 && isRecord(value) ? Object.entries(value) : [];
    return Object.fromEntries(entries.map(([key, child]) => [`f:${key}`, fieldsOf(child, depth - 1)]));
  };
  const fieldsV1 = fieldsOf({ spec, status }, 3);
  return {
    apiVersion,
    fieldsType: "FieldsV1",
    fieldsV1,
    manager: "kubelet",
    operation: "Update",
    time: TIME,
  };
}

function podSpec(app: string, variant: number): object {
  const container = {
    name: "app",
    image: `registry.example/${app}:1.0`,
    imagePullPolicy: "IfNotPresent",
    ports: [{ containerPort: 8080, name: "http", protocol: "TCP" }],
    resources: { requests: { cpu: `${100 + variant % 251}m`, memory: `${131_073 + 2 * variant}Ki` } },
    terminationMessagePath: "/dev/termination-log",
    terminationMessagePolicy: "File",
  };
  return {
    containers: [container],
    dnsPolicy: "ClusterFirst",
    restartPolicy: "Always",
    schedulerName: "default-scheduler",
    securityContext: {},
    terminationGracePeriodSeconds: 30,
  };
}

function workload(kind: string, metadata: KubeObject["metadata"]): KubeObject {
  const labels = metadata.labels!;
  const template = { metadata: { labels }, spec: podSpec(labels.app, 0) };
  const counts = { replicas: REPLICAS, readyReplicas: REPLICAS, availableReplicas: REPLICAS };
  return {
    apiVersion: "apps/v1",
    kind,
    metadata,
    spec: { replicas: REPLICAS, selector: { matchLabels: labels }, template },
    status: { ...counts, observedGeneration: 1 },
  };
}

const FIRST_REVISION = { "deployment.kubernetes.io/revision": "1" };

function deployment(index: number): KubeObject {
  const name = `app-${index}`;
  const namespace = `team-${index % NAMESPACES}`;
  return workload("Deployment", { name, namespace, labels: { app: name }, annotations: FIRST_REVISION });
}

function replicaSetOf(owner: KubeObject): KubeObject {
  const { name, namespace, labels } = owner.metadata;
  const hash = "6d4cf56db6";
  return workload("ReplicaSet", {
    name: `${name}-${hash}`,
    namespace,
    labels: { ...labels, "pod-template-hash": hash },
    annotations: FIRST_REVISION,
    ownerReferences: [controllerReference(owner)],
  });
}

function podOf(owner: KubeObject, index: number, host: KubeObject): KubeObject {
  const { name, namespace, labels } = owner.metadata;
  const podIP = `10.${index >> 16}.${index >> 8 & 255}.${index & 255}`;
  const token = { serviceAccountToken: { expirationSeconds: 3607, path: "token" } };
  const containerStatus = {
    name: "app",
    containerID: `containerd://${index.toString(16).padStart(64, "c")}`,
    image: `registry.example/${labels!.app}:1.0`,
    imageID: `registry.example/${labels!.app}@sha256:${"e".repeat(64)}`,
    lastState: {},
    ready: true,
    restartCount: 0,
    started: true,
    state: { running: { startedAt: TIME } },
  };
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      name: `${name}-${index}`,
      generateName: `${name}-`,
      namespace,
      labels,
      ownerReferences: [controllerReference(owner)],
    },
    spec: {
      ...podSpec(labels!.app, index),
      enableServiceLinks: true,
      nodeName: host.metadata.name,
      preemptionPolicy: "PreemptLowerPriority",
      priority: 0,
      serviceAccount: "default",
      serviceAccountName: "default",
      tolerations: TOLERATIONS,
      volumes: [{ name: `kube-api-access-${index}`, projected: { defaultMode: 420, sources: [token] } }],
    },
    status: {
      phase: "Running",
      conditions: CONDITIONS.map((type) => ({
        type,
        status: "True",
        lastProbeTime: null,
        lastTransitionTime: TIME,
      })),
      containerStatuses: [containerStatus],
      podIP,
      podIPs: [{ ip: podIP }],
      qosClass: "Burstable",
      startTime: TIME,
    },
  };
}
