/** The fields of kubescheduler.config.k8s.io/v1, under the names of their types, which errors quote. */
import { POINTS } from "./registry.ts";

const TYPE_META = "apiVersion:string kind:string";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

/** Each field is `name:type`. `raw` is decoded later, if at all. */
const TABLE: Record<string, string> = {
  "v1.KubeSchedulerConfiguration": `${TYPE_META} parallelism:int32 percentageOfNodesToScore:int32
    leaderElection:v1alpha1.LeaderElectionConfiguration clientConnection:v1alpha1.ClientConnectionConfiguration
    enableProfiling:bool enableContentionProfiling:bool podInitialBackoffSeconds:int64 podMaxBackoffSeconds:int64
    profiles:[]v1.KubeSchedulerProfile extenders:[]v1.Extender delayCacheUntilActive:bool`,
  "v1alpha1.LeaderElectionConfiguration": `leaderElect:bool leaseDuration:duration renewDeadline:duration
    retryPeriod:duration resourceLock:string resourceName:string resourceNamespace:string`,
  "v1alpha1.ClientConnectionConfiguration":
    "kubeconfig:string acceptContentTypes:string contentType:string qps:float32 burst:int32",
  "v1.KubeSchedulerProfile":
    "schedulerName:string percentageOfNodesToScore:int32 plugins:v1.Plugins pluginConfig:[]v1.PluginConfig",
  "v1.Plugins": [...POINTS, "multiPoint"].map((point) => `${point}:v1.PluginSet`).join(" "),
  "v1.PluginSet": "enabled:[]v1.Plugin disabled:[]v1.Plugin",
  "v1.Plugin": "name:string weight:int32",
  "v1.PluginConfig": "name:string args:raw",
  "v1.Extender": `urlPrefix:string filterVerb:string preemptVerb:string prioritizeVerb:string weight:int64
    bindVerb:string enableHTTPS:bool tlsConfig:v1.ExtenderTLSConfig httpTimeout:duration nodeCacheCapable:bool
    managedResources:[]v1.ExtenderManagedResource ignorable:bool`,
  "v1.ExtenderManagedResource": "name:string ignoredByScheduler:bool",
  "v1.ExtenderTLSConfig": `insecure:bool serverName:string certFile:string keyFile:string caFile:string
    certData:string keyData:string caData:string`,

  "v1.DefaultPreemptionArgs":
    `${TYPE_META} minCandidateNodesPercentage:int32 minCandidateNodesAbsolute:int32`,
  "v1.DynamicResourcesArgs": `${TYPE_META} filterTimeout:duration`,
  "v1.InterPodAffinityArgs":
    `${TYPE_META} hardPodAffinityWeight:int32 ignorePreferredTermsOfExistingPods:bool`,
  "v1.NodeAffinityArgs": `${TYPE_META} addedAffinity:v1.NodeAffinity`,
  "v1.NodeResourcesBalancedAllocationArgs": `${TYPE_META} resources:[]v1.ResourceSpec`,
  "v1.NodeResourcesFitArgs":
    `${TYPE_META} ignoredResources:[]string ignoredResourceGroups:[]string scoringStrategy:v1.ScoringStrategy`,
  "v1.PodTopologySpreadArgs": `${TYPE_META} defaultConstraints:[]v1.TopologySpreadConstraint
    defaultingType:v1.PodTopologySpreadConstraintsDefaulting`,
  "v1.VolumeBindingArgs": `${TYPE_META} bindTimeoutSeconds:int64 shape:[]v1.UtilizationShapePoint`,

  "v1.ScoringStrategy": `type:v1.ScoringStrategyType resources:[]v1.ResourceSpec
    requestedToCapacityRatio:v1.RequestedToCapacityRatioParam`,
  "v1.RequestedToCapacityRatioParam": "shape:[]v1.UtilizationShapePoint",
  "v1.UtilizationShapePoint": "utilization:int32 score:int32",
  "v1.ResourceSpec": "name:string weight:int64",
  "v1.NodeAffinity": `${REQUIRED}:v1.NodeSelector ${PREFERRED}:[]v1.PreferredSchedulingTerm`,
  "v1.NodeSelector": "nodeSelectorTerms:[]v1.NodeSelectorTerm",
  "v1.PreferredSchedulingTerm": "weight:int32 preference:v1.NodeSelectorTerm",
  "v1.NodeSelectorTerm":
    "matchExpressions:[]v1.NodeSelectorRequirement matchFields:[]v1.NodeSelectorRequirement",
  "v1.NodeSelectorRequirement": "key:string operator:v1.NodeSelectorOperator values:[]string",
  "v1.TopologySpreadConstraint":
    `maxSkew:int32 topologyKey:string labelSelector:v1.LabelSelector minDomains:int32
    whenUnsatisfiable:v1.UnsatisfiableConstraintAction nodeAffinityPolicy:v1.NodeInclusionPolicy
    nodeTaintsPolicy:v1.NodeInclusionPolicy matchLabelKeys:[]string`,
  "v1.LabelSelector": "matchLabels:map[string]string matchExpressions:[]v1.LabelSelectorRequirement",
  "v1.LabelSelectorRequirement": "key:string operator:v1.LabelSelectorOperator values:[]string",
};

/** The type of each field, or undefined when `type` is no struct. */
export function fieldsOf(type: string): Map<string, string> | undefined {
  if (!Object.hasOwn(TABLE, type)) return undefined;
  return new Map(TABLE[type].split(/\s+/).map((field) => field.split(":") as [string, string]));
}
