/** A what-if's low point and peak are what someone who counted every pod after every write would have seen. */
import { check } from "../../lib/advice/check.ts";
import { takeIn } from "../../lib/advice/intake/intake.ts";
import { ask } from "../../lib/advice/what_if/answer.ts";
import { type Baseline, baselineOf } from "../../lib/advice/what_if/baseline.ts";
import { spelledOut } from "../../lib/advice/what_if/each.ts";
import type { Question } from "../../lib/advice/what_if/question.ts";
import { parseThreshold } from "../../lib/advice/what_if/threshold.ts";
import type { Pod } from "../../lib/api/types.ts";
import { ZONE_LABEL } from "../../lib/api/well_known.ts";
import { drainNode } from "../../lib/client/drain.ts";
import { restartRollout } from "../../lib/client/rollouts.ts";
import { connect } from "../../lib/cluster/connect.ts";
import { failNode } from "../../lib/cluster/node_failure.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { budget, manifestsOf, workload } from "../../lib/manifest/test_manifests.ts";
import { sleep } from "../../lib/world/loop.ts";
import { forkWorld, type World } from "../../lib/world/world.ts";
import { law } from "../law.ts";

const STYLES = {
  default: {},
  recreate: { strategy: { type: "Recreate" } },
  surge: { strategy: { rollingUpdate: { maxUnavailable: 0, maxSurge: 2 } } },
  stateful: {},
};

const app = fc.record({
  replicas: fc.integer({ min: 1, max: 5 }),
  millicores: fc.constantFrom(100, 400, 700),
  style: fc.constantFrom(...Object.keys(STYLES) as (keyof typeof STYLES)[]),
  startsIn: fc.constantFrom(0, 20),
  hasBudget: fc.boolean(),
});
type App = typeof app extends fc.Arbitrary<infer T> ? T : never;

const apps = fc.array(app, { minLength: 1, maxLength: 3 });

function baselineFor(apps: App[], nodes: string, zones?: number): Baseline {
  const objects = apps.flatMap(({ replicas, millicores, style, startsIn, hasBudget }, index) => {
    const probe = { readinessProbe: { tcpSocket: { port: 80 }, initialDelaySeconds: startsIn } };
    const resources = { requests: { cpu: `${millicores}m` } };
    const spec = { containers: [{ name: "app", image: "app", resources, ...startsIn > 0 && probe }] };
    const kind = style === "stateful" ? "StatefulSet" : "Deployment";
    const name = `app-${index}`;
    return [
      workload(kind, name, spec, { replicas, ...STYLES[style] }),
      ...hasBudget ? [budget(name, 1)] : [],
    ];
  });
  const intake = takeIn(manifestsOf(objects), { nodes, zones });
  return baselineOf(intake.world, check(intake).workloads);
}

/** The model: what `measure` makes of all the pods, at the start and after each write of the next half hour. */
function sample<T>(start: World, act: (world: World) => void, measure: (pods: Pod[]) => T): [number, T][] {
  const world = forkWorld(start);
  const samples: [number, T][] = [];
  const look = (): void => void samples.push([world.now - start.now, measure(world.store.list("Pod"))]);
  look();
  world.watchers.add(look);
  act(world);
  sleep(world, 1800);
  return samples;
}

function rollAll(world: World, { workloads }: Baseline): void {
  for (const { object } of workloads) restartRollout(connect(world), object);
}

law({
  says: "A threshold fails exactly when too few pods serve at some moment, and the report has that moment.",
  when: "A pod serves if it is Ready, is not being deleted, and is on a node that lives.",
  lesson: "19-disruption-budgets",
  given: fc.record({
    apps,
    question: fc.constantFrom<Question>(
      { type: "fail-each-zone" },
      { type: "drain", nodes: "node-1" },
      { type: "rollout-all" },
    ),
    zones: fc.integer({ min: 2, max: 3 }),
    threshold: fc.constantFrom("1", "2", "34%", "50%", "75%"),
  }),
  runs: 25,
  reaches: { "a dip that fails and heals": 0.3, "a dip that passes": 0.2, "a zone is lost": 0.15 },
  holds({ apps, question, zones, threshold }, seen) {
    const baseline = baselineFor(apps, "4x2cpu/4Gi", zones);
    const questions = spelledOut(baseline.world, { ...question, minReady: [parseThreshold(threshold)] });
    const isZonal = question.type === "fail-each-zone";
    seen("a zone is lost", isZonal);
    assertEquals(
      questions.map(({ target }) => target),
      isZonal ? ["zone-a", "zone-b", "zone-c"].slice(0, zones) : [undefined],
    );
    for (const each of questions) {
      const dead = baseline.world.store.list("Node").map(({ metadata }) => metadata)
        .filter(({ labels }) => labels![ZONE_LABEL] === each.target).map(({ name }) => name);
      const serves = ({ metadata, spec, status }: Pod): boolean =>
        !metadata.deletionTimestamp && !dead.includes(spec.nodeName!) &&
        status!.conditions!.some(({ type, status }) => type === "Ready" && status === "True");
      const samples = sample(baseline.world, (world) => {
        for (const node of dead) failNode(world, node);
        if (each.type === "drain") drainNode(connect(world), "node-1", { force: true });
        if (each.type === "rollout-all") rollAll(world, baseline);
      }, (pods) => pods.filter((pod) => pod.status?.conditions && serves(pod)));
      const { answer } = ask(baseline, each);

      for (const [index, { replicas }] of apps.entries()) {
        const counts = samples.map(([, pods]) =>
          pods.filter((pod) => pod.metadata.labels!.app === `app-${index}`).length
        );
        const least = Math.min(...counts);
        const isEnough = (ready: number): boolean =>
          threshold.endsWith("%")
            ? ready * 100 >= parseInt(threshold) * replicas
            : ready >= Number(threshold);
        const low = answer.stuck.find(({ object, low }) => low && object.endsWith(`/app-${index}`))?.low;
        assertEquals(
          low && [low.ready, low.seconds],
          isEnough(least) ? undefined : [least, Math.round(samples[counts.indexOf(least)][0])],
        );
        assert(isEnough(least) || answer.verdict === "blocked");
        seen("a dip that fails and heals", !isEnough(least) && isEnough(counts.at(-1)!));
        seen("a dip that passes", isEnough(least) && least < replicas);
      }
    }
  },
});

law({
  says: "The peak of a surge is the most that pods ever held, and every pod that found no node is named.",
  when: "Every workload is rolled out at the same moment.",
  lesson: "22-why-a-rollout-hangs",
  given: fc.record({ apps, nodes: fc.constantFrom("2x2cpu/4Gi", "1x3cpu/4Gi", "3x8cpu/4Gi") }),
  runs: 25,
  reaches: { "a pod waits": 0.1 },
  holds({ apps, nodes }, seen) {
    const baseline = baselineFor(apps, nodes);
    const old = new Set(baseline.world.store.list("Pod").map(({ metadata }) => metadata.uid));
    const homeless = new Set<string>();
    const held = sample(baseline.world, (world) => rollAll(world, baseline), (pods) => {
      let millicores = 0;
      for (const { metadata: { name, uid, labels }, spec, status } of pods) {
        if (!old.has(uid) && status?.conditions?.some(({ reason }) => reason === "Unschedulable")) {
          homeless.add(name);
        }
        const hasEnded = status?.phase === "Succeeded" || status?.phase === "Failed";
        if (spec.nodeName && !hasEnded) millicores += apps[Number(labels!.app.at(-1))].millicores;
      }
      return millicores;
    }).map(([, millicores]) => millicores);

    const { cpu, waits } = ask(baseline, { type: "rollout-all" }).answer.surge!;
    assertEquals([cpu.before, cpu.peak], [held[0], Math.max(...held)]);
    assertEquals(new Set(waits.flatMap(({ pods }) => pods)), homeless);
    seen("a pod waits", homeless.size > 0);
  },
});
