/** What metrics-server would report. */
import type { KubeObject, Node, Pod } from "../api/types.ts";
import type { MeasuredUsage, NodeMetrics, PodMetrics } from "../api/types/metrics.ts";
import { isNodeReady } from "../controllers/nodes/zones.ts";
import type { Usage } from "../kubelet/load.ts";
import { nodeUsage, podUsage } from "../world/metrics/usage.ts";
import type { World } from "../world/world.ts";

export function podMetrics(world: World, pod: Pod): PodMetrics | undefined {
  const containers = [...podUsage(world, pod) ?? []].map(([name, usage]) => ({
    name,
    usage: written(usage),
  }));
  return containers.length > 0 ? { ...about(pod), containers } : undefined;
}

export function nodeMetrics(world: World, node: Node): NodeMetrics | undefined {
  if (isNodeReady(node)) return { ...about(node), usage: written(nodeUsage(world, node.metadata.name)) };
}

function about({ kind, metadata: { name, namespace, labels } }: KubeObject): KubeObject {
  return {
    apiVersion: "metrics.k8s.io/v1beta1",
    kind: `${kind}Metrics`,
    metadata: { name, namespace, labels },
  };
}

/** Rounds down, so that fractional shares never add up to more than their whole. */
function written({ cpu, memory }: Usage): MeasuredUsage {
  return { cpu: `${BigInt(Math.floor(cpu * 1e6))}n`, memory: `${BigInt(Math.floor(memory))}` };
}
