/** How fast the node controller gives up on nodes. Many failures at once suggest that the fault is the network's. */
import { conditionOf } from "../../api/metadata.ts";
import type { Node } from "../../api/types.ts";
import { own } from "../../base/records.ts";
import type { ControllerConfig } from "../../world/config.ts";

export function isNodeReady(node: Node | undefined): boolean {
  return conditionOf(node ?? {}, "Ready")?.status === "True";
}

/** Nodes with no region or zone label make up one zone. */
export function zoneOf({ metadata: { labels } }: Node): string {
  return ["region", "zone"].map((level) =>
    own(labels, `failure-domain.beta.kubernetes.io/${level}`) ??
      own(labels, `topology.kubernetes.io/${level}`) ?? ""
  ).join("/");
}

function countsTowardsHealth(node: Node): boolean {
  return own(node.metadata.labels, "node.kubernetes.io/exclude-disruption") === undefined;
}

/** The seconds from one node's NoExecute taint to the next in a zone of these nodes; Infinity stops it. */
export function taintInterval(zone: Node[], config: ControllerConfig): number {
  const nodes = zone.filter(countsTowardsHealth);
  const down = nodes.filter((node) => !isNodeReady(node)).length;
  // A zone that is wholly down is believed, since the pods have other zones to go to.
  if (down === nodes.length || down <= 2 || down / nodes.length < config.unhealthyZoneThreshold) {
    return config.nodeEvictionPeriod;
  }
  return nodes.length > config.largeClusterSizeThreshold ? config.secondaryNodeEvictionPeriod : Infinity;
}

/** With no Ready node anywhere, nothing is evicted. */
export function isFullDisruption(nodes: Node[]): boolean {
  return !nodes.some((node) => countsTowardsHealth(node) && isNodeReady(node));
}
