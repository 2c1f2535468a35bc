/** Reads a KubeSchedulerConfiguration. */
import { DEFAULT_SCHEDULER } from "../../api/well_known.ts";
import { InputError, throwAll } from "../../base/errors.ts";
import { readDocuments } from "../../manifest/documents.ts";
import type { SchedulerConfig, SchedulerProfile } from "../profile.ts";
import type { Configuration, Extender, Profile } from "./format.ts";
import { stagesOf, weightsOf } from "./stages.ts";

/** `source` is YAML, JSON or the object. Throws an InputError for what the real scheduler would not start with. */
export function readSchedulerConfig(source: string | object, file?: string): SchedulerConfig {
  const { documents, errors } = readDocuments(typeof source === "string" ? source : JSON.stringify(source), {
    file,
  });
  throwAll(errors);
  if (documents.length === 0) throw new InputError("found no KubeSchedulerConfiguration", { file });
  const config = documents[0].value as Configuration;
  const profiles = config.profiles?.length ? config.profiles : [{}];
  return { profiles: profiles.map((profile) => profileOf(profile, config.extenders)), remarks: [] };
}

function profileOf(
  { schedulerName = DEFAULT_SCHEDULER, plugins = {}, pluginConfig = [] }: Profile,
  extenders: Extender[] = [],
): SchedulerProfile {
  const args = Object.fromEntries(pluginConfig.map(({ name = "", args = {} }) => [name, args]));
  const { defaultingType, defaultConstraints = [] } = args.PodTopologySpread ?? {};
  args.PodTopologySpread = defaultingType === "List" ? { defaultConstraints } : {};
  // What extenders look after takes the place of the profile's own list.
  const ignoredResources = extenders.flatMap(({ managedResources = [] }) => managedResources)
    .flatMap(({ name = "", ignoredByScheduler }) => ignoredByScheduler ? [name] : []);
  if (ignoredResources.length > 0) args.NodeResourcesFit = { ...args.NodeResourcesFit, ignoredResources };
  return { name: schedulerName, stages: stagesOf(plugins), weights: weightsOf(plugins), pluginConfig: args };
}
