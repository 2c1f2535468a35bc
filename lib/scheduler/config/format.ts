/** A KubeSchedulerConfiguration once it is decoded, as far as anything reads it. */
import type { NodeSelector, NodeSelectorTerm, TopologySpreadConstraint } from "../../api/types.ts";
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
    preferredDuringSchedulingIgnoredDuringExecution?: { weight: number; preference: NodeSelectorTerm }[];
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
