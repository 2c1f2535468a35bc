/** Preemption takes as little as it can, and only from pods of lower priority. */
import type { Pod } from "../../lib/api/types.ts";
import { sum } from "../../lib/base/numbers.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { testNode, testPod } from "../../lib/scheduler/test_objects.ts";
import { decide, withSpec } from "../arbitraries/scenes.ts";
import { law } from "../law.ts";

const lesson = "20-priority-and-preemption";
const ONLY_CPU = "The pods compete for cpu alone, and have no disruption budgets.";

interface Tenant {
  /** In quarters of a node. */
  size: number;
  priority: number;
}

const tenant = fc.record({ size: fc.integer({ min: 1, max: 2 }), priority: fc.nat(3) });
const contest = fc.record({
  newcomer: fc.record({ size: fc.integer({ min: 2, max: 3 }), priority: fc.integer({ min: 1, max: 4 }) }),
  nodes: fc.array(fc.array(tenant, { minLength: 2, maxLength: 3 }), { minLength: 1, maxLength: 3 }),
});

const podOf = (name: string, { size, priority }: Tenant, nodeName?: string): Pod =>
  testPod(name, { cpu: `${500 * size}m` }, { priority, nodeName });

const hasRoom = (tenants: Tenant[]): boolean => sum(tenants, ({ size }) => size) <= 4;

/** Who goes and who stays on the chosen node, if the newcomer preempts. */
function preempt(
  { newcomer, nodes }: { newcomer: Tenant; nodes: Tenant[][] },
  preemptionPolicy?: string,
): { victims: Tenant[]; spared: Tenant[] } | undefined {
  const { preemption } = decide(
    withSpec(podOf("probe", newcomer), { preemptionPolicy }),
    nodes.map((_, i) => testNode(`${i}`)),
    nodes.flatMap((tenants, i) => tenants.map((each, j) => podOf(`${i}-${j}`, each, `${i}`))),
  );
  if (!preemption) return undefined;
  const goes = (j: number): boolean =>
    preemption.victims.some(({ name }) => name === `${preemption.node}-${j}`);
  const tenants = nodes[Number(preemption.node)];
  return { victims: tenants.filter((_, j) => goes(j)), spared: tenants.filter((_, j) => !goes(j)) };
}

law({
  says: "A pod preempts exactly when only lower priorities are in its way, and takes no others.",
  when: ONLY_CPU,
  lesson,
  given: contest,
  reaches: { "it preempts": 0.2 },
  holds({ newcomer, nodes }, seen) {
    const result = preempt({ newcomer, nodes });
    seen("it preempts", result !== undefined);
    const isFull = nodes.every((tenants) => !hasRoom([newcomer, ...tenants]));
    const canClear = nodes.some((tenants) =>
      hasRoom([newcomer, ...tenants.filter((t) => t.priority >= newcomer.priority)])
    );
    assertEquals(result !== undefined, isFull && canClear);
    assert((result?.victims ?? []).every(({ priority }) => priority < newcomer.priority));
  },
});

law({
  says: "The victims make room, and none of them could have been spared.",
  when: ONLY_CPU,
  lesson,
  given: contest,
  reaches: { "a lower priority is spared": 0.05 },
  holds(given, seen) {
    const { victims = [], spared = [] } = preempt(given) ?? {};
    seen("a lower priority is spared", spared.some(({ priority }) => priority < given.newcomer.priority));
    assert(hasRoom([given.newcomer, ...spared]));
    assert(victims.every((victim) => !hasRoom([given.newcomer, victim, ...spared])));
  },
});

law({
  says: "No node could be cleared without a victim as important as the most important that was chosen.",
  when: ONLY_CPU,
  lesson,
  given: contest,
  runs: 200,
  reaches: { "there is a choice of nodes": 0.1 },
  holds({ newcomer, nodes }, seen) {
    const result = preempt({ newcomer, nodes });
    if (!result) return;
    seen("there is a choice of nodes", nodes.length > 1);
    const highest = Math.max(...result.victims.map(({ priority }) => priority));
    assert(nodes.every((tenants) => !hasRoom([newcomer, ...tenants.filter((t) => t.priority >= highest)])));
  },
});

law({
  says: "A pod with `preemptionPolicy: Never` never preempts.",
  when: "Always.",
  lesson,
  given: contest,
  runs: 50,
  reaches: { "it otherwise would": 0.2 },
  holds(given, seen) {
    seen("it otherwise would", preempt(given) !== undefined);
    assertEquals(preempt(given, "Never"), undefined);
  },
});
