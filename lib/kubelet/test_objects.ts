/** Pods with a load, for this folder's tests. */
import type { Node, Pod, PodSpec, ResourceRequirements } from "../api/types.ts";
import { IDLE, type PodLoad, type Usage } from "./load.ts";

export const MI = 2 ** 20;

/** Its one container is named `app`. */
export function pod(name: string, resources: ResourceRequirements = {}, spec: Partial<PodSpec> = {}): Pod {
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, namespace: "default" },
    spec: { containers: [{ name: "app", resources }], ...spec },
  };
}

export function guaranteed(cpu: string, memory: string): ResourceRequirements {
  return { requests: { cpu, memory }, limits: { cpu, memory } };
}

/** The usages go to the containers in order. */
export function using(pod: Pod, ...usages: Partial<Usage>[]): PodLoad {
  return {
    pod,
    containers: new Map(pod.spec.containers.map(({ name }, i) => [name, { ...IDLE, ...usages[i] }])),
  };
}

export function node(memory = "1000Mi", allocatableMemory = memory): Node {
  const capacity = { cpu: "2", memory, "ephemeral-storage": "100Gi", pods: "110" };
  const allocatable = { ...capacity, memory: allocatableMemory };
  return { apiVersion: "v1", kind: "Node", metadata: { name: "n" }, status: { capacity, allocatable } };
}
