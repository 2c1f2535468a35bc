/** The work that replicas share never changes an answer. */
import { controllerReference } from "../../lib/api/metadata.ts";
import type { KubeObject, Pod, ReplicaSet } from "../../lib/api/types.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { Placer } from "../../lib/scheduler/placer.ts";
import { schedulePod } from "../../lib/scheduler/schedule.ts";
import { Snapshot } from "../../lib/scheduler/snapshot.ts";
import { objectsOf } from "../../lib/scheduler/test_objects.ts";
import { cluster, pod } from "../arbitraries/placement.ts";
import { law } from "../law.ts";

function replicaSetOf({ metadata: { namespace, labels }, spec }: Pod, name: string): ReplicaSet {
  return {
    apiVersion: "apps/v1",
    kind: "ReplicaSet",
    metadata: { name, namespace, uid: name },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}

/** After each replica is bound, the object at this position (if there is one) is deleted. */
const deletions = fc.array(fc.nat(60), { minLength: 3, maxLength: 10 });
const workloads = fc.array(fc.record({ template: pod(), deletions }), { minLength: 1, maxLength: 3 });

law({
  says: "Each replica goes where a fresh evaluation of every plugin on every node would put it.",
  when: "Always, even as nodes and pods are deleted between replicas.",
  lesson: "01-how-a-pod-reaches-a-node",
  given: fc.tuple(cluster, workloads, fc.nat()),
  reaches: { "a replica is bound": 0.5, "a replica fits nowhere": 0.2 },
  holds([{ nodes, pods }, workloads, seed], seen) {
    const owners = workloads.map(({ template }, i) => replicaSetOf(template, `set-${i}`));
    const stored: KubeObject[] = [...owners, ...nodes, ...pods];
    const objects = objectsOf(stored);
    const placer = new Placer(new Snapshot(objects), seed);
    for (const [i, { template, deletions }] of workloads.entries()) {
      for (const [j, position] of deletions.entries()) {
        const metadata = {
          ...template.metadata,
          name: `set-${i}-${j}`,
          ownerReferences: [controllerReference(owners[i])],
        };
        const replica = { ...template, metadata };
        const plain = schedulePod(replica, objects, { seed });
        const { node, diagnosis } = placer.place(replica);
        assertEquals([node?.name ?? null, diagnosis?.message ?? null], [plain.node, plain.message]);
        seen(node ? "a replica is bound" : "a replica fits nowhere");
        if (node) {
          const bound = { ...replica, spec: { ...replica.spec, nodeName: node.name } };
          stored.push(bound);
          placer.snapshot.apply({ kind: "Pod", before: replica, after: bound });
        }
        const [deleted] = stored.splice(position, 1);
        if (deleted) placer.snapshot.apply({ kind: deleted.kind, before: deleted });
      }
    }
  },
});
