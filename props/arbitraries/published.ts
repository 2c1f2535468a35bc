/** The arbitraries that arbitraries.ts exports. The API server accepts all that they generate. */
import type { Node, Pod, ResourceRequirements, Taint, Toleration } from "../../lib/api/types.ts";
import { HOSTNAME_LABEL, ZONE_LABEL } from "../../lib/api/well_known.ts";
import { InputError } from "../../lib/base/errors.ts";
import type { Cluster } from "../../lib/public/cluster.ts";
import { fc } from "./published_fast_check.ts";
import { taint, toleration } from "./taints.ts";

/** A taint of any effect, with the key `team` or `spot`. */
export function taints(): fc.Arbitrary<Taint> {
  return taint;
}

/** A toleration that often matches one of `taints()`. */
export function tolerations(): fc.Arbitrary<Toleration> {
  return toleration;
}

/** A container's `resources`, of any QoS class. It requests at most 1 CPU and 1Gi. */
export function resourceRequirements(): fc.Arbitrary<ResourceRequirements> {
  const size = fc.integer({ min: 1, max: 8 });
  return fc.tuple(size, size, fc.constantFrom(0, 1, 2), fc.boolean()).map(([cpu, memory, factor, isSet]) => {
    const times = (n: number): Record<string, string> => ({
      cpu: `${cpu * n * 125}m`,
      memory: `${memory * n * 128}Mi`,
    });
    if (!isSet) return {};
    return factor === 0 ? { requests: times(1) } : { requests: times(1), limits: times(factor) };
  });
}

/** A pod of one container, with resources and up to two tolerations. */
export function pods(name = "pod"): fc.Arbitrary<Pod> {
  return fc.tuple(resourceRequirements(), fc.array(toleration, { maxLength: 2 })).map((
    [resources, tolerations],
  ) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name },
    spec: { tolerations, containers: [{ name: "app", image: "app", resources }] },
  }));
}

/** A node of 2 to 8 CPUs with 2Gi for each, in one of three zones, with at most one taint. */
export function nodes(name = "node"): fc.Arbitrary<Node> {
  return fc.record({
    cpus: fc.integer({ min: 2, max: 8 }),
    zone: fc.constantFrom("zone-a", "zone-b", "zone-c"),
    taints: fc.oneof({ withCrossShrink: true }, fc.constant([]), fc.array(taint, { maxLength: 1 })),
  }).map(({ cpus, zone, taints }) => ({
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { [HOSTNAME_LABEL]: name, [ZONE_LABEL]: zone } },
    spec: { taints: [...taints] },
    status: { capacity: { cpu: `${cpus}`, memory: `${cpus * 2}Gi`, pods: "110" } },
  }));
}

/**
 * Options for `new Cluster`: `nodes()` named node-1, node-2 and so on, and a seed for ties. They are plain data, so
 * that a counterexample prints well and each try starts afresh.
 */
export function clusters(
  { minNodes = 1, maxNodes = Math.max(minNodes, 5) }: { minNodes?: number; maxNodes?: number } = {},
): fc.Arbitrary<{ nodes: Node[]; seed: number }> {
  const named = (node: Node, index: number): Node => {
    const name = `node-${index + 1}`;
    return { ...node, metadata: { name, labels: { ...node.metadata.labels, [HOSTNAME_LABEL]: name } } };
  };
  return fc.record({
    nodes: fc.array(nodes(), { minLength: minNodes, maxLength: maxNodes }).map((all) => all.map(named)),
    seed: fc.integer({ min: 1, max: 1000 }),
  });
}

/** The name of one node of this cluster. */
export function nodeOf(cluster: Cluster): fc.Arbitrary<string> {
  const names = cluster.list("Node").map(({ metadata }) => metadata.name);
  if (names.length === 0) throw new InputError("Cannot choose a node: the cluster has none");
  return fc.constantFrom(...names);
}
