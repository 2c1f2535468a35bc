/** The work that is kept from one preemption to the next never changes an answer. */
import type { KubeObject, Pod, PodDisruptionBudget } from "../../lib/api/types.ts";
import { create, remove, revise } from "../../lib/apiserver/calls.ts";
import { without } from "../../lib/base/records.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { withScreenedRetries } from "../../lib/controllers/scheduler/queue.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { Cycle } from "../../lib/scheduler/cycle.ts";
import { diagnose } from "../../lib/scheduler/diagnosis.ts";
import { evaluate } from "../../lib/scheduler/evaluate.ts";
import { PREEMPTION_REASON } from "../../lib/scheduler/preemption.ts";
import { DEFAULT_PROFILE } from "../../lib/scheduler/profile.ts";
import { lotOf } from "../../lib/scheduler/scoring.ts";
import { Snapshot } from "../../lib/scheduler/snapshot.ts";
import { HOST, testNode, testPod, ZONE } from "../../lib/scheduler/test_objects.ts";
import { settle } from "../../lib/world/loop.ts";
import { forkWorld, type World } from "../../lib/world/world.ts";
import { sometimes } from "../arbitraries/choices.ts";
import { pod } from "../arbitraries/placement.ts";
import { law } from "../law.ts";
import { placerDesk } from "../placer_desk.ts";

const APPS = ["web", "db"];
const TIMES = ["2025-01-01T00:00:00Z", "2025-01-02T00:00:00Z"];

function contender(priorities: number[], rarityOfRules: number): fc.Arbitrary<Pod> {
  return fc.record({
    cpu: fc.constantFrom("300m", "600m", "900m"),
    memory: fc.constantFrom("64Mi", "1Gi", "1500Mi"),
    priority: fc.constantFrom(...priorities),
    app: fc.constantFrom(...APPS),
    ruled: sometimes(pod(), rarityOfRules),
  }).map(({ priority, app, ruled, ...requests }) =>
    testPod("", requests, { ...without(ruled?.spec ?? { containers: [] }, "containers"), priority }, { app })
  );
}

const tenant = fc.tuple(contender([-5, 0, 0, 5], 12), fc.constantFrom(undefined, ...TIMES));

const turn = fc.record({
  /** The turn goes to another workload, and stays with it. */
  switches: sometimes(fc.constant(true), 5),
  /** A pod that is waiting is tried again, in place of a new replica. */
  retries: sometimes(fc.nat()),
  /** After the decision, a pod leaves, or a budget comes to allow so many disruptions. */
  leaves: sometimes(fc.nat()),
  allows: sometimes(fc.tuple(fc.nat(1), fc.nat(3)), 5),
  /** A node is cordoned, or uncordoned. */
  cordons: sometimes(fc.nat(), 8),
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
    nodes: fc.array(fc.array(tenant, { minLength: 2, maxLength: 4 }), { minLength: 2, maxLength: 6 }),
    templates: fc.array(contender([0, 5, 10, 10], 2), { minLength: 1, maxLength: 3 }),
    turns: fc.array(turn, { minLength: 10, maxLength: 20 }),
    seed: fc.nat(),
  }),
  reaches: { "it preempts": 0.5, "it breaks a budget": 0.1, "it binds beside a nominee": 0.2 },
  holds({ nodes, templates, turns, seed }, seen) {
    const stored: KubeObject[] = nodes.flatMap((tenants, i) => [
      testNode(`n${i}`, { [ZONE]: "ab"[i % 2], rack: `${i % 3}`, disk: "ssd" }),
      ...tenants.map(([each, startTime], j) => ({
        ...named(each, `n${i}-${j}`),
        spec: { ...each.spec, nodeName: `n${i}` },
        status: { startTime },
      })),
    ]);
    const { objects, placer, write } = placerDesk(stored, seed);
    const pick = (pods: Pod[], choice?: number): Pod | undefined =>
      choice === undefined ? undefined : pods[choice % pods.length];

    let owner = 0;
    for (const [i, { switches, retries, leaves, allows, cordons }] of turns.entries()) {
      if (switches) owner = (owner + 1) % templates.length;
      const waiting = pick(objects.list("Pod").filter(({ spec }) => !spec.nodeName), retries);
      const asker = waiting ?? named(templates[owner], `new-${i}`, `job-${owner}`);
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
      if (allows) {
        const app = APPS[allows[0]];
        write(objects.get("PodDisruptionBudget", "default", app), budgetOf(app, allows[1]));
      }
    }
  },
});

const LEVELS = [0, 1, 2];
const SMALL = createWorld({ nodes: "2x2cpu/4Gi" });
for (const value of LEVELS) {
  const metadata = { name: `level-${value}` };
  create(SMALL, { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata, value } as KubeObject);
}

law({
  says: "Putting off the retries that cannot find room changes no pod's node.",
  when: "The pods arrive and leave one by one, compete for cpu alone, and have no grace period.",
  lesson: "20-priority-and-preemption",
  given: fc.array(fc.tuple(fc.constantFrom("400m", "700m", "1100m", "1600m"), fc.constantFrom(...LEVELS)), {
    minLength: 8,
    maxLength: 12,
  }),
  runs: 30,
  reaches: { "a retry is put off": 0.2 },
  holds(arrivals, seen) {
    const play = (world: World): string[][] => {
      for (const [i, [cpu, level]] of arrivals.entries()) {
        const spec = { priorityClassName: `level-${level}`, terminationGracePeriodSeconds: 0 };
        create(world, testPod(`pod-${i}`, { cpu }, spec));
        settle(world);
      }
      return arrivals.map((_, i) => {
        const leaver = i % 2 === 0 && world.store.get("Pod", "default", `pod-${i}`);
        if (leaver) remove(world, leaver);
        settle(world);
        return placesIn(world);
      });
    };
    const [plain, screened] = [forkWorld(SMALL), forkWorld(SMALL)];
    withScreenedRetries(screened, () => {
      assertEquals(play(screened), play(plain));
      seen("a retry is put off", countEvents(screened) < countEvents(plain));
    });
  },
});

law({
  says: "Putting off the retries that a new taint cannot help changes no pod's node.",
  when: "The pods arrive one by one, and spread over the nodes under either `nodeTaintsPolicy`.",
  lesson: "20-priority-and-preemption",
  given: fc.record({
    policies: fc.array(fc.constantFrom("Honor", "Ignore"), { minLength: 3, maxLength: 5 }),
    tainted: fc.nat(1),
  }),
  runs: 15,
  reaches: { "a retry is put off": 0.2 },
  holds({ policies, tainted }, seen) {
    const fill = (world: World): void => {
      const node = world.store.list("Node")[tainted];
      const taint = (...keys: string[]): void => {
        const taints = keys.map((key) => ({ key, effect: "NoSchedule" }));
        revise(world, world.store.get("Node", "", node.metadata.name)!, { spec: { taints } });
        settle(world);
      };
      const labels = { app: "web" };
      const rule = { topologyKey: HOST, maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" };
      taint("tolerated");
      for (const [i, nodeTaintsPolicy] of policies.entries()) {
        const topologySpreadConstraints = [{
          ...rule,
          nodeTaintsPolicy,
          labelSelector: { matchLabels: labels },
        }];
        // One node is full, so the other soon has all that the skew allows.
        const spec = { topologySpreadConstraints, tolerations: [{ key: "tolerated", operator: "Exists" }] };
        if (i === 0) create(world, testPod("filler", { cpu: "2" }, { nodeName: node.metadata.name }));
        create(world, testPod(`pod-${i}`, { cpu: "100m" }, spec, labels));
        settle(world);
      }
      taint("tolerated", "new");
    };
    const [plain, screened] = [forkWorld(SMALL), forkWorld(SMALL)];
    fill(plain);
    withScreenedRetries(screened, () => {
      fill(screened);
      seen("a retry is put off", countEvents(screened) < countEvents(plain));
      assertEquals(placesIn(screened), placesIn(plain));
    });
  },
});

function placesIn({ store }: World): string[] {
  return store.list("Pod").map(({ metadata, spec }) => `${metadata.name} ${spec.nodeName}`).sort();
}

function countEvents(world: World): number {
  let count = 0;
  for (let event = world.events; event; event = event.previous) count++;
  return count;
}
