/** From a parsed KubeSchedulerConfiguration to the profiles that it describes. */
import { InputError, type Position } from "../../base/errors.ts";
import type { SchedulerProfile } from "../profile.ts";
import { decodeConfiguration } from "./decode.ts";
import { type Args, type Configuration, type Extender, type Profile, profilesOf } from "./format.ts";
import { stagesOf, weightsOf } from "./stages.ts";
import { startUpFault } from "./start_up.ts";
import { validationFault } from "./validate.ts";

/** Throws an InputError, in kube-scheduler's words, for a configuration that it would not start with. */
export function acceptConfiguration(value: unknown, positionOf: (path: string) => Position): Configuration {
  const { config, fault: undecodable } = decodeConfiguration(value);
  const fault = undecodable ?? validationFault(config) ?? profilesOf(config).map(startUpFault).find(Boolean);
  if (fault) {
    throw new InputError(fault.message + (fault.hint ? ` (${fault.hint})` : ""), positionOf(fault.path));
  }
  return config;
}

export function profilesFrom(config: Configuration): SchedulerProfile[] {
  return profilesOf(config).map((profile) => profileOf(profile, config.extenders));
}

function profileOf(
  { schedulerName, plugins = {}, pluginConfig = [] }: Profile,
  extenders: Extender[] = [],
): SchedulerProfile {
  const argsOf = (plugin: string): Args | undefined => pluginConfig.find(({ name }) => name === plugin)?.args;
  const { defaultingType, defaultConstraints = [] } = argsOf("PodTopologySpread") ?? {};
  // What extenders look after takes the place of the profile's own list.
  const ignoredResources = extenders.flatMap(({ managedResources = [] }) => managedResources)
    .flatMap(({ name = "", ignoredByScheduler }) => ignoredByScheduler ? [name] : []);
  return {
    name: schedulerName!,
    stages: stagesOf(plugins),
    weights: weightsOf(plugins),
    pluginConfig: {
      InterPodAffinity: argsOf("InterPodAffinity"),
      NodeAffinity: argsOf("NodeAffinity"),
      NodeResourcesBalancedAllocation: argsOf("NodeResourcesBalancedAllocation"),
      NodeResourcesFit: {
        ...argsOf("NodeResourcesFit"),
        ...ignoredResources.length > 0 && { ignoredResources },
      },
      PodTopologySpread: defaultingType === "List" ? { defaultConstraints } : undefined,
    },
  };
}
