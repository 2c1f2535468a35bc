/** Every way in which a pod can say where it wants to be, drawn from few enough values that rules often meet. */
import { fc } from "../../../../lib/dev_deps.ts";
import { HOST, ZONE } from "../../../../lib/scheduler/test_objects.ts";
import { oneOrTwo, rarelyWrong, sometimes, usually } from "../../../arbitraries/choices.ts";

type Fragment = fc.Arbitrary<object>;

const { constant, constantFrom, oneof, record } = fc;

export const app = constantFrom("web", "db", "cache");
export const track = constantFrom("stable", "canary");
export const disk = constantFrom("ssd", "hdd");
export const zone = constantFrom("a", "b", "c");
const weight = fc.integer({ min: 1, max: 100 });
const membership = constantFrom("In", "NotIn");
const presence = constantFrom("Exists", "DoesNotExist");
const topologyKey = constantFrom(HOST, ZONE, "disk");

const nodeExpression = oneof(
  record({ key: constant("disk"), operator: membership, values: oneOrTwo(disk) }),
  record({ key: constant(ZONE), operator: membership, values: oneOrTwo(zone) }),
  record({ key: constantFrom("disk", "generation"), operator: presence }),
  record({
    key: constant("generation"),
    operator: constantFrom("Gt", "Lt"),
    values: fc.tuple(rarelyWrong(constantFrom("1", "2", "4"), "new", 15)),
  }),
);

const nodeField = record({
  key: constant("metadata.name"),
  operator: membership,
  values: fc.tuple(constantFrom("node-0", "node-1", "node-2", "node-5")),
});

const nodeTerm = record({
  matchExpressions: usually(oneOrTwo(nodeExpression)),
  matchFields: sometimes(oneOrTwo(nodeField), 4),
});

export const nodeAffinity: Fragment = record({
  requiredDuringSchedulingIgnoredDuringExecution: sometimes(
    record({ nodeSelectorTerms: oneOrTwo(nodeTerm) }),
  ),
  preferredDuringSchedulingIgnoredDuringExecution: usually(
    fc.array(record({ weight: rarelyWrong(weight, 101), preference: nodeTerm }), {
      minLength: 1,
      maxLength: 3,
    }),
  ),
});

const labelSelector = usually(
  record({
    matchLabels: usually(record({ app }), 3),
    matchExpressions: sometimes(
      oneOrTwo(oneof(
        record({ key: constant("app"), operator: membership, values: oneOrTwo(app) }),
        record({ key: constant("tier"), operator: presence }),
      )),
      4,
    ),
  }),
  20,
);

/** Label keys are allowed only beside a selector. */
function selecting(...keyFields: string[]): Fragment {
  return fc.tuple(labelSelector, sometimes(constantFrom(...keyFields), 4)).map(([labelSelector, field]) => (
    { labelSelector, ...labelSelector && field && { [field]: ["track"] } }
  ));
}

function merged(...parts: Fragment[]): Fragment {
  return fc.tuple(...parts).map((fields) => Object.assign({}, ...fields));
}

const podTerm = merged(
  selecting("matchLabelKeys", "mismatchLabelKeys"),
  record({
    topologyKey,
    namespaces: sometimes(fc.subarray(["shop", "lab"], { minLength: 1 }), 6),
    namespaceSelector: sometimes(
      record({ matchLabels: usually(record({ team: constantFrom("sales", "research", "nobody") }), 3) }),
      6,
    ),
  }),
);

/** Affinity or anti-affinity, with a required part about one time in `odds`. */
export function podAffinity(odds: number): Fragment {
  return record({
    requiredDuringSchedulingIgnoredDuringExecution: sometimes(oneOrTwo(podTerm), odds),
    preferredDuringSchedulingIgnoredDuringExecution: usually(
      oneOrTwo(record({ weight, podAffinityTerm: podTerm })),
      3,
    ),
  });
}

const policy = sometimes(constantFrom("Honor", "Ignore"), 2);

function spreadOver(key: string): Fragment {
  return merged(
    record({
      topologyKey: constant(key),
      maxSkew: rarelyWrong(constantFrom(1, 1, 2, 3), 0),
      nodeAffinityPolicy: policy,
      nodeTaintsPolicy: policy,
    }),
    oneof(
      constant({ whenUnsatisfiable: "ScheduleAnyway" }),
      record({
        whenUnsatisfiable: constant("DoNotSchedule"),
        minDomains: sometimes(fc.integer({ min: 1, max: 5 })),
      }),
    ),
    selecting("matchLabelKeys"),
  );
}

export const spreadConstraints: Fragment = fc
  .tuple(...[HOST, ZONE, ZONE, "disk"].map((key, i) => sometimes(spreadOver(key), i < 2 ? 2 : 10)))
  .map((constraints) => constraints.filter((each) => each !== undefined));
