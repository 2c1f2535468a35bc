/** What one what-if hands on to the next only saves work. */
import { check } from "../../lib/advice/check.ts";
import { takeIn } from "../../lib/advice/intake/intake.ts";
import { ask } from "../../lib/advice/what_if/answer.ts";
import { baselineOf } from "../../lib/advice/what_if/baseline.ts";
import type { Question } from "../../lib/advice/what_if/question.ts";
import { HOSTNAME_LABEL, REQUIRED } from "../../lib/api/well_known.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { budget, manifestsOf, podSpec, workload } from "../../lib/manifest/test_manifests.ts";
import { forksInTurn } from "../../lib/world/forks_in_turn.ts";
import { forkWorld, type World } from "../../lib/world/world.ts";
import { law } from "../law.ts";

const apps = fc.array(
  fc.record({
    kind: fc.constantFrom("Deployment", "Deployment", "StatefulSet", "DaemonSet"),
    replicas: fc.integer({ min: 1, max: 4 }),
    cpu: fc.constantFrom("100m", "400m", "700m"),
    minReadySeconds: fc.constantFrom(0, 20),
    isApart: fc.boolean(),
    hasBudget: fc.boolean(),
    hasScratchDisk: fc.boolean(),
  }),
  { minLength: 2, maxLength: 4 },
);

const node = fc.constantFrom("node-1", "node-2", "node-3", "node-4");
const question: fc.Arbitrary<Question> = fc.oneof(
  { weight: 4, arbitrary: fc.record({ type: fc.constant("fail"), nodes: node }) },
  { weight: 1, arbitrary: fc.record({ type: fc.constant("drain"), nodes: node }) },
  { weight: 1, arbitrary: fc.constant({ type: "rollout" }) },
);

const DISK = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
const DISKS = { volumeClaimTemplates: [{ metadata: { name: "data" }, spec: DISK }] };
const SCRATCH = { volumes: [{ name: "scratch", ephemeral: { volumeClaimTemplate: { spec: DISK } } }] };

law({
  says: "A what-if plays out the same, write for write, whichever others were asked before it.",
  when: "Always. This is Podlab's promise about its own shortcuts.",
  lesson: "23-check-your-manifests",
  given: fc.record({ apps, questions: fc.array(question, { minLength: 4, maxLength: 5 }) }),
  runs: 15,
  reaches: { "indexes are handed on": 0.5, "they are built anew": 0.2 },
  holds({ apps, questions }, seen) {
    const objects = apps.flatMap(
      ({ kind, replicas, cpu, minReadySeconds, isApart, hasBudget, hasScratchDisk }, index) => {
        const name = `app-${index}`;
        const terms = [{ topologyKey: HOSTNAME_LABEL, labelSelector: { matchLabels: { app: name } } }];
        const pod = podSpec(cpu, {
          ...isApart && { affinity: { podAntiAffinity: { [REQUIRED]: terms } } },
          ...hasScratchDisk && SCRATCH,
        });
        const spec = {
          minReadySeconds,
          ...kind !== "DaemonSet" && { replicas },
          ...kind === "StatefulSet" && DISKS,
        };
        return [workload(kind, name, pod, spec), ...hasBudget ? [budget(name, 1)] : []];
      },
    );
    const intake = takeIn(manifestsOf(objects), { nodes: "4x2cpu/4Gi" });
    const baseline = baselineOf(intake.world, check(intake).workloads);
    const writesOn = (fork: World, question: Question): string[] => {
      ask(baseline, question, fork);
      return fork.store.since(baseline.world.store.head).map(({ time, after }) =>
        JSON.stringify([time, after])
      );
    };
    const nextFork = forksInTurn(baseline.world);
    for (const [turn, each] of questions.entries()) {
      const fork = nextFork();
      seen("indexes are handed on", fork.indexes.size > 0);
      seen("they are built anew", turn > 0 && fork.indexes.size === 0);
      assertEquals(writesOn(fork, each), writesOn(forkWorld(baseline.world), each));
    }
  },
});
