/** The defaults of the kinds that neither are pods nor make them. */
import { type Fields, mapValues } from "../../base/records.ts";
import { toBase64 } from "../../base/text.ts";
import type { Labels, LimitRangeItem, Namespace, Node, Service } from "../types.ts";
import { hasNodePorts, isExternal } from "../services.ts";
import { type Defaulters, fill } from "./defaulter.ts";

type ServiceSpec = NonNullable<Service["spec"]> & Fields & {
  sessionAffinityConfig?: { clientIP?: { timeoutSeconds?: number } };
};

function defaultService(spec: ServiceSpec): void {
  fill(spec, { type: "ClusterIP", sessionAffinity: "None" });
  if (spec.sessionAffinity === "None") delete spec.sessionAffinityConfig;
  if (spec.sessionAffinity === "ClientIP") {
    ((spec.sessionAffinityConfig ??= {}).clientIP ??= {}).timeoutSeconds ??= 10800;
  }
  for (const port of spec.ports ?? []) port.targetPort ||= port.port;
  if (hasNodePorts(spec) || spec.type === "ClusterIP") spec.internalTrafficPolicy ??= "Cluster";
  if (isExternal(spec)) spec.externalTrafficPolicy ??= "Cluster";
  if (spec.type === "LoadBalancer") spec.allocateLoadBalancerNodePorts ??= true;
}

function defaultDefinition(spec: { names: Fields & { kind?: string }; conversion?: Fields }): void {
  const { names } = spec;
  if (names.kind) fill(names, { singular: names.kind.toLowerCase(), listKind: `${names.kind}List` });
  spec.conversion ??= { strategy: "None" };
}

function defaultNamespace({ metadata }: Namespace): void {
  if (metadata.name) (metadata.labels ??= {})["kubernetes.io/metadata.name"] = metadata.name;
}

/** `podCIDR` is the first of `podCIDRs`, and wins when they differ. */
function defaultNodeSpec(spec: { podCIDR?: string; podCIDRs?: string[] }): void {
  if (spec.podCIDR && spec.podCIDR !== spec.podCIDRs?.[0]) spec.podCIDRs = [spec.podCIDR];
  if (spec.podCIDRs) spec.podCIDR = spec.podCIDRs[0];
}

function defaultNodeStatus(status: NonNullable<Node["status"]>): void {
  if (status.capacity) status.allocatable ??= { ...status.capacity };
}

function defaultLimitRangeItem(item: LimitRangeItem): void {
  if (item.type !== "Container") return;
  if (item.max) item.default = { ...item.max, ...item.default };
  if (item.min || item.default) {
    item.defaultRequest = { ...item.min, ...item.default, ...item.defaultRequest };
  }
}

function defaultSecret(secret: { type?: string; data?: Labels; stringData?: Labels }): void {
  secret.type ??= "Opaque";
  if (secret.stringData) secret.data = { ...secret.data, ...mapValues(secret.stringData, toBase64) };
  delete secret.stringData;
}

const RBAC_GROUP = "rbac.authorization.k8s.io";

function defaultSubject(subject: Fields): void {
  if (subject.kind === "User" || subject.kind === "Group") subject.apiGroup ??= RBAC_GROUP;
}

function defaultNetworkPolicy(spec: Fields): void {
  spec.policyTypes ??= spec.egress ? ["Ingress", "Egress"] : ["Ingress"];
}

export const CLUSTER_DEFAULTS: Defaulters = {
  "apiextensions.v1.CustomResourceDefinitionSpec": defaultDefinition,
  "apiextensions.v1.CustomResourceDefinitionVersion": { served: false, storage: false },
  "admissionregistration.v1.MatchResources": (match: Fields) =>
    fill(match, { matchPolicy: "Equivalent", namespaceSelector: {}, objectSelector: {} }),
  "admissionregistration.v1.NamedRuleWithOperations": { scope: "*" },
  "admissionregistration.v1.ValidatingAdmissionPolicySpec": { failurePolicy: "Fail" },
  "core.v1.ServiceSpec": defaultService,
  "core.v1.EndpointPort": { protocol: "TCP" },
  "core.v1.Namespace": defaultNamespace,
  "core.v1.NamespaceStatus": { phase: "Active" },
  "core.v1.NodeSpec": defaultNodeSpec,
  "core.v1.NodeStatus": defaultNodeStatus,
  "core.v1.LimitRangeItem": defaultLimitRangeItem,
  "core.v1.Secret": defaultSecret,
  "core.v1.PersistentVolumeSpec": { persistentVolumeReclaimPolicy: "Retain", volumeMode: "Filesystem" },
  "core.v1.PersistentVolumeStatus": { phase: "Pending" },
  "core.v1.PersistentVolumeClaimSpec": { volumeMode: "Filesystem" },
  "core.v1.PersistentVolumeClaimStatus": { phase: "Pending" },
  "storage.v1.StorageClass": { reclaimPolicy: "Delete", volumeBindingMode: "Immediate" },
  "scheduling.v1.PriorityClass": { preemptionPolicy: "PreemptLowerPriority" },
  "networking.v1.NetworkPolicySpec": defaultNetworkPolicy,
  "networking.v1.NetworkPolicyPort": { protocol: "TCP" },
  "rbac.v1.Subject": defaultSubject,
  "rbac.v1.RoleRef": (role: Fields) => void (role.apiGroup ||= RBAC_GROUP),
};
