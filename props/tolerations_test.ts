/** A toleration permits, and never attracts. */
import { tolerates } from "../lib/api/taints.ts";
import type { Node, Pod, Toleration } from "../lib/api/types.ts";
import { assert, assertEquals, fc } from "../lib/dev_deps.ts";
import type { Decision } from "../lib/scheduler/decision.ts";
import { schedulePod } from "../lib/scheduler/schedule.ts";
import { objectsOf } from "../lib/scheduler/test_objects.ts";
import { cluster, pod, toleration } from "./arbitraries/placement.ts";
import { check } from "./check.ts";

function tolerating(pod: Pod, extra: Toleration): Pod {
  return { ...pod, spec: { ...pod.spec, tolerations: [...pod.spec.tolerations ?? [], extra] } };
}

function withoutTaintsOf(extra: Toleration, node: Node): Node {
  return { ...node, spec: { taints: node.spec?.taints?.filter((taint) => !tolerates(extra, taint)) } };
}

function feasible({ nodes }: Decision): string[] {
  return nodes.filter(({ reasons }) => reasons.length === 0).map(({ name }) => name);
}

// Under `nodeTaintsPolicy: Honor` a toleration can bring an empty domain into the spread, and so close others.
Deno.test("a toleration permits: every node that a pod fits, it still fits with one more", () => {
  check(fc.property(cluster, pod(["Ignore"]), toleration, ({ nodes, pods }, probe, extra) => {
    const objects = objectsOf([...nodes, ...pods]);
    const after = feasible(schedulePod(tolerating(probe, extra), objects));
    for (const name of feasible(schedulePod(probe, objects))) {
      assert(after.includes(name), `${name} was lost`);
    }
  }));
});

Deno.test("a toleration never attracts: the pod is placed as if the taints it matches were not there", () => {
  check(fc.property(cluster, pod(), toleration, ({ nodes, pods }, probe, extra) => {
    const untainted = nodes.map((node) => withoutTaintsOf(extra, node));
    assertEquals(
      schedulePod(tolerating(probe, extra), objectsOf([...nodes, ...pods])),
      schedulePod(probe, objectsOf([...untainted, ...pods])),
    );
  }));
});
