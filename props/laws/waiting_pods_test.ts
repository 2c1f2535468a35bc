/** What still holds when retries are put off, and pods wait in rows. */
import { controllerReference, keyOf } from "../../lib/api/metadata.ts";
import { priorityOf } from "../../lib/api/pods.ts";
import type { KubeObject, Pod, ResourceList } from "../../lib/api/types.ts";
import { DEFAULT_SCHEDULER } from "../../lib/api/well_known.ts";
import { create, remove, revise } from "../../lib/apiserver/calls.ts";
import { createWorld } from "../../lib/cluster/bootstrap.ts";
import { line } from "../../lib/controllers/scheduler/line.ts";
import { withScreenedRetries } from "../../lib/controllers/scheduler/queue.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { HOST, testPod } from "../../lib/scheduler/test_objects.ts";
import { settle, sleep } from "../../lib/world/loop.ts";
import { enqueue, forkWorld, type World } from "../../lib/world/world.ts";
import { sometimes } from "../arbitraries/choices.ts";
import { law } from "../law.ts";

const LEVELS = [0, 1, 2];
const SMALL = createWorld({ nodes: "2x2cpu/4Gi" });
for (const value of LEVELS) {
  const metadata = { name: `level-${value}` };
  create(SMALL, { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata, value } as KubeObject);
}

function podAt(level: number, requests: ResourceList, node?: string): Pod {
  const spec = { priorityClassName: `level-${level}`, terminationGracePeriodSeconds: 0 };
  return testPod("", requests, node ? { ...spec, nodeSelector: { [HOST]: node } } : spec);
}

const wish = {
  cpu: fc.constantFrom("400m", "700m", "1100m", "1600m"),
  memory: fc.constantFrom("500Mi", "1500Mi", "2500Mi"),
  level: fc.constantFrom(0, 1, 1, 1, 2),
};
const node = sometimes(fc.constantFrom(...SMALL.store.list("Node").map(({ metadata }) => metadata.name)), 4);
const contender = fc.record({ ...wish, node }).map(({ level, node, ...requests }) =>
  podAt(level, requests, node)
);
const anywhere = fc.record({ ...wish, level: fc.constantFrom(...LEVELS) })
  .map(({ level, ...requests }) => podAt(level, requests));

function arrive(world: World, template: Pod, name: string, owner?: KubeObject): void {
  const ownerReferences = owner && [controllerReference(owner)];
  create(world, { ...template, metadata: { ...template.metadata, name, ownerReferences } });
}

function leave(world: World, choice: number): void {
  const bound = world.store.list("Pod").filter(({ spec }) => spec.nodeName);
  if (bound.length > 0) remove(world, bound[choice % bound.length]);
}

/** However small the cluster is. */
function screening<T>(world: World, work: () => T): T {
  return withScreenedRetries(world, work, 0);
}

function longestRow(world: World): number {
  return Math.max(...[...line.all(world).values()].map(({ members }) => members.length));
}

law({
  says: "Putting off the retries that cannot find room changes no pod's node.",
  when:
    "The pods have no replicas and no grace period, compete for cpu and memory, and leave one by one. Some select a node.",
  lesson: "20-priority-and-preemption",
  given: fc.record({
    arrivals: fc.array(contender, { minLength: 10, maxLength: 14 }),
    turns: fc.array(fc.tuple(fc.nat(), sometimes(contender, 2), fc.constantFrom(0, 400)), {
      minLength: 5,
      maxLength: 7,
    }),
  }),
  runs: 25,
  reaches: { "a retry is put off": 0.5, "three wait in a row": 0.5 },
  holds({ arrivals, turns }, seen) {
    const play = (world: World): string[][] => {
      for (const [i, pod] of arrivals.entries()) {
        arrive(world, pod, `pod-${i}`);
        settle(world);
      }
      return turns.map(([leaver, newcomer, seconds], i) => {
        sleep(world, seconds);
        if (newcomer) arrive(world, newcomer, `late-${i}`);
        leave(world, leaver);
        settle(world);
        seen("three wait in a row", longestRow(world) >= 3);
        return placesIn(world);
      });
    };
    const [plain, screened] = [forkWorld(SMALL), forkWorld(SMALL)];
    screening(screened, () => {
      assertEquals(play(screened), play(plain));
      seen("a retry is put off", countEvents(screened) < countEvents(plain));
    });
  },
});

law({
  says: "No retry that was put off would have found a node, and no nominated pod is left waiting.",
  when: "The pods have no grace period, and a replica of one that waits arrives as another pod leaves.",
  lesson: "20-priority-and-preemption",
  given: fc.record({
    workloads: fc.array(contender, { minLength: 8, maxLength: 10 }),
    turns: fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 3, maxLength: 6 }),
  }),
  runs: 25,
  reaches: { "two wait in a row": 0.5 },
  holds({ workloads, turns }, seen) {
    const world = forkWorld(SMALL);
    const owners = workloads.map((_, i) =>
      create(world, { apiVersion: "v1", kind: "ConfigMap", metadata: { name: `${i}`, namespace: "default" } })
    );
    const before = screening(world, () => {
      for (const [i, pod] of workloads.entries()) {
        arrive(world, pod, `first-${i}`, owners[i]);
        settle(world);
      }
      for (const [turn, [leaver, choice]] of turns.entries()) {
        const waiting = [...workloads.keys()].filter((i) => placesIn(world).includes(`first-${i} undefined`));
        const i = waiting[choice % waiting.length] ?? 0;
        // Small pods of low priority take up the scraps, so that the replica may have to preempt.
        for (const each of "ab") arrive(world, podAt(0, { cpu: "300m" }), `scrap-${turn}${each}`);
        settle(world);
        arrive(world, workloads[i], `late-${turn}`, owners[i]);
        leave(world, leaver);
        settle(world);
        seen("two wait in a row", longestRow(world) >= 2);
        assertEquals(
          world.store.list("Pod").filter(({ spec, status }) => !spec.nodeName && status?.nominatedNodeName),
          [],
        );
      }
      return placesIn(world);
    });
    assertEquals(placesIn(world), before);
  },
});

law({
  says: "A pod that others keep off every node still gets one as soon as it can.",
  when: "The pods have no grace period, shun each other by node, and leave one by one.",
  lesson: "20-priority-and-preemption",
  given: fc.record({
    arrivals: fc.array(fc.tuple(anywhere, fc.boolean()), { minLength: 8, maxLength: 12 }),
    leavers: fc.array(fc.nat(), { minLength: 4, maxLength: 6 }),
  }),
  runs: 25,
  reaches: { "a pod is walled in": 0.2 },
  holds({ arrivals, leavers }, seen) {
    const world = forkWorld(SMALL);
    screening(world, () => {
      for (const [i, [pod, isShy]] of arrivals.entries()) {
        arrive(world, isShy ? shunningItsLike(pod) : pod, `pod-${i}`);
        settle(world);
      }
      for (const leaver of leavers) {
        leave(world, leaver);
        settle(world);
        const walledIn = [...line.all(world).values()].filter(({ ticket }) => ticket.includes("walled in"));
        seen("a pod is walled in", walledIn.length > 0);
        const retried = forkWorld(world);
        // Room is not what it lacks, so a twin that asks for none gets no node either.
        for (const [i, { sample }] of walledIn.entries()) {
          arrive(retried, shunningItsLike(podAt(priorityOf(sample), {})), `twin-${i}`);
        }
        for (const pod of world.store.list("Pod")) enqueue(retried, DEFAULT_SCHEDULER, keyOf(pod));
        settle(retried);
        const twins = walledIn.map((_, i) => `twin-${i} undefined`);
        assertEquals(placesIn(retried), [...placesIn(world), ...twins].sort());
      }
    });
  },
});

function shunningItsLike({ metadata, spec, ...rest }: Pod): Pod {
  const labels = { app: "shy" };
  const terms = [{ topologyKey: HOST, labelSelector: { matchLabels: labels } }];
  const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } };
  return { ...rest, metadata: { ...metadata, labels }, spec: { ...spec, affinity } };
}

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
    screening(screened, () => {
      fill(screened);
      seen("a retry is put off", countEvents(screened) < countEvents(plain));
      assertEquals(placesIn(screened), placesIn(plain));
    });
  },
});

law({
  says: "A pod whose retry was put off takes a vacancy on a cordoned node as soon as the node is uncordoned.",
  when: "The pods have no replicas and no grace period, compete for cpu and memory, and leave one by one.",
  lesson: "20-priority-and-preemption",
  given: fc.record({
    arrivals: fc.array(contender, { minLength: 8, maxLength: 12 }),
    turns: fc.array(fc.tuple(fc.nat(1), fc.nat()), { minLength: 2, maxLength: 4 }),
  }),
  runs: 15,
  holds({ arrivals, turns }) {
    const world = forkWorld(SMALL);
    screening(world, () => {
      for (const [i, pod] of arrivals.entries()) {
        arrive(world, pod, `pod-${i}`);
        settle(world);
      }
      for (const [index, leaver] of turns) {
        for (const unschedulable of [true, false]) {
          const node = world.store.list("Node")[index];
          revise(world, node, { spec: { ...node.spec, unschedulable } });
          if (unschedulable) leave(world, leaver);
          settle(world);
        }
        const retried = forkWorld(world);
        for (const pod of world.store.list("Pod")) enqueue(retried, DEFAULT_SCHEDULER, keyOf(pod));
        settle(retried);
        assertEquals(placesIn(world), placesIn(retried));
      }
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
