/** What people write in each modelled kind, rightly and wrongly. */
import type { Kinds } from "../../../../lib/api/types.ts";
import {
  BAD_AMOUNTS,
  BAD_LABELS,
  BAD_NAMES,
  BAD_SELECTORS,
  type Choice,
  count,
  flag,
  listOf,
  SELECTORS,
  shape,
  under,
  word,
} from "./choices.ts";
import { BAD_NODE_TERM, BAD_TOLERATIONS, NODE_TERM, POD_SPEC, TOLERATIONS } from "./pod_choices.ts";

const LABELS: Choice = [
  "labels",
  [{ app: "a", tier: "web", track: "stable" }, { app: "a", tier: "" }],
  BAD_LABELS,
];

export const METADATA: Choice[] = under("metadata", [
  LABELS,
  ["annotations", [{ note: "any text" }, {}], [{ "a b": "c" }, { port: 80 }]],
  ["name", [], [...BAD_NAMES, null]],
  ["label", [], [{ app: "a" }]],
]);

const SELECTOR: Choice = ["selector", SELECTORS, BAD_SELECTORS];
const REPLICATED = [count("replicas"), count("minReadySeconds"), SELECTOR];
const [SHARES, BAD_SHARES] = [[0, 1, "25%", "100%"], [-1, "1", "150%", "0%", 0, "a"]];
const share = (path: string): Choice => [path, SHARES, BAD_SHARES];
const size = (path: string): Choice => [path, ["1Gi", "2048Mi", "0.5Gi", 1e9], [...BAD_AMOUNTS, 0, null]];
const AMOUNTS = shape({}, { cpu: ["100m", 1, "2"], memory: ["64Mi", "1Gi"] });
const ODD_AMOUNTS = shape({}, { cpu: BAD_AMOUNTS, gpu: [1], pods: ["1.5", -1], storage: ["1Gi"] });

const JOB: Choice[] = [
  ...["parallelism", "completions", "backoffLimit", "activeDeadlineSeconds", "ttlSecondsAfterFinished"].map(
    count,
  ),
  word("completionMode", "Indexed", "NonIndexed"),
  word("podReplacementPolicy", "Failed", "TerminatingOrFailed"),
  flag("suspend"),
  flag("manualSelector"),
  ["selector", [null], [...SELECTORS, ...BAD_SELECTORS]],
];

const VOLUME: Choice[] = [
  ["accessModes", [["ReadWriteMany", "ReadOnlyMany"], ["ReadWriteOncePod"]], [[], ["RWO"], "ReadWriteOnce", [
    "ReadWriteOncePod",
    "ReadWriteOnce",
  ]]],
  ["storageClassName", ["fast", ""], BAD_NAMES],
  word("volumeMode", "Block", "Filesystem"),
];

const TARGET = [{ type: "Utilization", averageUtilization: 50 }, {
  type: "AverageValue",
  averageValue: "0.5",
}];
const BAD_TARGET = shape({}, {
  type: ["Utilization", "Value", "utilization"],
  averageUtilization: [0, 50],
  averageValue: ["-1", "1"],
});
const scaling = (path: string): Choice => [
  path,
  shape({}, {
    stabilizationWindowSeconds: [0, 60],
    selectPolicy: ["Min", "Disabled"],
    policies: [[{ type: "Pods", value: 2, periodSeconds: 60 }]],
  }),
  shape({}, {
    stabilizationWindowSeconds: [-1, 3601],
    selectPolicy: ["max"],
    policies: listOf(shape({}, { type: ["Percent", "pods"], value: [0, 1], periodSeconds: [1801, 15] })),
  }),
];

/** The entries of a ConfigMap or Secret are free text, and the other kinds left out have suites of their own. */
export type DrawnKind = Exclude<
  keyof Kinds,
  | "ConfigMap"
  | "Secret"
  | `CSI${string}`
  | "VolumeAttachment"
  | "DeviceClass"
  | `ResourceClaim${string}`
  | "ResourceSlice"
  | `ValidatingAdmission${string}`
>;

/** Each kind's own fields. A pod's spec is added by `choicesFor`. */
const OWN: Record<DrawnKind, Choice[]> = {
  Pod: [],
  Deployment: under("spec", [
    ...REPLICATED,
    word("strategy.type", "Recreate", "RollingUpdate"),
    share("strategy.rollingUpdate.maxSurge"),
    share("strategy.rollingUpdate.maxUnavailable"),
    count("progressDeadlineSeconds"),
    count("revisionHistoryLimit"),
    flag("paused"),
  ]),
  ReplicaSet: under("spec", REPLICATED),
  ReplicationController: under("spec", [count("replicas"), count("minReadySeconds"), ["selector", [{
    app: "a",
  }], [{ app: "b" }, ...SELECTORS]]]),
  DaemonSet: under("spec", [
    SELECTOR,
    ["replicas", [], [1]],
    word("updateStrategy.type", "OnDelete", "RollingUpdate"),
    share("updateStrategy.rollingUpdate.maxSurge"),
    share("updateStrategy.rollingUpdate.maxUnavailable"),
  ]),
  StatefulSet: under("spec", [
    ...REPLICATED,
    ["serviceName", ["db"], BAD_NAMES],
    word("podManagementPolicy", "Parallel"),
    word("updateStrategy.type", "OnDelete", "RollingUpdate"),
    count("updateStrategy.rollingUpdate.partition"),
    count("ordinals.start"),
    word("persistentVolumeClaimRetentionPolicy.whenScaled", "Delete"),
    ["volumeClaimTemplates", [[{
      metadata: { name: "data" },
      spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
    }]], [[{ metadata: { name: "data" } }]]],
  ]),
  ControllerRevision: [count("revision"), ["data", [{ spec: { a: 1 } }], [null]]],
  Job: under("spec", JOB),
  CronJob: under("spec", [
    ...under("jobTemplate.spec", JOB),
    ["schedule", ["*/5 * * * *", "0 9 * * MON-FRI", "@every 1h"], [
      "* * * *",
      "60 * * * *",
      "@often",
      "TZ=UTC 0 0 * * *",
      null,
    ]],
    ["timeZone", ["Etc/UTC"], ["Mars/Base", "", "Local"]],
    word("concurrencyPolicy", "Forbid", "Replace"),
    count("startingDeadlineSeconds"),
  ]),
  HorizontalPodAutoscaler: under("spec", [
    ["minReplicas", [1, 2], [0, 9]],
    ["maxReplicas", [2, 10], [0, null, "5"]],
    ["scaleTargetRef.kind", ["StatefulSet"], [null, "a/b"]],
    ["scaleTargetRef.apiVersion", ["apps/v1"], [null, "v1", "a/b/c"]],
    [
      "metrics",
      listOf(shape({ type: ["Resource"], resource: shape({ name: ["cpu", "memory"], target: TARGET }) })),
      listOf(
        shape({}, {
          type: ["Resource", "Pods", "cpu"],
          resource: shape({}, { name: ["cpu"], target: BAD_TARGET }),
        }),
      ),
    ],
    scaling("behavior.scaleUp"),
    scaling("behavior.scaleDown"),
    ["targetCPUUtilizationPercentage", [], [50]],
  ]),
  LimitRange: [[
    "spec.limits",
    listOf(
      shape({ type: ["Container"] }, {
        min: [{ cpu: "50m" }],
        max: [{ cpu: 2, memory: "2Gi" }],
        default: AMOUNTS,
      }),
      1,
    ),
    listOf(
      shape({ type: ["Container", "Pod", "PersistentVolumeClaim", "container"] }, {
        min: AMOUNTS,
        max: AMOUNTS,
        default: AMOUNTS,
        defaultRequest: AMOUNTS,
        maxLimitRequestRatio: [{ cpu: "0.5" }, { cpu: 50 }],
      }),
    ),
  ]],
  ResourceQuota: under("spec", [
    [
      "hard",
      shape({}, { pods: [10], "requests.cpu": ["0.5"], "limits.memory": ["1Gi"], "count/jobs.batch": [2] }),
      ODD_AMOUNTS,
    ],
    ["scopes", [["NotBestEffort"], ["Terminating"]], [["BestEffort", "NotBestEffort"], ["BestEffort"], [
      "Burstable",
    ]]],
    [
      "scopeSelector.matchExpressions",
      [[{ scopeName: "PriorityClass", operator: "In", values: ["high"] }]],
      listOf(
        shape({ scopeName: ["PriorityClass", "BestEffort", "Other"], operator: ["In", "Exists", "Is"] }, {
          values: [["high"]],
        }),
      ),
    ],
  ]),
  PodDisruptionBudget: under("spec", [
    SELECTOR,
    share("minAvailable"),
    share("maxUnavailable"),
    word("unhealthyPodEvictionPolicy", "AlwaysAllow"),
  ]),
  PriorityClass: [
    ["value", [0, -10, 1e9], [1e9 + 1, "1", null]],
    flag("globalDefault"),
    word("preemptionPolicy", "Never"),
    ["metadata.name", [], ["system-mine"]],
    ["spec", [], [{ value: 1 }]],
  ],
  RuntimeClass: [["handler", ["runsc"], [...BAD_NAMES, null]], ["overhead.podFixed", AMOUNTS, ODD_AMOUNTS], [
    "scheduling.nodeSelector",
    [{ disk: "ssd" }],
    BAD_LABELS,
  ], ["scheduling.tolerations", TOLERATIONS, BAD_TOLERATIONS]],
  Namespace: [["spec.finalizers", [["kubernetes"], ["example.com/hold"]], [["hold"]]]],
  Node: [
    flag("spec.unschedulable"),
    [
      "spec.taints",
      listOf(shape({ key: ["gpu", "spot"], effect: ["NoSchedule", "NoExecute"] }, { value: ["yes"] })),
      listOf(shape({}, { key: ["gpu", "a b"], value: ["a b"], effect: ["noschedule", "NoSchedule"] })),
    ],
    ["spec.podCIDR", ["10.244.1.0/24"], ["10.244.1.0"]],
    ["status.capacity", AMOUNTS, ODD_AMOUNTS],
    ["status.allocatable", AMOUNTS, ODD_AMOUNTS],
  ],
  Service: under("spec", [
    word("type", "NodePort", "ClusterIP", "LoadBalancer", "ExternalName"),
    ["selector", [{ app: "a" }], [...BAD_LABELS, SELECTORS[0]]],
    ["clusterIP", ["None"], ["none"]],
    word("sessionAffinity", "ClientIP"),
    word("externalTrafficPolicy", "Local"),
    ["ports.0.port", [443], [0, 70000, "80"]],
    ["ports.0.targetPort", [8080, "http"], ["8080", 70000]],
    ["ports.0.nodePort", [30002], [80, 30001, 70000]],
    word("ports.0.protocol", "UDP"),
    ["ports", [[{ name: "a", port: 80 }, { name: "b", port: 81 }]], [[], [{ port: 80 }, { port: 80 }], [{
      name: "a",
      port: 80,
      nodePort: 30002,
    }, { name: "b", port: 81, nodePort: 30002 }]]],
  ]),
  PersistentVolume: under("spec", [
    ...VOLUME,
    size("capacity.storage"),
    word("persistentVolumeReclaimPolicy", "Delete", "Recycle"),
    ["nodeAffinity.required.nodeSelectorTerms", listOf(NODE_TERM), listOf(BAD_NODE_TERM)],
    ["hostPath", [{ path: "/b" }], [null, {}]],
    ["local", [], [{ path: "/b" }]],
  ]),
  PersistentVolumeClaim: under("spec", [...VOLUME, size("resources.requests.storage"), SELECTOR, [
    "volumeName",
    ["disk"],
    [1],
  ]]),
  StorageClass: [
    ["provisioner", ["example.com/disk"], [null, "a b"]],
    word("reclaimPolicy", "Retain"),
    word("volumeBindingMode", "WaitForFirstConsumer"),
    flag("allowVolumeExpansion"),
    ["parameters", [{ type: "ssd" }], [{ iops: 3000 }]],
  ],
};

const TEMPLATES: Record<string, string> = {
  ...Object.fromEntries(
    ["Deployment", "ReplicaSet", "ReplicationController", "DaemonSet", "StatefulSet", "Job"].map((
      kind,
    ) => [kind, "spec.template"]),
  ),
  CronJob: "spec.jobTemplate.spec.template",
};

export const KIND_NAMES = Object.keys(OWN) as DrawnKind[];

/** The kind's choices in groups, so that its few own fields come up as often as a pod's many. */
export function choicesFor(kind: DrawnKind): Choice[][] {
  if (kind === "Pod") return [under("spec", POD_SPEC)];
  if (!(kind in TEMPLATES)) return [OWN[kind]];
  return [OWN[kind], under(TEMPLATES[kind], [...under("metadata", [LABELS]), ...under("spec", POD_SPEC)])];
}
