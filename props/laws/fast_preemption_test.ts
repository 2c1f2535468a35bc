/** The work that is kept from one preemption to the next never changes an answer. */
import type { KubeObject, Pod, PodDisruptionBudget } from "../../lib/api/types.ts";
import { without } from "../../lib/base/records.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { Cycle } from "../../lib/scheduler/cycle.ts";
import { diagnose } from "../../lib/scheduler/diagnosis.ts";
import { evaluate } from "../../lib/scheduler/evaluate.ts";
import { PREEMPTION_REASON } from "../../lib/scheduler/preemption.ts";
import { DEFAULT_PROFILE } from "../../lib/scheduler/profile.ts";
import { lotOf } from "../../lib/scheduler/scoring.ts";
import { Snapshot } from "../../lib/scheduler/snapshot.ts";
import { testNode, testPod, ZONE } from "../../lib/scheduler/test_objects.ts";
import { sometimes } from "../arbitraries/choices.ts";
import { pod } from "../arbitraries/placement.ts";
import { law } from "../law.ts";
import { placerDesk } from "../placer_desk.ts";

const APPS = ["web", "db"];
const GPU = "example.com/gpu";
const TIMES = ["2025-01-01T00:00:00Z", "2025-01-02T00:00:00Z"];

function contender(priorities: number[], rarityOfRules: number): fc.Arbitrary<Pod> {
  return fc.record({
    cpu: fc.constantFrom("300m", "600m", "900m"),
    memory: fc.constantFrom("64Mi", "1Gi", "1500Mi"),
    [GPU]: fc.constantFrom("0", "0", "0", "1", "2"),
    priority: fc.constantFrom(...priorities),
    app: fc.constantFrom(...APPS),
    ruled: sometimes(pod(), rarityOfRules),
  }).map(({ priority, app, ruled, ...requests }) =>
    testPod("", requests, { ...without(ruled?.spec ?? { containers: [] }, "containers"), priority }, { app })
  );
}

const tenant = fc.tuple(contender([-5, 0, 0, 1, 2, 5], 12), fc.constantFrom(undefined, ...TIMES));

const turn = fc.record({
  /** The turn goes to another workload, and stays with it. */
  switches: sometimes(fc.constant(true), 5),
  /** A pod that is waiting is tried again, in place of a new replica. */
  retries: sometimes(fc.nat()),
  /** A new replica comes nominated for a node, as if its victims had gone and others had taken their room. */
  expects: sometimes(fc.nat(), 8),
  /** After the decision, a pod leaves, or a budget comes to allow so many disruptions. */
  leaves: sometimes(fc.nat()),
  allows: sometimes(fc.tuple(fc.nat(1), fc.nat(3)), 5),
  /** A node is cordoned, or uncordoned. */
  cordons: sometimes(fc.nat(), 8),
  /** A full node joins, whose name comes first. */
  joins: sometimes(tenant, 15),
});

function budgetOf(app: string, disruptionsAllowed: number): PodDisruptionBudget {
  return {
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name: app, namespace: "default" },
    spec: { selector: { matchLabels: { app } } },
    status: { disruptionsAllowed },
  };
}

function named(template: Pod, name: string, owner?: string): Pod {
  const ownerReferences = owner
    ? [{ apiVersion: "batch/v1", kind: "Job", name: owner, uid: owner, controller: true }]
    : undefined;
  return { ...template, metadata: { ...template.metadata, name, ownerReferences } };
}

/** The number gives the node its zone, its rack, and none to three GPUs. */
function nodeWith(tenants: [Pod, string | undefined][], name: string, number: number): KubeObject[] {
  const node = testNode(name, { [ZONE]: "ab"[number % 2], rack: `${number % 3}`, disk: "ssd" });
  const allocatable = { ...node.status!.allocatable, [GPU]: `${3 - number % 4}` };
  const pods = tenants.map(([each, startTime], i) => ({
    ...named(each, `${name}-${i}`),
    spec: { ...each.spec, nodeName: name },
    status: { startTime },
  }));
  return [{ ...node, status: { ...node.status, allocatable } }, ...pods];
}

function preempted(victim: Pod): Pod {
  const conditions = [{ type: "DisruptionTarget", status: "True", reason: PREEMPTION_REASON }];
  const metadata = { ...victim.metadata, deletionTimestamp: TIMES[1] };
  return { ...victim, metadata, status: { ...victim.status, conditions } };
}

law({
  says:
    "Each pod in a run of preemptions gets the node, victims and message that a trial of every node gives.",
  when:
    "Always: at several priorities, as victims leave, budgets and nodes change, and nominated pods are tried again.",
  lesson: "20-priority-and-preemption",
  given: fc.record({
    nodes: fc.array(fc.array(tenant, { minLength: 2, maxLength: 5 }), { minLength: 2, maxLength: 6 }),
    templates: fc.array(contender([0, 5, 10, 10], 2), { minLength: 1, maxLength: 3 }),
    turns: fc.array(turn, { minLength: 10, maxLength: 20 }),
    seed: fc.nat(),
  }),
  reaches: { "it preempts": 0.5, "it breaks a budget": 0.1, "it binds beside a nominee": 0.2 },
  holds({ nodes, templates, turns, seed }, seen) {
    const stored = nodes.flatMap((tenants, i) => nodeWith(tenants, `n${i}`, i));
    const { objects, placer, write } = placerDesk(stored, seed);
    const pick = (pods: Pod[], choice?: number): Pod | undefined =>
      choice === undefined ? undefined : pods[choice % pods.length];

    let owner = 0;
    for (const [i, { switches, retries, expects, leaves, allows, cordons, joins }] of turns.entries()) {
      if (switches) owner = (owner + 1) % templates.length;
      const waiting = pick(objects.list("Pod").filter(({ spec }) => !spec.nodeName), retries);
      const status = { nominatedNodeName: expects === undefined ? undefined : `n${expects % nodes.length}` };
      const asker = waiting ?? { ...named(templates[owner], `new-${i}`, `job-${owner}`), status };
      if (!waiting) write(undefined, asker);

      const [cycle, lot] = [new Cycle(asker, new Snapshot(objects), DEFAULT_PROFILE), lotOf(asker, seed)];
      const { winner } = evaluate(cycle, lot);
      const { node, diagnosis } = placer.place(asker);
      const [quick, plain] = [diagnosis, winner ? undefined : diagnose(cycle, lot)].map((each) =>
        each &&
        { ...each, preemption: each.preemption && { ...each.preemption, node: each.preemption.node.name } }
      );
      assertEquals([node?.name, quick], [winner?.name, plain]);

      const { preemption } = quick ?? {};
      seen("it preempts", preemption !== undefined);
      seen("it breaks a budget", Boolean(preemption?.violations));
      seen("it binds beside a nominee", node !== undefined && placer.snapshot.nominated.size > 0);
      const outcome: Partial<Pod> = node
        ? { spec: { ...asker.spec, nodeName: node.name } }
        : preemption || quick!.hopeless
        ? { status: { nominatedNodeName: preemption?.node } }
        : {};
      write(asker, { ...asker, ...outcome });
      for (const victim of preemption?.victims ?? []) write(victim, preempted(victim));

      const leaver = pick(objects.list("Pod").filter(({ spec }) => spec.nodeName), leaves);
      if (leaver) write(leaver, undefined);
      if (cordons !== undefined) {
        const target = objects.get("Node", undefined, `n${cordons % nodes.length}`)!;
        write(target, { ...target, spec: { unschedulable: !target.spec?.unschedulable } });
      }
      for (const each of joins ? nodeWith([joins, joins, joins], `m${i}`, i) : []) write(undefined, each);
      if (allows) {
        const app = APPS[allows[0]];
        write(objects.get("PodDisruptionBudget", "default", app), budgetOf(app, allows[1]));
      }
    }
  },
});
