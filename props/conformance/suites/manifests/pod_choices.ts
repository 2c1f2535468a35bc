/** What people write in a pod's spec, rightly and wrongly. */
import { PREFERRED, REQUIRED } from "../../../../lib/api/well_known.ts";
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

const SMALL = shape({}, {
  cpu: ["100m", 0.25, "0.5", 0, "1e-1"],
  memory: ["64Mi", "0.1Gi", "129e6", 1000000, "100m"],
  "ephemeral-storage": ["1Gi"],
});
const LARGE = shape({}, {
  cpu: [1, "1500m", "2.0"],
  memory: ["1Gi", "1024Mi", "1.5G"],
  "example.com/gpu": [1, "2"],
  "hugepages-2Mi": ["4Mi"],
});
const ODD = shape({}, {
  cpu: [...BAD_AMOUNTS, 4, 8],
  memory: [...BAD_AMOUNTS, "8Gi"],
  gpu: [1],
  "example.com/gpu": ["500m", 3],
  "hugepages-2Mi": ["3Mi"],
});
const RESOURCES = shape({}, { requests: SMALL, limits: LARGE });

const PROBES = shape({ httpGet: shape({ port: [80, "http"] }, { path: ["/ready"] }) }, {
  periodSeconds: [0, 5],
  initialDelaySeconds: [10],
});
const BAD_PROBES = shape({}, {
  httpGet: [{ port: 0 }, { port: "80" }, { port: 80, scheme: "http" }],
  exec: [{}, { command: ["true"] }],
  tcpSocket: [{ port: 70000 }],
  grpc: [{ port: 9 }],
  successThreshold: [2],
  timeoutSeconds: [-1],
  terminationGracePeriodSeconds: [0, 5],
});

const CONTAINER: Choice[] = [
  ["name", ["web", "app-1"], [...BAD_NAMES, null]],
  ["image", ["nginx", "nginx:latest", "example.com:5000/a/b:1.2", "Nginx"], [null, " nginx", 1.2]],
  word("imagePullPolicy", "Always", "Never"),
  ["resources", RESOURCES, [{ cpu: 1 }, { request: { cpu: 1 } }, { limits: [{ cpu: 1 }] }]],
  ["resources.requests", SMALL, ODD],
  ["resources.limits", LARGE, ODD],
  [
    "ports",
    listOf(
      shape({ containerPort: [80, 443, 8080] }, {
        name: ["http", "metrics"],
        protocol: ["UDP"],
        hostPort: [80, 8080],
      }),
    ),
    listOf(
      shape({}, {
        containerPort: [0, 80, 70000, "80"],
        name: ["a-very-long-port-name", "80", "HTTP"],
        protocol: ["tcp"],
        hostPort: [-1, 80],
      }),
    ),
  ],
  [
    "env",
    listOf([{ name: "A", value: "1" }, { name: "B" }, {
      name: "N",
      valueFrom: { fieldRef: { fieldPath: "spec.nodeName" } },
    }, { name: "M", valueFrom: { resourceFieldRef: { resource: "limits.memory" } } }]),
    listOf([{ name: "A", value: 1 }, { value: "a" }, { name: "A=B" }, { name: "N", valueFrom: {} }, {
      name: "N",
      valueFrom: { fieldRef: { fieldPath: "spec.node" } },
    }, { name: "S", value: "a", valueFrom: { secretKeyRef: { name: "s" } } }]),
  ],
  ["envFrom", [[{ configMapRef: { name: "settings" } }]], [[{}], [{ secretRef: { name: "A_b" } }]]],
  ["command", [["sleep", "1"], []], ["sleep 1", ["sleep", 1]]],
  ["readinessProbe", PROBES, BAD_PROBES],
  ["livenessProbe", PROBES, BAD_PROBES],
  ["lifecycle", [{ preStop: { sleep: { seconds: 0 } } }, { postStart: { exec: { command: ["true"] } } }], [{
    preStop: {},
  }, { preStop: { sleep: { seconds: 99 } } }]],
  ["restartPolicy", [null], ["Always", "Never", "always"]],
  [
    "volumeMounts",
    [[]],
    listOf(shape({ name: ["data", "missing"] }, { mountPath: ["/data"], subPath: ["../a", "/a", "a"] })),
  ],
  ["securityContext", [{ runAsUser: 1000 }, { capabilities: { drop: ["ALL"] } }], [{ runAsUser: -1 }, {
    fsGroup: 1,
  }, { privileged: true, allowPrivilegeEscalation: false }]],
  ["resizePolicy", [[{ resourceName: "cpu", restartPolicy: "NotRequired" }]], [[{ resourceName: "gpu" }]]],
  ["nodeSelector", [], [{ disk: "ssd" }]],
  ["limits", [], [{ cpu: 1 }]],
];

export const TOLERATIONS = listOf([
  { operator: "Exists" },
  { key: "gpu", value: "yes", effect: "NoSchedule" },
  { key: "gpu", operator: "Equal", value: "yes" },
  { key: "gpu", operator: "Exists" },
  { key: "spot", operator: "Exists", effect: "NoExecute", tolerationSeconds: 30 },
  { key: "spot", operator: "Exists", effect: "NoExecute" },
  { key: "node.kubernetes.io/not-ready", operator: "Exists", effect: "NoExecute", tolerationSeconds: 10 },
], 3);
export const BAD_TOLERATIONS = listOf(
  shape({}, {
    key: ["gpu", "a b"],
    operator: ["Exists", "Equals", "In"],
    value: ["yes", "a b"],
    effect: ["NoSchedule", "noschedule"],
    tolerationSeconds: [60],
  }),
);

export const NODE_TERM = shape({
  matchExpressions: listOf([
    { key: "disk", operator: "In", values: ["ssd"] },
    { key: "cores", operator: "Gt", values: ["4"] },
    { key: "beta.kubernetes.io/arch", operator: "Exists" },
  ]),
}, { matchFields: [[{ key: "metadata.name", operator: "NotIn", values: ["n1"] }]] });
const BAD_REQUIREMENTS = listOf(
  shape({ key: ["disk", "a b", "metadata.name"], operator: ["In", "Equals", "Exists", "Lt"] }, {
    values: [[], ["a b"], ["1", "2"], ["x"]],
  }),
);
export const BAD_NODE_TERM = shape({}, { matchExpressions: BAD_REQUIREMENTS, matchFields: BAD_REQUIREMENTS });

const ZONE = "topology.kubernetes.io/zone";
const LABEL_KEYS = [["tier"], ["absent"], ["app"], ["tier", "tier"]];
const POD_TERM = shape({
  topologyKey: [ZONE, "failure-domain.beta.kubernetes.io/zone"],
  labelSelector: SELECTORS,
}, {
  namespaces: [["default"]],
  namespaceSelector: [{}],
  matchLabelKeys: LABEL_KEYS,
  mismatchLabelKeys: [["track"]],
});
const BAD_POD_TERM = shape({}, {
  topologyKey: [ZONE, "a b"],
  labelSelector: BAD_SELECTORS,
  namespaces: [["A"]],
  matchLabelKeys: [...LABEL_KEYS, ["a b"]],
  mismatchLabelKeys: LABEL_KEYS,
});
const [WEIGHTS, BAD_WEIGHTS] = [[1, 50, 100], [0, 101, -1, 10]];

const POD_AFFINITY: Choice[] = [
  [REQUIRED, listOf(POD_TERM), listOf(BAD_POD_TERM)],
  [
    PREFERRED,
    listOf(shape({ weight: WEIGHTS, podAffinityTerm: POD_TERM })),
    listOf(shape({}, { weight: BAD_WEIGHTS, podAffinityTerm: BAD_POD_TERM })),
  ],
];

export const POD_SPEC: Choice[] = [
  ...under("containers.0", CONTAINER),
  [
    "initContainers",
    listOf(
      shape({ name: ["init", "proxy", "setup"], image: ["i"] }, {
        restartPolicy: ["Always"],
        resources: RESOURCES,
      }),
    ),
    listOf(
      shape({ name: ["c", "init"] }, {
        image: ["i"],
        restartPolicy: ["Never", "Always", "always"],
        readinessProbe: PROBES,
      }),
    ),
  ],
  [
    "resources",
    [{ limits: { cpu: 4, memory: "4Gi" } }, { requests: { cpu: 3 } }, {}],
    shape({}, { requests: SMALL, limits: ODD }),
  ],
  ["nodeSelector", [{ disk: "ssd" }, { disk: "hdd" }, { "beta.kubernetes.io/os": "linux" }, {}], BAD_LABELS],
  ["nodeName", ["n1"], BAD_NAMES],
  ["tolerations", TOLERATIONS, BAD_TOLERATIONS],
  [
    `affinity.nodeAffinity.${REQUIRED}`,
    shape({ nodeSelectorTerms: listOf(NODE_TERM) }),
    shape({}, { nodeSelectorTerms: listOf(BAD_NODE_TERM) }),
  ],
  [
    `affinity.nodeAffinity.${PREFERRED}`,
    listOf(shape({ weight: WEIGHTS, preference: NODE_TERM })),
    listOf(shape({}, { weight: BAD_WEIGHTS, preference: BAD_NODE_TERM })),
  ],
  ...under("affinity.podAffinity", POD_AFFINITY),
  ...under("affinity.podAntiAffinity", POD_AFFINITY),
  [
    "topologySpreadConstraints",
    listOf(
      shape({
        maxSkew: [1, 2],
        topologyKey: [ZONE, "rack"],
        whenUnsatisfiable: ["DoNotSchedule", "ScheduleAnyway"],
      }, { labelSelector: SELECTORS, matchLabelKeys: LABEL_KEYS, nodeTaintsPolicy: ["Honor"] }),
    ),
    listOf(
      shape({}, {
        maxSkew: [0, 1],
        topologyKey: [ZONE, "a b"],
        whenUnsatisfiable: ["Never", "ScheduleAnyway"],
        minDomains: [0, 2],
        labelSelector: BAD_SELECTORS,
        matchLabelKeys: LABEL_KEYS,
        nodeAffinityPolicy: ["honor"],
      }),
    ),
  ],
  ["priorityClassName", ["high", "polite", "system-node-critical"], ["missing", "High"]],
  ["priority", [0], [1000, "high"]],
  word("preemptionPolicy", "PreemptLowerPriority", "Never"),
  ["runtimeClassName", ["sandbox", "plain"], ["missing", ""]],
  ["overhead", [], [{ cpu: "250m", memory: "120Mi" }, { cpu: 1 }]],
  ["schedulingGates", [[{ name: "example.com/wait" }]], [[{ name: "a" }, { name: "a" }], ["a"], [{}]]],
  ["schedulerName", ["other"], ["My Scheduler"]],
  word("restartPolicy", "Always", "OnFailure", "Never"),
  word("dnsPolicy", "Default", "ClusterFirstWithHostNet", "None"),
  flag("hostNetwork"),
  count("terminationGracePeriodSeconds"),
  ["activeDeadlineSeconds", [30, 600], [0, -1]],
  ["hostname", ["web"], BAD_NAMES],
  ["os", [{ name: "linux" }], [{ name: "Linux" }, {}, "linux"]],
  [
    "securityContext",
    [{ runAsNonRoot: true, fsGroup: 2000 }, { seccompProfile: { type: "RuntimeDefault" } }],
    [{ runAsUser: -1 }, { privileged: true }],
  ],
  ["imagePullSecrets", [[{ name: "pull" }]], [["pull"], [{}]]],
  [
    "volumes",
    listOf([
      { name: "data" },
      { name: "tmp", emptyDir: { medium: "Memory", sizeLimit: "0.5Gi" } },
      { name: "settings", configMap: { name: "settings" } },
      { name: "claim", persistentVolumeClaim: { claimName: "data" } },
      { name: "host", hostPath: { path: "/var" } },
    ]),
    listOf(
      shape({ name: ["data", "My_Data"] }, {
        emptyDir: [{}, { sizeLimit: "-1" }],
        hostPath: [{}, { path: "/a", type: "directory" }],
        secret: [{}, { secretName: "s", defaultMode: 644 }],
        persistentVolumeClaim: [{}],
      }),
    ),
  ],
  ["containers", [], [null, [], { name: "c" }]],
  ["nodeAffinity", [], [{}]],
  ["replicas", [], [2]],
];
