/** The running counts behind a budget's status agree with a look at every pod. */
import { matchesSelector } from "../../lib/api/matching/selectors.ts";
import { byKey, controllerOf } from "../../lib/api/metadata.ts";
import { isServing } from "../../lib/api/pods.ts";
import type { KubeObject, PodDisruptionBudget } from "../../lib/api/types.ts";
import { scaleBehind } from "../../lib/apiserver/budgets.ts";
import { sum } from "../../lib/base/numbers.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { type BudgetCount, countOf } from "../../lib/controllers/budget_counts.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { commit, forkWorld, type World } from "../../lib/world/world.ts";
import { law } from "../law.ts";

const EMPTY = createWorld({ nodes: "none" });

const KINDS: Record<string, string> = {
  web: "Deployment",
  old: "ReplicaSet",
  new: "ReplicaSet",
  db: "StatefulSet",
  agent: "DaemonSet",
};

/** Versions of a pod share the labels that did not change. */
const LABELS: Record<string, Record<string, string>> = { front: { tier: "front" }, back: { tier: "back" } };

function made(kind: string, name: string, owner: string | null, fields: object, tier?: string): KubeObject {
  const ownerReferences = owner
    ? [{ apiVersion: "apps/v1", kind: KINDS[owner], name: owner, uid: owner, controller: true }]
    : undefined;
  const metadata = {
    name,
    namespace: "default",
    uid: name,
    ownerReferences,
    labels: tier ? LABELS[tier] : undefined,
  };
  return { apiVersion: "apps/v1", kind, metadata, ...fields };
}

const tier = fc.constantFrom("front", "front", "back");

const pods = fc.tuple(
  fc.nat(4),
  fc.constantFrom("old", "old", "new", "new", "db", "agent", null),
  fc.boolean(),
  tier,
)
  .map(([index, owner, isReady, tier]) =>
    made("Pod", `pod-${index}`, owner, {
      spec: { containers: [] },
      status: { phase: "Running", conditions: [{ type: "Ready", status: isReady ? "True" : "False" }] },
    }, tier)
  );

const workloadOf = (name: string, replicas: number, owner: string | null): KubeObject =>
  made(KINDS[name], name, KINDS[name] === "ReplicaSet" ? owner : null, {
    spec: name === "agent" ? {} : { replicas },
  });

const workloads = fc.tuple(
  fc.constantFrom("web", ...Object.keys(KINDS)),
  fc.nat(5),
  fc.constantFrom("web", "web", null),
)
  .map((parts) => workloadOf(...parts));

const budgetOf = (name: string, tier: string | null): KubeObject =>
  made("PodDisruptionBudget", name, null, {
    spec: { maxUnavailable: 1, selector: { matchLabels: tier ? { tier } : {} } },
  });

const budgets = fc.tuple(fc.constantFrom("one", "two"), fc.option(tier)).map((parts) => budgetOf(...parts));

const write = fc.record({
  object: fc.oneof({ weight: 5, arbitrary: pods }, { weight: 3, arbitrary: workloads }, {
    weight: 1,
    arbitrary: budgets,
  }),
  deletes: fc.constantFrom(false, false, false, false, true),
  /** The write leaves the metadata alone. */
  isOfStatus: fc.boolean(),
  reads: fc.boolean(),
});

function scan(world: World, { spec }: PodDisruptionBudget): BudgetCount {
  const selected = world.store.list("Pod").filter(({ metadata }) =>
    matchesSelector(spec!.selector, metadata.labels)
  );
  const scales = selected.filter(controllerOf).sort(byKey).map((pod) => scaleBehind(world, pod));
  return {
    pods: selected.length,
    healthy: selected.filter(isServing).length,
    unmanaged: selected.length - scales.length,
    replicas: sum(new Map(scales.map((scale) => [scale.owner, scale])).values(), ({ replicas }) => replicas),
    error: scales.find(({ error }) => error)?.error,
  };
}

law({
  says: "A budget counts the pods and the replicas that a scan would find, however seldom it is read.",
  when: "Always: as pods, their owners and the budgets come, change and go.",
  lesson: "19-disruption-budgets",
  given: fc.array(write, { minLength: 30, maxLength: 40 }),
  runs: 60,
  reaches: { "the replicas are known": 0.3, "they cannot be known": 0.3 },
  holds(writes, seen) {
    const world = forkWorld(EMPTY);
    const first = [...Object.keys(KINDS).map((name) => workloadOf(name, 2, "web")), budgetOf("one", null)];
    // No controller is to act on these sketches of objects.
    const quiet = { ...world, controllers: [], routes: new Map() };
    for (const object of first) commit(quiet, object.kind, undefined, object);
    for (const { object, deletes, isOfStatus, reads } of writes) {
      const before = world.store.get(object.kind, "default", object.metadata.name);
      const after = before && isOfStatus
        ? { ...object, metadata: { ...before.metadata } }
        : { ...object, metadata: { ...object.metadata } };
      if (before || !deletes) commit(quiet, object.kind, before, deletes ? undefined : after);
      for (const budget of reads ? world.store.list("PodDisruptionBudget") : []) {
        const scanned = scan(world, budget);
        assertEquals(countOf(world, budget), scanned);
        seen("the replicas are known", scanned.replicas > 0 && !scanned.error);
        seen("they cannot be known", scanned.error !== undefined);
      }
    }
  },
});
