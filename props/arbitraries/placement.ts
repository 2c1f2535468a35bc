/** Small clusters and pods, drawn from few enough values that their rules often meet. */
import type {
  Node,
  Pod,
  PodAffinity,
  PodAffinityTerm,
  PodSpec,
  TopologySpreadConstraint,
} from "../../lib/api/types.ts";
import { fc } from "./fast_check.ts";
import { HOST, testNode, testPod, ZONE } from "../../lib/scheduler/test_objects.ts";
import { oneOrTwo, sometimes } from "./choices.ts";
import { taint, toleration } from "./taints.ts";

type Arbitrary<T> = fc.Arbitrary<T>;

const appLabels = fc.record({ app: fc.constantFrom("web", "db") });
const topologyKey = fc.constantFrom(HOST, ZONE, "rack");
const labelSelector = fc.record({ matchLabels: appLabels });
const weight = fc.integer({ min: 1, max: 100 });

const term: Arbitrary<PodAffinityTerm> = fc.record({ topologyKey, labelSelector });

const podAffinity: Arbitrary<PodAffinity> = fc.record({
  requiredDuringSchedulingIgnoredDuringExecution: sometimes(oneOrTwo(term)),
  preferredDuringSchedulingIgnoredDuringExecution: sometimes(
    oneOrTwo(fc.record({ weight, podAffinityTerm: term })),
    2,
  ),
});

const diskTerm = fc.record({
  matchExpressions: oneOrTwo(
    fc.record({
      key: fc.constant("disk"),
      operator: fc.constantFrom("In", "NotIn"),
      values: oneOrTwo(fc.constantFrom("ssd", "hdd")),
    }),
  ),
});

export const nodeAffinity = fc.record({
  requiredDuringSchedulingIgnoredDuringExecution: sometimes(
    fc.record({ nodeSelectorTerms: oneOrTwo(diskTerm) }),
  ),
  preferredDuringSchedulingIgnoredDuringExecution: sometimes(
    oneOrTwo(fc.record({ weight, preference: diskTerm })),
    2,
  ),
});

/** `nodeTaintsPolicy: Honor` makes taints count towards the spread, which some laws must rule out. */
function spreadConstraint(taintsPolicies: string[]): Arbitrary<TopologySpreadConstraint> {
  return fc.record({
    topologyKey,
    labelSelector,
    maxSkew: fc.integer({ min: 1, max: 2 }),
    whenUnsatisfiable: fc.constantFrom("DoNotSchedule", "ScheduleAnyway"),
    nodeAffinityPolicy: fc.constantFrom("Honor", "Ignore"),
    nodeTaintsPolicy: fc.constantFrom(...taintsPolicies),
  });
}

/** A pod with no node, named "probe". */
export function pod(taintsPolicies: string[] = ["Ignore", "Honor"]): Arbitrary<Pod> {
  const requests = fc.record({
    cpu: fc.constantFrom("100m", "300m", "900m"),
    memory: fc.constantFrom("64Mi", "1Gi"),
  }, { requiredKeys: [] });
  const rules: Arbitrary<Partial<PodSpec>> = fc.record({
    priority: fc.constantFrom(0, 10),
    tolerations: sometimes(oneOrTwo(toleration)),
    topologySpreadConstraints: sometimes(
      fc.uniqueArray(spreadConstraint(taintsPolicies), {
        minLength: 1,
        selector: (each) => each.topologyKey,
      }),
    ),
    affinity: fc.record({
      nodeAffinity: sometimes(nodeAffinity),
      podAffinity: sometimes(podAffinity),
      podAntiAffinity: sometimes(podAffinity),
    }),
  });
  return fc.tuple(requests, rules, appLabels).map((parts) => testPod("probe", ...parts));
}

const nodeLabels = fc.record(
  {
    [ZONE]: fc.constantFrom("a", "b", "c"),
    rack: fc.constantFrom("1", "2", "3", "4"),
    disk: fc.constantFrom("ssd", "hdd"),
  },
  { requiredKeys: [] },
);

export interface SmallCluster {
  nodes: Node[];
  /** Bound with no regard for the rules, as `nodeName` allows. */
  pods: Pod[];
}

export const cluster: Arbitrary<SmallCluster> = fc.array(
  fc.record({
    labels: nodeLabels,
    taints: sometimes(oneOrTwo(taint)),
    pods: fc.array(pod(), { maxLength: 2 }),
  }),
  { minLength: 1, maxLength: 8 },
).map((drafts) => ({
  nodes: drafts.map(({ labels, taints }, i) => testNode(`n${i}`, labels, { taints })),
  pods: drafts.flatMap(({ pods }, i) =>
    pods.map((each, j) => ({
      ...each,
      metadata: { ...each.metadata, name: `n${i}-p${j}` },
      spec: { ...each.spec, nodeName: `n${i}` },
    }))
  ),
}));
