/** The work that replicas share never changes an answer. */
import { controllerReference } from "../../lib/api/metadata.ts";
import type { KubeObject, Pod, ReplicaSet } from "../../lib/api/types.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { Placer } from "../../lib/scheduler/placer.ts";
import { schedulePod } from "../../lib/scheduler/schedule.ts";
import { Snapshot } from "../../lib/scheduler/snapshot.ts";
import { objectsOf } from "../../lib/scheduler/test_objects.ts";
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
