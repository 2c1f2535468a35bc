/** Which plugins a scheduler runs, and how each is set. Models a profile of KubeSchedulerConfiguration. */
import type { PodSpec } from "../api/types.ts";
import { DEFAULT_SCHEDULER } from "../api/well_known.ts";
import type { Position } from "../base/errors.ts";
import { entry } from "../base/records.ts";
import { PLUGIN_NAMES, type PluginName } from "./config/registry.ts";
import { type Stages, stagesOf, weightsOf } from "./config/stages.ts";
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
import { unprepared } from "./unprepared.ts";

/** The plugins that judge nodes. The others are steps of the scheduler's loop, which asks a profile's `stages`. */
const FACTORIES = {
  NodeUnschedulable: nodeUnschedulable,
  NodeName: nodeName,
  TaintToleration: taintToleration,
  NodeAffinity: nodeAffinity,
  NodePorts: nodePorts,
  NodeResourcesFit: nodeResourcesFit,
  VolumeRestrictions: volumeRestrictions,
  NodeVolumeLimits: nodeVolumeLimits,
  VolumeBinding: volumeBinding,
  VolumeZone: volumeZone,
  PodTopologySpread: podTopologySpread,
  InterPodAffinity: interPodAffinity,
  DynamicResources: dynamicResources,
  NodeResourcesBalancedAllocation: balancedAllocation,
  ImageLocality: imageLocality,
};

/** Plain data. It is never changed once in use. */
export interface SchedulerProfile {
  /** It takes the pods that have this as their `schedulerName`. */
  name: string;
  stages: Stages;
  /** A score is multiplied by its plugin's weight. */
  weights: Partial<Record<PluginName, number>>;
  /** The arguments of each plugin that is not to have its defaults. */
  pluginConfig?: { [Name in keyof typeof FACTORIES]?: Parameters<typeof FACTORIES[Name]>[0] };
}

export interface SchedulerConfig {
  profiles: readonly SchedulerProfile[];
  /** What its file asks for and is not simulated, and what the real scheduler would pass over in silence. */
  remarks: readonly (Position & { type: "notSimulated" | "warning"; message: string })[];
}

export const DEFAULT_PROFILE: SchedulerProfile = {
  name: DEFAULT_SCHEDULER,
  stages: stagesOf({}),
  weights: weightsOf({}),
};

export const DEFAULT_SCHEDULER_CONFIG: SchedulerConfig = { profiles: [DEFAULT_PROFILE], remarks: [] };

/** Undefined for a pod that is left to some other scheduler. */
export function profileFor(
  { schedulerName = DEFAULT_SCHEDULER }: PodSpec,
  profiles: readonly SchedulerProfile[],
): SchedulerProfile | undefined {
  return profiles.find(({ name }) => name === schedulerName);
}

type Lineup = Record<"preEnqueue" | "preFilter" | "filter" | "preScore" | "score" | "all", EnabledPlugin[]>;

const made = new WeakMap<SchedulerProfile, Lineup>();

/** Makes the plugins of a profile, once, and lines them up for each stage. */
export function pluginsOf(profile: SchedulerProfile): Lineup {
  return entry(made, profile, () => {
    const all = PLUGIN_NAMES.flatMap((name) => enable(name, profile) ?? []);
    const at = (point: keyof Stages): EnabledPlugin[] =>
      profile.stages[point].flatMap((name) => all.find((plugin) => plugin.name === name) ?? []);
    return {
      preEnqueue: at("preEnqueue"),
      preFilter: at("preFilter"),
      filter: at("filter"),
      preScore: at("preScore"),
      score: at("score"),
      all,
    };
  });
}

function enable(name: PluginName, profile: SchedulerProfile): EnabledPlugin | undefined {
  if (!(name in FACTORIES)) return undefined;
  const known = name as keyof typeof FACTORIES;
  const make: (args: never) => Plugin = FACTORIES[known];
  const args = profile.pluginConfig?.[known];
  const plugin = make(args as never);
  return {
    name,
    weight: profile.weights[name] ?? 1,
    // Profiles that set a plugin alike share what it remembers.
    identity: args ? name + JSON.stringify(args) : name,
    ...plugin,
    ...unprepared(name, plugin, profile),
  };
}
