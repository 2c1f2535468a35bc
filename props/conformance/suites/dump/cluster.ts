/** A small cluster with one workload of each kind. Every pod has one place to go, so no tie decides a drain. */

const HOSTNAME = "kubernetes.io/hostname";
const STORAGE = { accessModes: ["ReadWriteOnce"], storageClassName: "" };

function object(apiVersion: string, kind: string, name: string, fields: object): object {
  return { apiVersion, kind, metadata: { name }, ...fields };
}

function node(name: string, cpu: string): object {
  const size = { cpu, memory: "4Gi", pods: "110" };
  const metadata = { name, labels: { [HOSTNAME]: name } };
  return object("v1", "Node", name, { metadata, status: { capacity: size, allocatable: size } });
}

function template(app: string, cpu: string, spec: object = {}): object {
  const containers = [{ name: app, image: app, resources: { requests: { cpu } } }];
  return { metadata: { labels: { app } }, spec: { containers, ...spec } };
}

function workload(kind: string, app: string, spec: object, cpu: string, podSpec?: object): object {
  const selector = { matchLabels: { app } };
  return object("apps/v1", kind, app, { spec: { selector, template: template(app, cpu, podSpec), ...spec } });
}

function budget(app: string, spec: object): object {
  return object("policy/v1", "PodDisruptionBudget", app, {
    spec: { selector: { matchLabels: { app } }, ...spec },
  });
}

const on = (name: string): object => ({ nodeSelector: { [HOSTNAME]: name } });
const apart = { labelSelector: { matchLabels: { app: "web" } }, topologyKey: HOSTNAME };

const PREREQUISITES = [
  node("n1", "4"),
  node("n2", "4"),
  object("v1", "Namespace", "shop", {}),
  object("scheduling.k8s.io/v1", "PriorityClass", "high", { value: 100, preemptionPolicy: "Never" }),
  object("v1", "PersistentVolume", "disk", {
    spec: { ...STORAGE, capacity: { storage: "1Gi" }, nfs: { server: "nfs", path: "/" } },
  }),
];

const WORKLOADS = [
  workload("Deployment", "web", { replicas: 2 }, "100m", {
    priorityClassName: "high",
    affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [apart] } },
  }),
  budget("web", { minAvailable: 1 }),
  workload("Deployment", "pinned", { replicas: 1 }, "100m", on("n1")),
  budget("pinned", { maxUnavailable: 0 }),
  workload("Deployment", "huge", { replicas: 1 }, "8"),
  workload("DaemonSet", "agent", {}, "100m"),
  workload("StatefulSet", "db", {
    volumeClaimTemplates: [{
      metadata: { name: "data" },
      spec: { ...STORAGE, resources: { requests: { storage: "1Gi" } } },
    }],
  }, "100m"),
  object("v1", "Pod", "bare", {
    ...template("bare", "100m", on("n2")),
    metadata: { name: "bare", labels: { app: "bare" } },
  }),
];

function apply(objects: object[]): string {
  return `kubectl create -n shop -f - <<'EOF'\n${
    objects.map((each) => JSON.stringify(each)).join("\n")
  }\nEOF`;
}

export const CLUSTER: string = [
  apply(PREREQUISITES),
  "sleep 1",
  apply(WORKLOADS),
  "kubectl wait -n shop --for=jsonpath={.status.readyReplicas}=1 statefulset/db --timeout=40s",
].join("\n");
