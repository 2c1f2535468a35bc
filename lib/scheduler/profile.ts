/** Which plugins a scheduler runs, and how each is set. Models a profile of KubeSchedulerConfiguration. */
import { entry } from "../base/records.ts";
import type { EnabledPlugin, Plugin } from "./framework.ts";
import { balancedAllocation } from "./plugins/balanced_allocation.ts";
import { dynamicResources } from "./plugins/dynamic_resources.ts";
import { imageLocality } from "./plugins/image_locality.ts";
import { interPodAffinity } from "./plugins/inter_pod_affinity.ts";
import { nodeAffinity } from "./plugins/node_affinity.ts";
import { nodeName } from "./plugins/node_name.ts";
import { nodePorts } from "./plugins/node_ports.ts";
import { nodeResourcesFit } from "./plugins/node_resources_fit.ts";
import { nodeUnschedulable } from "./plugins/node_unschedulable.ts";
import { nodeVolumeLimits } from "./plugins/node_volume_limits.ts";
import { podTopologySpread } from "./plugins/pod_topology_spread.ts";
import { taintToleration } from "./plugins/taint_toleration.ts";
import { volumeBinding } from "./plugins/volume_binding.ts";
import { volumeRestrictions } from "./plugins/volume_restrictions.ts";
import { volumeZone } from "./plugins/volume_zone.ts";

/** Every plugin under upstream's name, in the order and with the weight that Kubernetes gives it by default. */
const PLUGINS = {
  NodeUnschedulable: { make: nodeUnschedulable },
  NodeName: { make: nodeName },
  TaintToleration: { make: taintToleration, weight: 3 },
  NodeAffinity: { make: nodeAffinity, weight: 2 },
  NodePorts: { make: nodePorts },
  NodeResourcesFit: { make: nodeResourcesFit, weight: 1 },
  VolumeRestrictions: { make: volumeRestrictions },
  NodeVolumeLimits: { make: nodeVolumeLimits },
  VolumeBinding: { make: volumeBinding },
  VolumeZone: { make: volumeZone },
  PodTopologySpread: { make: podTopologySpread, weight: 2 },
  InterPodAffinity: { make: interPodAffinity, weight: 2 },
  DynamicResources: { make: dynamicResources },
  NodeResourcesBalancedAllocation: { make: balancedAllocation, weight: 1 },
  ImageLocality: { make: imageLocality, weight: 1 },
};

type PluginName = keyof typeof PLUGINS;

/** Plain data. It is never changed once in use. */
export interface SchedulerProfile {
  /** In the order that they filter. A score is multiplied by its weight, which is 1 unless given. */
  plugins: readonly { name: PluginName; weight?: number }[];
  /** The arguments of each plugin that is not to have its defaults. */
  pluginConfig?: { [Name in PluginName]?: Parameters<typeof PLUGINS[Name]["make"]>[0] };
}

export const DEFAULT_PROFILE: SchedulerProfile = {
  plugins: Object.entries(PLUGINS).map(([name, { make: _, ...weight }]) => ({
    name: name as PluginName,
    ...weight,
  })),
};

const made = new WeakMap<SchedulerProfile, EnabledPlugin[]>();

/** Makes the plugins of a profile, once. */
export function pluginsOf(profile: SchedulerProfile): readonly EnabledPlugin[] {
  return entry(made, profile, () =>
    profile.plugins.map(({ name, weight = 1 }) => {
      const make: (args: never) => Plugin = PLUGINS[name].make;
      return { name, weight, ...make(profile.pluginConfig?.[name] as never) };
    }));
}
