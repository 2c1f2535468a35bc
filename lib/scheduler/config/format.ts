/** A KubeSchedulerConfiguration once it is decoded, as far as anything reads it. */
import { aggregate } from "../../api/errors.ts";
import type { NodeSelector, NodeSelectorTerm, TopologySpreadConstraint } from "../../api/types.ts";
import type { Field } from "../../api/validation/field.ts";
import { DEFAULT_SCHEDULER } from "../../api/well_known.ts";
import { goDuration, parseGoDuration } from "../../base/time.ts";
import type { ScoringStrategy } from "../plugins/allocation_strategy.ts";
import type { PluginSets } from "./stages.ts";

export const CONFIG_KIND = "KubeSchedulerConfiguration";
export const CONFIG_VERSION = "kubescheduler.config.k8s.io/v1";

export interface Configuration {
  parallelism?: number;
  percentageOfNodesToScore?: number;
  podInitialBackoffSeconds?: number;
  podMaxBackoffSeconds?: number;
  clientConnection?: { burst?: number };
  leaderElection?: {
    leaderElect?: boolean;
    leaseDuration?: string;
    renewDeadline?: string;
    retryPeriod?: string;
    resourceLock?: string;
  };
  profiles?: Profile[];
  extenders?: Extender[];
}

export interface Profile {
  schedulerName?: string;
  percentageOfNodesToScore?: number;
  plugins?: PluginSets;
  pluginConfig?: { name?: string; args?: Args }[];
}

export interface Extender {
  urlPrefix?: string;
  prioritizeVerb?: string;
  bindVerb?: string;
  weight?: number;
  managedResources?: { name?: string; ignoredByScheduler?: boolean }[];
}

/** Those of all the plugins. No two have a field of one name. */
export interface Args {
  minCandidateNodesPercentage?: number;
  minCandidateNodesAbsolute?: number;
  hardPodAffinityWeight?: number;
  ignorePreferredTermsOfExistingPods?: boolean;
  addedAffinity?: {
    requiredDuringSchedulingIgnoredDuringExecution?: NodeSelector;
    preferredDuringSchedulingIgnoredDuringExecution?: { weight?: number; preference?: NodeSelectorTerm }[];
  };
  resources?: { name: string; weight?: number }[];
  ignoredResources?: string[];
  ignoredResourceGroups?: string[];
  scoringStrategy?: ScoringStrategy;
  defaultingType?: string;
  defaultConstraints?: TopologySpreadConstraint[];
  bindTimeoutSeconds?: number;
  shape?: { utilization?: number; score?: number }[];
  filterTimeout?: string;
}

/** Why the scheduler would not start, in its own words, and the field to look at. */
export interface Fault {
  path: string;
  message: string;
  /** Podlab's own advice. */
  hint?: string;
}

/** A duration, which may have a sign here. */
export function secondsIn(text: string): number | undefined {
  const seconds = parseGoDuration(text.replace(/^[+-]/, ""));
  return seconds && text.startsWith("-") ? -seconds : seconds;
}

export function showDuration(seconds: number): string {
  return (seconds < 0 ? "-" : "") + goDuration(Math.abs(seconds));
}

/** With no profile there is the default one, and a lone profile needs no name. */
export function profilesOf({ profiles = [] }: Configuration): Profile[] {
  return profiles.length > 1 ? profiles : [{ schedulerName: DEFAULT_SCHEDULER, ...profiles[0] }];
}

/** Several errors as one, which stands where the first does. */
export function faultOf({ errors }: Field): Fault | undefined {
  const message = aggregate(errors.map(({ path, message }) => `${path}: ${message}`));
  return errors[0] && { path: errors[0].path, message };
}
