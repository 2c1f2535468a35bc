/** The objects that a cluster has before anyone applies anything. */
import { CRITICAL_PRIORITY } from "../api/pods.ts";
import type { KubeObject, PodSpec } from "../api/types.ts";
import { CONTROL_PLANE_ROLE } from "../api/well_known.ts";

function priorityClass(name: string, value: number, description: string): KubeObject {
  const fields = { value, description };
  return { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name }, ...fields };
}

/** What every API server makes for itself. */
export const BUILT_IN_OBJECTS: KubeObject[] = [
  ...["default", "kube-node-lease", "kube-public", "kube-system"].map((name) => (
    { apiVersion: "v1", kind: "Namespace", metadata: { name } }
  )),
  priorityClass(
    "system-cluster-critical",
    CRITICAL_PRIORITY,
    "Used for system critical pods that must run in the cluster, but can be moved to another node if necessary.",
  ),
  priorityClass(
    "system-node-critical",
    CRITICAL_PRIORITY + 1000,
    "Used for system critical pods that must not be moved from their current node.",
  ),
  {
    apiVersion: "v1",
    kind: "Service",
    metadata: { name: "kubernetes", labels: { component: "apiserver", provider: "kubernetes" } },
    spec: { clusterIP: "10.96.0.1", ports: [{ name: "https", port: 443, targetPort: 6443 }] },
  },
];

function systemWorkload(
  kind: string,
  name: string,
  app: string,
  spec: PodSpec,
  more: object = {},
): KubeObject {
  const labels = { "k8s-app": app };
  return {
    apiVersion: "apps/v1",
    kind,
    metadata: { name, namespace: "kube-system", labels },
    spec: { ...more, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}

/** The lab's add-ons, sized as kubeadm sizes them. CoreDNS keeps to the control plane, so the workers start alike. */
export const LAB_WORKLOADS: KubeObject[] = [
  systemWorkload("DaemonSet", "kube-proxy", "kube-proxy", {
    containers: [{ name: "kube-proxy", image: "kube-proxy:v1.34.3" }],
    hostNetwork: true,
    priorityClassName: "system-node-critical",
    tolerations: [{ operator: "Exists" }],
  }),
  systemWorkload("Deployment", "coredns", "kube-dns", {
    containers: [{
      name: "coredns",
      image: "coredns:v1.12.1",
      resources: { requests: { cpu: "100m", memory: "70Mi" }, limits: { memory: "170Mi" } },
    }],
    nodeSelector: { [CONTROL_PLANE_ROLE]: "" },
    priorityClassName: "system-cluster-critical",
    tolerations: [{ key: CONTROL_PLANE_ROLE, effect: "NoSchedule" }],
  }, { replicas: 2 }),
];
