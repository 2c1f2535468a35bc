/** Amounts come from short ladders, so that they often meet a bound exactly. */
import type { ResourceList } from "../../../../lib/api/types.ts";
import { fc } from "../../../../lib/dev_deps.ts";
import { oneOrTwo, sometimes, usually } from "../../../arbitraries/choices.ts";
import type { AdmissionCase } from "./cases.ts";

const LADDERS = {
  cpu: ["0", "50m", "0.1", "250m", "0.5", "1", "1500m", "2", "2.5"],
  memory: ["0", "5Mi", "64Mi", "129e6", "200M", "0.5Gi", "1025Mi", "1.5Gi", "2G"],
  storage: ["1500m", "5Mi", "64Mi", "129e6", "200M", "0.5Gi", "1Gi", "1.5Gi", "2G"],
};

function rung(ladder: keyof typeof LADDERS, low: number, high: number): fc.Arbitrary<string> {
  return fc.constantFrom(...LADDERS[ladder].slice(low, high + 1));
}

/** Leaves out each key about half the time, or with `all` none. */
function listOf(amounts: Record<string, fc.Arbitrary<string>>, all = false): fc.Arbitrary<ResourceList> {
  return fc.subarray(Object.keys(amounts), { minLength: all ? Object.keys(amounts).length : 0 }).chain((
    names,
  ) => fc.record(Object.fromEntries(names.map((name) => [name, amounts[name]]))));
}

function compute(low: number, high: number, all = false): fc.Arbitrary<ResourceList> {
  return listOf({ cpu: rung("cpu", low, high), memory: rung("memory", low, high) }, all);
}

const count = (most: number): fc.Arbitrary<string> => fc.nat(most).map(String);
const ratio = listOf({ cpu: fc.constantFrom("2", "2.5", "10"), memory: fc.constantFrom("4", "16") });

const limits = fc.tuple(
  sometimes(
    fc.record({
      type: fc.constant("Pod"),
      min: sometimes(compute(1, 2)),
      max: compute(6, 8),
      maxLimitRequestRatio: sometimes(fc.constant({ cpu: "2" }), 5),
    }),
  ),
  fc.record({
    type: fc.constant("Container"),
    min: sometimes(compute(1, 1)),
    defaultRequest: compute(2, 3),
    default: compute(3, 5),
    max: compute(6, 8),
    maxLimitRequestRatio: sometimes(ratio, 4),
  }),
  sometimes(fc.record({
    type: fc.constant("PersistentVolumeClaim"),
    min: listOf({ storage: rung("storage", 1, 2) }),
    max: listOf({ storage: rung("storage", 5, 7) }, true),
  })),
).map((items) => items.filter((item) => item !== undefined));

const COMPUTE_LIMITS = {
  pods: fc.integer({ min: 1, max: 9 }).map(String),
  cpu: rung("cpu", 6, 8),
  "requests.memory": rung("memory", 6, 8),
  "limits.cpu": fc.constantFrom("2500m", "8"),
  "limits.memory": fc.constantFrom("2G", "6Gi"),
};
const POD_EXTRAS = { "count/pods": count(12), "requests.example.com/gpu": count(3) };
const OTHER_LIMITS = {
  "requests.ephemeral-storage": rung("storage", 5, 8),
  "limits.ephemeral-storage": rung("storage", 5, 8),
  "hugepages-2Mi": fc.constant("6Mi"),
  "limits.example.com/gpu": count(1),
  "requests.storage": rung("storage", 5, 8),
  persistentvolumeclaims: count(3),
  "fast.storageclass.storage.k8s.io/requests.storage": rung("storage", 3, 6),
  "fast.storageclass.storage.k8s.io/persistentvolumeclaims": count(1),
  services: count(3),
  "services.nodeports": count(3),
  "services.loadbalancers": count(1),
  "count/secrets": count(1),
  "count/deployments.apps": count(1),
  resourcequotas: fc.constant("5"),
};

function hard(...groups: Record<string, fc.Arbitrary<string>>[]): fc.Arbitrary<ResourceList> {
  return fc.tuple(...groups.map((group) => listOf(group))).map((lists) => Object.assign({}, ...lists));
}

function selector(scopeName: string, values: string[]): fc.Arbitrary<object> {
  return fc.constantFrom<object>(
    { operator: "Exists" },
    { operator: "DoesNotExist" },
    { operator: "In", values },
    { operator: "NotIn", values },
  ).map((test) => ({ matchExpressions: [{ scopeName, ...test }] }));
}

const scopes = fc.constantFrom(
  ["Terminating"],
  ["NotTerminating"],
  ["NotBestEffort"],
  ["NotBestEffort", "NotTerminating"],
  ["CrossNamespacePodAffinity"],
  ["PriorityClass"],
);

const quota = fc.oneof(
  { weight: 3, arbitrary: fc.record({ hard: hard(COMPUTE_LIMITS, POD_EXTRAS, OTHER_LIMITS) }) },
  { weight: 3, arbitrary: fc.record({ hard: hard(POD_EXTRAS, OTHER_LIMITS) }) },
  { weight: 3, arbitrary: fc.record({ hard: hard(COMPUTE_LIMITS, POD_EXTRAS), scopes }) },
  fc.record({ hard: listOf({ pods: count(2) }, true), scopes: fc.constant(["BestEffort"]) }),
  {
    weight: 2,
    arbitrary: fc.record({ hard: hard(COMPUTE_LIMITS), scopeSelector: selector("PriorityClass", ["high"]) }),
  },
  fc.record({
    hard: listOf({ persistentvolumeclaims: count(1) }, true),
    scopeSelector: selector("VolumeAttributesClass", ["gold"]),
  }),
);

const exotic = listOf({
  "example.com/gpu": count(2),
  "hugepages-2Mi": fc.constant("4Mi"),
  "ephemeral-storage": rung("storage", 3, 6),
});

const resources = fc.oneof(
  fc.constant({}),
  fc.record({ requests: compute(0, 5) }),
  fc.record({ limits: compute(1, 7) }),
  fc.record({
    limits: fc.tuple(compute(1, 4, true), exotic).map(([usual, more]) => ({ ...usual, ...more })),
  }),
  { weight: 3, arbitrary: fc.record({ requests: compute(0, 3, true), limits: compute(3, 6, true) }) },
);

function named(prefix: string, container: fc.Arbitrary<object>): fc.Arbitrary<object[]> {
  return oneOrTwo(container).map((list) =>
    list.map((each, i) => ({ name: prefix + i, image: "app", ...each }))
  );
}

const ACROSS_NAMESPACES = {
  podAntiAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: "zone", namespaceSelector: {} }],
  },
};

const pod = fc.record({
  containers: named("c", fc.record({ resources })),
  initContainers: sometimes(
    named("i", fc.record({ resources, restartPolicy: sometimes(fc.constant("Always")) })),
    5,
  ),
  resources: sometimes(fc.record({ requests: compute(5, 6, true), limits: compute(7, 8, true) }), 12),
  activeDeadlineSeconds: sometimes(fc.constant(9000), 4),
  priorityClassName: sometimes(fc.constantFrom("high", "low")),
  runtimeClassName: sometimes(fc.constant("heavy"), 8),
  affinity: sometimes(fc.constant(ACROSS_NAMESPACES), 6),
});

const claim = fc.record({
  accessModes: fc.constant(["ReadWriteOnce"]),
  resources: fc.record({ requests: fc.record({ storage: rung("storage", 0, 8) }) }),
  storageClassName: usually(fc.constantFrom("fast", "slow"), 3),
  volumeAttributesClassName: sometimes(fc.constantFrom("gold", "iron")),
});

const service = fc.tuple(
  fc.constantFrom<object>({}, { type: "NodePort" }, { type: "LoadBalancer" }, {
    type: "LoadBalancer",
    allocateLoadBalancerNodePorts: false,
  }),
  fc.subarray([80, 443], { minLength: 1 }),
).map(([spec, ports]) => ({ ...spec, ports: ports.map((port) => ({ name: `p${port}`, port })) }));

const step = fc.oneof(
  { weight: 12, arbitrary: fc.record({ kind: fc.constant("Pod"), spec: pod }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant("PersistentVolumeClaim"), spec: claim }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant("Service"), spec: service }) },
  fc.constant({ kind: "Secret" }),
  {
    weight: 3,
    arbitrary: fc.record({
      edit: fc.constantFrom("delete", "finish", "deadline", "balance"),
      target: fc.nat(9),
    }),
  },
);

export const admissionCases = fc.record({
  limits: usually(limits, 3),
  quotas: fc.array(quota, { minLength: 1, maxLength: 2 }),
  steps: fc.array(step, { minLength: 1, maxLength: 36, size: "max" }),
}) as fc.Arbitrary<AdmissionCase>;
