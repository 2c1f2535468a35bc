/** Questions about a pod that every layer asks. */
import { own } from "../base/records.ts";
import { conditionOf, isTerminating } from "./metadata.ts";
import { isSidecar } from "./resources.ts";
import type { Container, ContainerStatus, Pod, PodSpec } from "./types.ts";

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

export function allContainers(spec: PodSpec): Container[] {
  return [...spec.initContainers ?? [], ...spec.containers];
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
  return lastingContainers(spec).flatMap(({ ports = [] }) =>
    ports.flatMap(({ hostIP, protocol, hostPort }) =>
      hostPort ? [{ ip: hostIP || "0.0.0.0", protocol: protocol || "TCP", port: hostPort }] : []
    )
  );
}

export function hostPortsClash(a: HostPort, b: HostPort): boolean {
  return a.port === b.port && a.protocol === b.protocol &&
    (a.ip === b.ip || a.ip === "0.0.0.0" || b.ip === "0.0.0.0");
}

/** The names of the claims that the pod mounts, those made for its ephemeral volumes included. */
export function claimNamesOf(pod: Pod): string[] {
  return (pod.spec.volumes ?? []).flatMap(({ name, persistentVolumeClaim, ephemeral }) =>
    persistentVolumeClaim
      ? [persistentVolumeClaim.claimName]
      : ephemeral
      ? [`${pod.metadata.name}-${name}`]
      : []
  );
}

/** Ready, and not on its way out: such a pod takes traffic, and counts for a disruption budget. */
export function isServing(pod: Pod | undefined): boolean {
  return pod !== undefined && isReady(pod) && !isTerminating(pod);
}
