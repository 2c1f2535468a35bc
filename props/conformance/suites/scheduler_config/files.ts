/** Configuration files to put to the real kube-scheduler. Most are wrong in one way. */

const HEAD = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n";
const profile = (fields: string): string => `profiles: [{${fields}}]`;
const plugins = (sets: string): string => profile(`plugins: {${sets}}`);
const argsOf = (name: string) => (args: string): string =>
  profile(`pluginConfig: [{name: ${name}, args: {${args}}}]`);
const curve = (points: string): string =>
  `scoringStrategy: {type: RequestedToCapacityRatio, requestedToCapacityRatio: {shape: [${points}]}}`;
const required = (term: string): string =>
  `addedAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [${term}]}}`;
const listed = (constraints: string): string => `defaultingType: List, defaultConstraints: [${constraints}]`;
const ZONAL = "{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}";

const BODIES = [
  "",
  "profile: []",
  "Profiles: []\nmetadata: {name: x}",
  "profiles: {schedulerName: a}",
  "profiles: [a]",
  "profiles: [null]",
  "profiles: [{}, {}]",
  "profiles: [{schedulerName: a}, {}]",
  "profiles: [{schedulerName: a}, {schedulerName: a}]",
  "profiles: [{schedulerName: a}, {schedulerName: b, plugins: {queueSort: {enabled: [{name: PrioritySort}]}}}]",
  "profiles: [{schedulerName: a}, {schedulerName: b, plugins: {score: {enabled: [{name: Nope}]}}}]",
  "parallelism: 0",
  "parallelism: 1.5",
  "parallelism: 3000000000",
  "parallelism: 1\nparallelism: 2",
  "percentageOfNodesToScore: 101",
  "percentageOfNodesToScore: 50%",
  "percentageOfNodesToScore: 30",
  "podInitialBackoffSeconds: 0",
  "podInitialBackoffSeconds: 20",
  "podInitialBackoffSeconds: 20\npodMaxBackoffSeconds: 60",
  "parallelism: -1\npercentageOfNodesToScore: -1\npodMaxBackoffSeconds: 0",
  "enableProfiling: 1",
  "clientConnection: {burst: -1, qps: 1.5}",
  "clientConnection: {qps: fast}",
  "leaderElection: true",
  "leaderElection: {leaderElect: true, resourceLock: endpoints}",
  "leaderElection: {leaderElect: false, resourceLock: endpoints, leaseDuration: 1s}",
  "leaderElection: {leaseDuration: 5s}",
  "leaderElection: {leaseDuration: -5s, renewDeadline: -1s, retryPeriod: -2m}",
  "leaderElection: {leaseDuration: soon}",
  "leaderElection: {leaseDuration: 15}",
  "extenders: [{urlPrefix: x, prioritizeVerb: p}]",
  "extenders: [{urlPrefix: x, bindVerb: b}, {urlPrefix: z, bindVerb: b}]",
  "extenders: [{urlPrefix: x, managedResources: [{name: cpu}, {name: a.io/b}, {name: a.io/b}, {name: 'a b'}]}]",
  "extenders: [{urlPrefix: x, filterVerb: f, httpTimeout: 5s, tlsConfig: {insecure: true}}]",
  "extenders: [{url: x}]",
  ...[
    "schedulerName: ''",
    "schedulerName: 5",
    "name: a",
    "percentageOfNodesToScore: 200",
    "plugins: []",
    "pluginConfig: {name: a}",
    "pluginConfig: [{name: NodeResourcesFit}]",
    "pluginConfig: [{name: InterPodAffinity, args: null}]",
    "pluginConfig: [{name: NodeResourcesFit, args: []}]",
    "pluginConfig: [{name: NodeResourcesFit, arguments: {}}]",
    "pluginConfig: [{name: NodeAffinity, args: {}}, {name: NodeAffinity, args: {}}]",
    "pluginConfig: [{name: Nope, args: {a: 1}}, {name: NodePorts, args: {a: 1}}]",
    "pluginConfig: [{name: EBSLimits}]",
    "plugins: {multiPoint: {disabled: [{name: NodeResourcesFit}]}}, " +
    "pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: Nope}}}]",
  ].map(profile),
  ...[
    "scores: {}",
    "score: {enable: []}",
    "score: {enabled: [NodeAffinity]}",
    "score: {enabled: [{name: NodeAffinity, weight: heavy}]}",
    "score: {enabled: [{name: NodeAffinity, weight: -3}]}",
    "score: {enabled: [{weight: 3}]}",
    "score: {enabled: [{name: '*'}]}",
    "score: {enabled: [{name: NodePorts}]}",
    "score: {enabled: [{name: NodeAffinity}, {name: NodeAffinity}]}",
    "score: {enabled: [{name: NodeResourcesMostAllocated}]}",
    "score: {disabled: [{name: Nope}]}",
    "filter: {enabled: [{name: GCEPDLimits}]}",
    "preFilter: {disabled: [{name: '*'}]}",
    "multiPoint: {enabled: [{name: Coscheduling}]}",
    "multiPoint: {enabled: [{name: constructor}]}, preFilter: {disabled: [{name: '*'}]}",
    "multiPoint: {enabled: [{name: EBSLimits}]}",
    "multiPoint: {enabled: [{name: ImageLocality}, {name: ImageLocality}]}",
    "multiPoint: {enabled: [{name: ImageLocality}, {name: ImageLocality}]}, score: {enabled: [{name: ImageLocality}]}",
    "multiPoint: {disabled: [{name: '*'}]}",
    "multiPoint: {disabled: [{name: '*'}], enabled: [{name: PrioritySort}]}",
    "multiPoint: {disabled: [{name: '*'}], enabled: [{name: PrioritySort}, {name: DefaultBinder}]}",
    "queueSort: {enabled: [{name: PrioritySort}, {name: Other}]}",
    "bind: {disabled: [{name: DefaultBinder}]}",
    ..."preEnqueue queueSort preFilter filter postFilter preScore reserve permit preBind bind postBind".split(
      " ",
    )
      .flatMap((point) => ["Nope", "ImageLocality"].map((name) => `${point}: {enabled: [{name: ${name}}]}`)),
  ].map(plugins),
  ...[
    "scoringStrategy: {type: MostAllocated}",
    "apiVersion: kubescheduler.config.k8s.io/v1, kind: NodeResourcesFitArgs",
    "kind: NodeAffinityArgs",
    "apiVersion: kubescheduler.config.k8s.io/v1beta3, kind: NodeResourcesFitArgs",
    "scoringStrategy: {type: mostAllocated}",
    "scoringStrategy: {resources: [{name: cpu}]}",
    "scoringStrategy: MostAllocated",
    "scoringStrategy: {type: MostAllocated, resource: []}, type: x",
    "scoringStrategy: {type: MostAllocated, resources: [{name: cpu, weight: 101}, {name: memory, weight: -1}]}",
    "scoringStrategy: {type: MostAllocated, resources: [{name: cpu, weight: '1'}]}",
    "scoringStrategy: {type: MostAllocated, resources: [cpu]}",
    "scoringStrategy: {type: 1}",
    "scoringStrategy: {type: RequestedToCapacityRatio}",
    curve(""),
    curve("{utilization: 50, score: 1}, {utilization: 50, score: 2}"),
    curve("{utilization: -1, score: 11}, {utilization: 101}"),
    "ignoredResources: ['a b']",
    "ignoredResources: a",
    "ignoredResourceGroups: [a.io/b]",
  ].map(argsOf("NodeResourcesFit")),
  ...["resources: [{name: cpu, weight: 2}]", "resources: [{name: cpu}, {name: cpu}]"]
    .map(argsOf("NodeResourcesBalancedAllocation")),
  ...["hardPodAffinityWeight: 101", "ignorePreferredTermsOfExistingPods: 'true'"].map(
    argsOf("InterPodAffinity"),
  ),
  ...[
    "minCandidateNodesPercentage: 101, minCandidateNodesAbsolute: -1",
    "minCandidateNodesPercentage: 0, minCandidateNodesAbsolute: 0",
    "minCandidateNodesPercentage: 0",
  ].map(argsOf("DefaultPreemption")),
  ...["bindTimeoutSeconds: -1", "shape: [{utilization: 0, score: 3}]", "shape: []"].map(
    argsOf("VolumeBinding"),
  ),
  ...["filterTimeout: -1s", "filterTimeout: 1m"].map(argsOf("DynamicResources")),
  ...[
    "defaultingType: list",
    `defaultConstraints: [${ZONAL}]`,
    listed(""),
    listed("{}"),
    listed(`${ZONAL}, ${ZONAL}`),
    listed("{maxSkew: 1, topologyKey: 'a b', whenUnsatisfiable: Never, labelSelector: {}}"),
    listed("{maxSkew: one}"),
    listed("{labelSelector: {matchLabels: {a: 1}}}"),
  ].map(argsOf("PodTopologySpread")),
  ...[
    required(""),
    required("{}"),
    "addedAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {}}",
    "addedAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{}]}",
    required("{matchLabels: {a: b}}"),
    required("{matchExpressions: [{key: a, operator: in, values: [b]}]}"),
    required("{matchExpressions: [{key: a, operator: In}]}"),
    required("{matchExpressions: [{key: a, operator: NotIn, values: []}]}"),
    required("{matchExpressions: [{key: a, operator: In, values: [true]}]}"),
    required("{matchExpressions: [{key: 'a b', operator: Exists, values: ['c d']}]}"),
    required("{matchExpressions: [{key: a, operator: Gt, values: [b, '1']}]}"),
    required(
      "{matchFields: [{key: a, operator: Exists}, {key: metadata.name, operator: In, values: [a, b]}]}",
    ),
    "addedAffinity: {preferredDuringSchedulingIgnoredDuringExecution: " +
    "[{weight: 500, preference: {matchExpressions: [{key: a, operator: Lt}]}}, " +
    "{weight: 0, preference: {matchExpressions: [{key: a, operator: Nope}]}}]}",
  ].map(argsOf("NodeAffinity")),
];

export const FILES = [
  ...BODIES.map((body) => `${HEAD}${body}\n`),
  HEAD.replace("/v1", "/v1beta3"),
  HEAD.replace("/v1", "/v2"),
  "apiVersion: v1\nkind: ConfigMap\n",
  "apiVersion: kubescheduler.config.k8s.io/v1\nkind: Policy\n",
  `${HEAD}---\n${HEAD}parallelism: 0\n`,
];
