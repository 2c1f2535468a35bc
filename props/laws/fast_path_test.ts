/** The work that replicas share never changes an answer. */
import { wantsNode } from "../../lib/api/matching/node_selector.ts";
import { controllerReference } from "../../lib/api/metadata.ts";
import type { KubeObject, NodeSelectorTerm, Pod, ReplicaSet } from "../../lib/api/types.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { isKept, layoutOf } from "../../lib/scheduler/cells.ts";
import { Cycle } from "../../lib/scheduler/cycle.ts";
import { sharedWantsNode } from "../../lib/scheduler/lookalikes.ts";
import { Placer } from "../../lib/scheduler/placer.ts";
import { schedulePod } from "../../lib/scheduler/schedule.ts";
import { Snapshot } from "../../lib/scheduler/snapshot.ts";
import { objectsOf, testNode, testPod } from "../../lib/scheduler/test_objects.ts";
import { sometimes } from "../arbitraries/choices.ts";
import { cluster, pod } from "../arbitraries/placement.ts";
import { profileNamed, readProfiles } from "../arbitraries/profiles.ts";
import { law } from "../law.ts";

function replicaSetOf({ metadata: { namespace, labels }, spec }: Pod, name: string): ReplicaSet {
  return {
    apiVersion: "apps/v1",
    kind: "ReplicaSet",
    metadata: { name, namespace, uid: name },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}

const turn = fc.record({
  /** The replica takes this field from another template, as when its owner's template has been edited. */
  edited: sometimes(
    fc.constantFrom("containers", "affinity", "tolerations", "topologySpreadConstraints", "priority"),
    4,
  ),
  /** Once it is bound, the object at this position (if there is one) is deleted. */
  deletion: fc.nat(60),
  /** It goes to the second profile, between replicas that go to the first. */
  defects: sometimes(fc.constant(true), 6),
});
const workload = fc.record({
  template: pod(),
  other: pod(),
  turns: fc.array(turn, { minLength: 3, maxLength: 10 }),
});

law({
  says: "Each replica goes where a fresh evaluation of every plugin on every node would put it.",
  when:
    "Always: under any profiles, with their pods interleaved, beside nominated pods, and as templates change and objects are deleted.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: fc.record({
    cluster,
    workloads: fc.array(workload, { minLength: 1, maxLength: 3 }),
    nominees: sometimes(fc.array(pod(), { minLength: 1, maxLength: 3 }), 4),
    configured: fc.tuple(profileNamed("first"), profileNamed("second")),
    seed: fc.nat(),
  }),
  reaches: { "a replica is bound": 0.5, "a replica fits nowhere": 0.2, "a pod is nominated": 0.1 },
  holds({ cluster: { nodes, pods }, workloads, nominees = [], configured, seed }, seen) {
    const profiles = readProfiles(...configured);
    const owners = workloads.map(({ template }, i) => replicaSetOf(template, `set-${i}`));
    const nominated = nominees.map((each, i) => ({
      ...each,
      metadata: { ...each.metadata, name: `nominee-${i}` },
      status: { nominatedNodeName: nodes[i % nodes.length].metadata.name },
    }));
    seen("a pod is nominated", nominated.length > 0);
    const stored: KubeObject[] = [...owners, ...nodes, ...pods, ...nominated];
    const objects = objectsOf(stored);
    const placer = new Placer(new Snapshot(objects), profiles, seed);
    for (const [i, { template, other, turns }] of workloads.entries()) {
      for (const [j, { edited, deletion, defects }] of turns.entries()) {
        const metadata = {
          ...template.metadata,
          name: `set-${i}-${j}`,
          ownerReferences: [controllerReference(owners[i])],
        };
        const profile = profiles[defects ? 1 : 0];
        const spec = {
          ...template.spec,
          ...edited && { [edited]: other.spec[edited] },
          schedulerName: profile.name,
        };
        const replica = { ...template, metadata, spec };
        const plain = schedulePod(replica, objects, { seed, profile });
        const { node, diagnosis } = placer.place(replica);
        assertEquals([node?.name ?? null, diagnosis?.message ?? null], [plain.node, plain.message]);
        seen(node ? "a replica is bound" : "a replica fits nowhere");
        if (node) {
          const bound = { ...replica, spec: { ...spec, nodeName: node.name } };
          stored.push(bound);
          placer.apply({ kind: "Pod", before: replica, after: bound });
        }
        const [deleted] = stored.splice(deletion, 1);
        if (deleted) placer.apply({ kind: deleted.kind, before: deleted });
      }
    }
  },
});

const KEYS = ["rack", "generation"];
const VALUES = ["1", "2", "3", "4"];
const NAMES = ["a", "b", "c", "d", "e", "f"];
const MOST_VALUES = { In: 2, NotIn: 2, Exists: 0, DoesNotExist: 0, Gt: 1, Lt: 1 };

const requirement = fc.tuple(
  fc.constantFrom(...KEYS),
  fc.constantFrom(...Object.entries(MOST_VALUES)),
  fc.shuffledSubarray(VALUES, { minLength: 1 }),
).map(([key, [operator, most], values]) => ({ key, operator, values: values.slice(0, most) }));
const term = fc.record({
  matchExpressions: fc.array(requirement, { maxLength: 2 }),
  matchFields: sometimes(
    fc.constantFrom(...NAMES).map((name) => [{ key: "metadata.name", operator: "NotIn", values: [name] }]),
    3,
  ),
});
const someLabels = fc.dictionary(fc.constantFrom(...KEYS), fc.constantFrom(...VALUES));

law({
  says: "A node that answers for its lookalikes gives the answer that each of them would give.",
  when: "Always: for any `nodeSelector` and required or preferred terms, of the pod or of the profile.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: fc.record({
    labels: fc.array(someLabels, { minLength: NAMES.length, maxLength: NAMES.length }),
    nodeSelector: sometimes(someLabels, 4),
    required: sometimes(fc.array(term, { minLength: 1, maxLength: 2 }), 2),
    preferred: fc.array(term, { maxLength: 2 }),
    enforced: sometimes(term, 4),
    added: sometimes(term, 3),
  }),
  holds({ labels, nodeSelector, required, preferred, enforced, added }) {
    const affinityOf = (required?: NodeSelectorTerm[], preferred: NodeSelectorTerm[] = []) => ({
      requiredDuringSchedulingIgnoredDuringExecution: required && { nodeSelectorTerms: required },
      preferredDuringSchedulingIgnoredDuringExecution: preferred.map((preference) => ({
        weight: 1,
        preference,
      })),
    });
    const pod = testPod("web", {}, {
      nodeSelector,
      affinity: { nodeAffinity: affinityOf(required, preferred) },
    });
    const addedAffinity = affinityOf(enforced && [enforced], added && [added]);
    const [profile] = readProfiles({ pluginConfig: [{ name: "NodeAffinity", args: { addedAffinity } }] });
    const nodes = NAMES.map((name, i) => testNode(name, labels[i]));
    const snapshot = new Snapshot(objectsOf(nodes));
    const cycle = new Cycle(pod, snapshot, profile);
    const { families } = layoutOf(cycle);
    const wants = sharedWantsNode(snapshot, pod.spec);
    for (const node of snapshot.nodes) {
      const passes = cycle.filters.filter(isKept).every(({ filter }) => !filter(node));
      const scores = cycle.scorers.filter(isKept).map(({ scorer }) => scorer.score(node));
      assertEquals(families[node.index]?.scores, passes ? scores : undefined);
      assertEquals(wants(node), wantsNode(pod.spec, node.object));
    }
  },
});
