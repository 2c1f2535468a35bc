/** Kubernetes' default profile: the plugins in the order that they filter, and the weight of each score. */
import type { Plugin } from "./framework.ts";
import { balancedAllocation } from "./plugins/balanced_allocation.ts";
import { imageLocality } from "./plugins/image_locality.ts";
import { interPodAffinity } from "./plugins/inter_pod_affinity.ts";
import { nodeAffinity } from "./plugins/node_affinity.ts";
import { nodeName } from "./plugins/node_name.ts";
import { nodePorts } from "./plugins/node_ports.ts";
import { nodeResourcesFit } from "./plugins/node_resources_fit.ts";
import { nodeUnschedulable } from "./plugins/node_unschedulable.ts";
import { podTopologySpread } from "./plugins/pod_topology_spread.ts";
import { taintToleration } from "./plugins/taint_toleration.ts";
import { volumeBinding } from "./plugins/volume_binding.ts";
import { volumeRestrictions } from "./plugins/volume_restrictions.ts";
import { volumeZone } from "./plugins/volume_zone.ts";

export const PROFILE: readonly { plugin: Plugin; weight?: number }[] = [
  { plugin: nodeUnschedulable },
  { plugin: nodeName },
  { plugin: taintToleration, weight: 3 },
  { plugin: nodeAffinity, weight: 2 },
  { plugin: nodePorts },
  { plugin: nodeResourcesFit, weight: 1 },
  { plugin: volumeRestrictions },
  { plugin: volumeBinding },
  { plugin: volumeZone },
  { plugin: podTopologySpread, weight: 2 },
  { plugin: interPodAffinity, weight: 2 },
  { plugin: balancedAllocation, weight: 1 },
  { plugin: imageLocality, weight: 1 },
];
