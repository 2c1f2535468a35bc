/** Small objects for the scheduler's tests, and a way to hold them that needs no cluster. */
import type {
  KubeObject,
  Labels,
  Node,
  ObjectOf,
  Objects,
  Pod,
  PodSpec,
  ResourceList,
} from "../api/types.ts";

export const HOST = "kubernetes.io/hostname";
export const ZONE = "topology.kubernetes.io/zone";

/** It has 2 CPUs and 4Gi. */
export function testNode(name: string, labels: Labels = {}, spec: Node["spec"] = {}): Node {
  const allocatable = { cpu: "2", memory: "4Gi", pods: "110" };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { [HOST]: name, ...labels } },
    spec,
    status: { allocatable },
  };
}

export function testPod(
  name: string,
  requests: ResourceList = {},
  spec: Partial<PodSpec> = {},
  labels?: Labels,
): Pod {
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, namespace: "default", labels },
    spec: { containers: [{ name: "app", image: "app", resources: { requests } }], ...spec },
  };
}

export function objectsOf(all: KubeObject[]): Objects {
  const list = <K extends string>(kind: K, namespace?: string): ObjectOf<K>[] =>
    all.filter((object) =>
      object.kind === kind && (!namespace || object.metadata.namespace === namespace)
    ) as ObjectOf<K>[];
  return {
    list,
    get: (kind, namespace, name) => list(kind, namespace).find(({ metadata }) => metadata.name === name),
  };
}
