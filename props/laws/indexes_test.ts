/** Finding by label through an index gives what a scan would. */
import { matchesSelector } from "../../lib/api/matching/selectors.ts";
import type { KubeObject, Labels, LabelSelector, Pod, PodAffinityTerm } from "../../lib/api/types.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { scopesOf } from "../../lib/scheduler/pod_groups.ts";
import { Snapshot } from "../../lib/scheduler/snapshot.ts";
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
const selector: fc.Arbitrary<LabelSelector | undefined> = fc.option(
  fc.record({ matchLabels: labels(1), matchExpressions: fc.array(requirement, { maxLength: 2 }) }),
  { nil: undefined, freq: 10 },
);

/** Writes or deletes a pod, a budget and a Service of one name. */
const step = fc.record({
  name: fc.constantFrom("a", "b", "c", "d"),
  namespace,
  labels: labels(4),
  selector,
  reach: fc.constantFrom<Partial<PodAffinityTerm>>({}, { namespaces: ["blue", "red", "blue"] }, {
    namespaceSelector: {},
  }),
  isDeletion: fc.constantFrom(false, false, false, true),
});

const termOf = ({ spec }: Pod): PodAffinityTerm =>
  spec.affinity!.podAntiAffinity!.requiredDuringSchedulingIgnoredDuringExecution![0];
const names = (objects: KubeObject[]): string[] => objects.map(({ metadata }) => metadata.name);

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
    for (const { name, namespace, labels, selector, reach, isDeletion } of steps) {
      const terms = [{ topologyKey: HOST, labelSelector: selector, ...reach }];
      const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } };
      const specs = {
        Pod: { containers: [], nodeName: "n", affinity },
        PodDisruptionBudget: { selector },
        Service: { selector: selector?.matchLabels },
      };
      for (const [kind, spec] of Object.entries(specs)) {
        const before = store.get(kind, namespace, name);
        const object = { apiVersion: "v1", kind, metadata: { name, namespace, labels }, spec };
        const after = isDeletion ? undefined : object;
        if (before || after) snapshot.apply(store.write(kind, before, after, 0));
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

        const meant = term.namespaces || term.namespaceSelector ? pods.filter(isSelected) : near;
        seen("a term reaches another namespace", meant.length > near.length);
        const counts = snapshot.groups.candidatesFor(term.labelSelector, scopesOf(term, pod))
          .filter(({ sample }) => isSelected(sample)).flatMap(({ countByNode }) => [...countByNode.values()]);
        assertEquals(counts.reduce((sum, count) => sum + count, 0), meant.length);
        for (const other of meant) {
          const mindful = [...snapshot.groups.mindfulOf(other)];
          assert(mindful.some(({ sample }) => JSON.stringify(termOf(sample)) === JSON.stringify(term)));
        }
      }
    }
  },
});
