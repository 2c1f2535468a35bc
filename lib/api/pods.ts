/** Questions about a pod that every layer asks. */
import { own, shallowCopy } from "../base/records.ts";
import { conditionOf, isTerminating } from "./metadata.ts";
import { isSidecar } from "./resources.ts";
import type { Container, ContainerStatus, Pod, PodSpec, PodStatus } from "./types.ts";

/** The priority of system-cluster-critical. The kubelet never evicts a pod at or above it. */
export const CRITICAL_PRIORITY = 2_000_000_000;

export const MIRROR_ANNOTATION = "kubernetes.io/config.mirror";

/** A finished pod holds nothing on its node. */
export function isFinished(pod: Pod): boolean {
  const phase = pod.status?.phase;
  return phase === "Succeeded" || phase === "Failed";
}

/** Counts as a replica: neither finished nor on its way out. */
export function isActive(pod: Pod): boolean {
  return !isFinished(pod) && !isTerminating(pod);
}

export function isReady(pod: Pod): boolean {
  return conditionOf(pod, "Ready")?.status === "True";
}

export function priorityOf(pod: Pod): number {
  return pod.spec.priority ?? 0;
}

/** Stands in the API for a static pod, which a kubelet runs from a file. */
export function isMirror(pod: Pod): boolean {
  return own(pod.metadata.annotations, MIRROR_ANNOTATION) !== undefined;
}

/** The kubelet never evicts such a pod, and makes room for it. */
export function isCritical(pod: Pod): boolean {
  return priorityOf(pod) >= CRITICAL_PRIORITY || isMirror(pod);
}

export function containerStatusOf({ status }: Pod, container: string): ContainerStatus | undefined {
  const isNamed = ({ name }: ContainerStatus): boolean => name === container;
  return status?.containerStatuses?.find(isNamed) ?? status?.initContainerStatuses?.find(isNamed);
}

export function withSpec(pod: Pod, changes: Partial<PodSpec>): Pod {
  const changed = shallowCopy(pod);
  changed.spec = Object.assign(shallowCopy(pod.spec), changes);
  return changed;
}

export function withStatus(pod: Pod, status: PodStatus | undefined): Pod {
  const changed = shallowCopy(pod);
  changed.status = status;
  return changed;
}

export function allContainers(spec: PodSpec): readonly Container[] {
  return spec.initContainers ? [...spec.initContainers, ...spec.containers] : spec.containers;
}

/** The containers that run for the pod's whole life: sidecars, then the main ones. */
export function lastingContainers(spec: PodSpec): Container[] {
  return spec.initContainers
    ? [...spec.initContainers.filter(isSidecar), ...spec.containers]
    : spec.containers;
}

export interface HostPort {
  ip: string;
  protocol: string;
  port: number;
}

export function hostPortsOf(spec: PodSpec): HostPort[] {
  const held: HostPort[] = [];
  for (const { ports = [] } of lastingContainers(spec)) {
    for (const { hostIP, protocol, hostPort } of ports) {
      if (hostPort) held.push({ ip: hostIP || "0.0.0.0", protocol: protocol || "TCP", port: hostPort });
    }
  }
  return held;
}

export function hostPortsClash(a: HostPort, b: HostPort): boolean {
  return a.port === b.port && a.protocol === b.protocol &&
    (a.ip === b.ip || a.ip === "0.0.0.0" || b.ip === "0.0.0.0");
}

/** The names of the claims that the pod mounts, those made for its ephemeral volumes included. */
export function claimNamesOf(pod: Pod): string[] {
  const names: string[] = [];
  for (const { name, persistentVolumeClaim, ephemeral } of pod.spec.volumes ?? []) {
    if (persistentVolumeClaim) names.push(persistentVolumeClaim.claimName);
    else if (ephemeral) names.push(`${pod.metadata.name}-${name}`);
  }
  return names;
}

/** Ready, and not on its way out: such a pod takes traffic, and counts for a disruption budget. */
export function isServing(pod: Pod | undefined): boolean {
  return pod !== undefined && isReady(pod) && !isTerminating(pod);
}
