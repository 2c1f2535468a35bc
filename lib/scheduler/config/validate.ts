/** What kube-scheduler checks in a configuration before it sets up any profile. */
import { isExtended } from "../../api/resources.ts";
import { Field } from "../../api/validation/field.ts";
import { qualifiedNameProblems } from "../../api/validation/names.ts";
import { equal } from "../../base/records.ts";
import {
  CONFIG_VERSION,
  type Configuration,
  type Extender,
  type Fault,
  faultOf,
  type Profile,
  profilesOf,
  secondsIn,
  showDuration,
} from "./format.ts";
import { POINTS } from "./registry.ts";
import type { PluginEntry } from "./stages.ts";
import { checkArgs } from "./validate_args.ts";

const REMOVED_PLUGINS = ["AzureDiskLimits", "CinderLimits", "EBSLimits", "GCEPDLimits"];

export function validationFault(config: Configuration): Fault | undefined {
  const root = new Field();
  const { parallelism = 16, podInitialBackoffSeconds: initial = 1, podMaxBackoffSeconds: most = 10 } = config;
  const { burst = 0 } = config.clientConnection ?? {};
  if (burst < 0) root.at("clientConnection.burst").invalid(burst, "must be non-negative");
  checkLeaderElection(config.leaderElection, root.at("leaderElection"));
  if (parallelism <= 0) {
    root.at("parallelism").invalid(parallelism, "should be an integer value greater than zero");
  }
  const profiles = profilesOf(config);
  const names = new Set<string>();
  root.at("profiles").each(profiles, (profile, field) => {
    checkProfile(profile, field);
    field.at("schedulerName").unique(profile.schedulerName ?? "", names, {});
  });
  checkQueueSort(profiles, root.at("profiles"));
  checkPercentage(config, root);
  if (initial <= 0) root.at("podInitialBackoffSeconds").invalid(initial, "must be greater than 0");
  if (most < initial) {
    root.at("podMaxBackoffSeconds").invalid(
      most,
      "must be greater than or equal to PodInitialBackoffSeconds",
    );
  }
  checkExtenders(config.extenders ?? [], root.at("extenders"));
  return faultOf(root);
}

function checkLeaderElection(election: Configuration["leaderElection"] = {}, field: Field): void {
  if (election.leaderElect === false) return;
  const [lease, renew] = ([["leaseDuration", 15], ["renewDeadline", 10], ["retryPeriod", 2]] as const).map(
    ([name, usual]) => {
      const seconds = secondsIn(election[name] ?? "0") || usual;
      if (seconds < 0) field.at(name).invalid(showDuration(seconds), "must be greater than zero");
      return seconds;
    },
  );
  if (lease <= renew) {
    field.at("leaseDuration").invalid(showDuration(renew), "must be greater than `RenewDeadline`");
  }
  const lock = election.resourceLock || "leases";
  if (lock !== "leases") field.at("resourceLock").invalid(lock, 'resourceLock value must be "leases"');
}

function checkPercentage({ percentageOfNodesToScore: value = 0 }: Profile, field: Field): void {
  if (value < 0 || value > 100) {
    field.at("percentageOfNodesToScore").invalid(value, "not in valid range [0-100]");
  }
}

function checkProfile(profile: Profile, field: Field): void {
  if (!profile.schedulerName) field.at("schedulerName").required();
  checkPercentage(profile, field);
  for (const point of POINTS) {
    field.at(`plugins.${point}.enabled`).each(profile.plugins?.[point]?.enabled, checkNotRemoved);
  }
  const seen = new Set<string>();
  field.at("pluginConfig").each(profile.pluginConfig, ({ name = "", args = {} }, item) => {
    item.unique(name, seen);
    checkNotRemoved({ name }, item);
    checkArgs(name, args, item.at("args"));
  });
}

function checkNotRemoved({ name = "" }: PluginEntry, field: Field): void {
  if (!REMOVED_PLUGINS.includes(name)) return;
  field.invalid(
    name,
    `was invalid in version "v1" (KubeSchedulerConfiguration is version "${CONFIG_VERSION}")`,
  );
}

/** The profiles share one queue. */
function checkQueueSort(profiles: Profile[], field: Field): void {
  const inGo = (entries: PluginEntry[] = []) =>
    entries.length === 0
      ? null
      : entries.map(({ name = "", weight = 0 }) => ({ Name: name, Weight: weight }));
  const sets = profiles.map(({ plugins }) => ({
    Enabled: inGo(plugins?.queueSort?.enabled),
    Disabled: inGo(plugins?.queueSort?.disabled?.map(({ name }) => ({ name }))),
  }));
  const count = sets[0].Enabled?.length ?? 0;
  if (count > 1) {
    field.at(0).at("plugins.queueSort.Enabled").invalid(count, "only one queue sort plugin can be enabled");
  }
  field.each(sets, (set, item) => {
    if (!equal(set, sets[0])) item.at("plugins.queueSort").invalid(set, "must be the same for all profiles");
  });
}

function checkExtenders(extenders: Extender[], field: Field): void {
  const managed = new Set<string>();
  field.each(extenders, ({ prioritizeVerb, weight = 0, managedResources }, extender) => {
    if (prioritizeVerb && weight <= 0) {
      extender.at("weight").invalid(weight, "must have a positive weight applied to it");
    }
    extender.at("managedResources").each(managedResources, ({ name = "" }, item) => {
      if (qualifiedNameProblems(name).length > 0) item.at("name").obeys(name, qualifiedNameProblems);
      else if (!isExtended(name)) item.at("name").invalid(name, "is an invalid extended resource name");
      if (managed.has(name)) item.at("name").invalid(name, "duplicate extender managed resource name");
      managed.add(name);
    });
  });
  const binders = extenders.filter(({ bindVerb }) => bindVerb).length;
  if (binders > 1) {
    field.invalid(`found ${binders} extenders implementing bind`, "only one extender can implement bind");
  }
}
