/** Finding through an index gives what a scan would. */
import { allOf, matchesSelector } from "../../lib/api/matching/selectors.ts";
import { isTerminating } from "../../lib/api/metadata.ts";
import type { KubeObject, Labels, LabelSelector, Pod, PodAffinityTerm } from "../../lib/api/types.ts";
import { sum } from "../../lib/base/numbers.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { Loads } from "../../lib/scheduler/loads.ts";
import { NodeInfo } from "../../lib/scheduler/node_info.ts";
import type { PodGroup } from "../../lib/scheduler/pod_group.ts";
import { PodGroups } from "../../lib/scheduler/pod_groups.ts";
import { luckOf, outranks } from "../../lib/scheduler/scoring.ts";
import { Snapshot } from "../../lib/scheduler/snapshot.ts";
import { Standings } from "../../lib/scheduler/standings.ts";
import { scopesOf } from "../../lib/scheduler/term_groups.ts";
import { HOST, testNode } from "../../lib/scheduler/test_objects.ts";
import { budgetsOver, podsMatching, servicesOver } from "../../lib/world/lookups.ts";
import { forkWorld } from "../../lib/world/world.ts";
import { law } from "../law.ts";

const EMPTY = createWorld({ nodes: "1x2cpu/4Gi" });

const key = fc.constantFrom("app", "tier", "constructor");
const value = fc.constantFrom("a", "b", "");
const namespace = fc.constantFrom("red", "red", "blue");
const labels = (maxKeys: number): fc.Arbitrary<Labels> =>
  fc.array(fc.tuple(key, value), { maxLength: maxKeys }).map(Object.fromEntries);
const requirement = fc.oneof(
  fc.record({
    key,
    operator: fc.constantFrom("In", "In", "NotIn"),
    values: fc.array(value, { minLength: 1, maxLength: 3 }),
  }),
  fc.record({ key, operator: fc.constantFrom("Exists", "DoesNotExist") }),
);
const anySelector: fc.Arbitrary<LabelSelector | undefined> = fc.option(
  fc.record({ matchLabels: labels(1), matchExpressions: fc.array(requirement, { maxLength: 2 }) }),
  { nil: undefined, freq: 10 },
);
const anyOtherApp = value.map((mine): LabelSelector => ({
  matchExpressions: [{ key: "app", operator: "Exists" }, { key: "app", operator: "NotIn", values: [mine] }],
}));

/** Writes or deletes a pod, a budget and a Service of one name. */
const step = fc.record({
  name: fc.constantFrom("a", "b", "c", "d"),
  namespace,
  labels: labels(4),
  // Some repeat, so that pods share their terms.
  selector: fc.oneof(anySelector, anySelector, fc.constant<LabelSelector>({}), anyOtherApp),
  reach: fc.constantFrom<Partial<PodAffinityTerm>>({}, { namespaces: ["blue", "red", "blue"] }, {
    namespaceSelector: {},
  }),
  deletionTimestamp: fc.constantFrom(undefined, undefined, "2025-01-01T00:00:00Z"),
  isDeletion: fc.constantFrom(false, false, false, true),
});

const termOf = ({ spec }: Pod): PodAffinityTerm =>
  spec.affinity!.podAntiAffinity!.requiredDuringSchedulingIgnoredDuringExecution![0];
const names = (objects: KubeObject[]): string[] => objects.map(({ metadata }) => metadata.name);
const podsIn = (groups: PodGroup[], counts: (pod: Pod) => boolean): number =>
  sum(groups, ({ sample, countByNode }) => counts(sample) ? sum(countByNode, ([, pods]) => pods) : 0);

function means(owner: Pod, { metadata }: Pod): boolean {
  const { labelSelector, namespaces, namespaceSelector } = termOf(owner);
  return matchesSelector(labelSelector, metadata.labels) &&
    Boolean(namespaces || namespaceSelector || owner.metadata.namespace === metadata.namespace);
}

law({
  says: "An index finds the pods of a selector, and the selectors of a pod, that trying every pair would.",
  when: "Always: for any operator and namespace, and as labels and selectors change and objects are deleted.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: fc.array(step, { minLength: 6, maxLength: 14 }),
  runs: 60,
  reaches: { "a pod has several budgets": 0.3, "a term reaches another namespace": 0.3 },
  holds(steps, seen) {
    const world = forkWorld(EMPTY);
    const { store } = world;
    store.write("Node", undefined, testNode("n"), 0);
    const snapshot = new Snapshot(store);
    // In the second, nearly every selector counts as a broad one.
    const groupings = [new PodGroups(), new PodGroups(2)];
    const node = snapshot.nodes[0];
    for (const { name, namespace, labels, selector, reach, deletionTimestamp, isDeletion } of steps) {
      const terms = [{ topologyKey: HOST, labelSelector: selector, ...reach }];
      const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } };
      const specs = {
        Pod: { containers: [], nodeName: "n", affinity },
        PodDisruptionBudget: { selector },
        Service: { selector: selector?.matchLabels },
      };
      for (const [kind, spec] of Object.entries(specs)) {
        const before = store.get(kind, namespace, name);
        const object = {
          apiVersion: "v1",
          kind,
          metadata: { name, namespace, labels, deletionTimestamp },
          spec,
        };
        const after = isDeletion ? undefined : object;
        if (before || after) snapshot.apply(store.write(kind, before, after, 0));
        for (const groups of kind === "Pod" ? groupings : []) {
          if (before) groups.remove(before as Pod, node);
          if (after) groups.add(after as Pod, node);
        }
      }

      const pods = store.list("Pod");
      for (const pod of pods) {
        const { namespace, labels } = pod.metadata;
        const budgets = store.list("PodDisruptionBudget", namespace)
          .filter(({ spec }) => matchesSelector(spec?.selector, labels));
        assertEquals(names(budgetsOver(world, pod)), names(budgets));
        seen("a pod has several budgets", budgets.length > 1);
        const services = store.list("Service", namespace)
          .filter(({ spec }) => spec?.selector && matchesSelector({ matchLabels: spec.selector }, labels));
        assertEquals(names(servicesOver(world, pod)), names(services));
        assertEquals(names(snapshot.servicesOf(pod)), names(services));

        const term = termOf(pod);
        const isSelected = ({ metadata }: Pod): boolean =>
          matchesSelector(term.labelSelector, metadata.labels);
        const near = store.list("Pod", namespace).filter(isSelected);
        assertEquals(names(podsMatching(world, namespace!, term.labelSelector)).sort(), names(near).sort());

        seen(
          "a term reaches another namespace",
          pods.filter((other) => means(pod, other)).length > near.length,
        );
        const both = allOf([term.labelSelector, selector]);
        assertEquals(matchesSelector(both, labels), isSelected(pod) && matchesSelector(selector, labels));
        const isCounted = (other: Pod): boolean => means(pod, other) && !isTerminating(other);
        const isMindful = (owner: Pod): boolean => means(owner, pod);
        for (const groups of groupings) {
          const candidates = groups.candidatesFor(term.labelSelector, scopesOf(term, pod));
          assertEquals(podsIn(candidates, isCounted), pods.filter(isCounted).length);
          assertEquals(podsIn(groups.mindfulOf(pod), isMindful), pods.filter(isMindful).length);
        }
      }
    }
  },
});

const NODES = Array.from(
  { length: 80 },
  (_, index) => Object.assign(new NodeInfo(testNode(`n${index}`)), { index }),
);
const total = fc.integer({ min: 0, max: 2 });

law({
  says:
    "Ranking only the best of many nodes, a few at a time, gives the order that comparing them all would.",
  when: "Always.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: fc.record({
    points: fc.array(total, { minLength: 20, maxLength: NODES.length, size: "max" }),
    // A weight may be as large as 2^31.
    base: fc.constantFrom(0, 2 ** 45),
    lot: fc.nat(),
  }),
  holds({ points, base, lot }) {
    const totals = points.map((each) => base + each);
    const standings = new Standings(lot, {
      indexes: Int32Array.from(totals.keys()),
      totals: Float64Array.from(totals),
      start: 0,
      end: totals.length,
      nodes: NODES,
      hashes: Int32Array.from(NODES, ({ hash }) => hash),
      loads: new Loads(NODES),
    });
    const ranks = totals.map((total, i) => ({ node: NODES[i], total, luck: luckOf(NODES[i].hash, lot) }));
    for (const { node } of ranks.sort((a, b) => outranks(a, b) ? -1 : 1)) {
      assertEquals(standings.first().node.name, node.name);
      standings.takeFirst();
    }
    assertEquals(standings.size, 0);
  },
});
