/** `podlab diff` fails on what a change breaks, and on nothing else. */
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import {
  budget,
  deployment,
  fileOf,
  manifest,
  pod,
  podSpec,
  statefulSet,
} from "../../lib/manifest/test_manifests.ts";
import { testShell } from "../../lib/shell/testing.ts";
import { law } from "../law.ts";

const lesson = "23-check-your-manifests";

const part = fc.record({
  kind: fc.constantFrom("Deployment", "Deployment", "StatefulSet", "Pod", "Job", "guarded", "invalid"),
  replicas: fc.integer({ min: 1, max: 3 }),
  cpu: fc.constantFrom("300m", "700m", "1100m", "1500m"),
});

type Part = typeof part extends fc.Arbitrary<infer T> ? T : never;

function objectsOf(parts: Part[]): object[] {
  return parts.flatMap(({ kind, replicas, cpu }, index): object[] => {
    const name = `w${index}`;
    if (kind === "Pod") return [pod(name, cpu)];
    if (kind === "StatefulSet") return [statefulSet(name, replicas, cpu)];
    if (kind === "Job") {
      const template = { spec: podSpec(cpu, { restartPolicy: "Never" }) };
      return [{ ...manifest("Job", name, { template }), metadata: { generateName: "job-" } }];
    }
    const own = deployment(name, kind === "invalid" ? -1 : replicas, cpu);
    return kind === "guarded" ? [own, budget(name, replicas)] : [own];
  });
}

const flags = fc.constantFrom("", "", "", "--strict", "--drain node-1", "--rollout");

function run(command: string, files: Record<string, string>): { out: string; code: number } {
  return testShell({ nodes: "none", files }).run(`podlab ${command} --nodes 2x2cpu/4Gi -o json`);
}

law({
  says: "Shuffling manifests, splitting them into other files and changing their images makes an empty diff",
  when: "Always, even if the new order would leave other pods Pending.",
  lesson,
  runs: 10,
  reaches: { "an old fault": 0.3 },
  given: fc.record({
    parts: fc.array(part, { minLength: 2, maxLength: 4 }),
    places: fc.array(fc.nat(99), { minLength: 8, maxLength: 8 }),
    flags,
  }),
  holds({ parts, places, flags }, seen) {
    const objects = objectsOf(parts);
    const moved = objects.map((object, index) => [
      `after/${places[index]}/${index}.json`,
      JSON.stringify(object, null, 2).replace('"image": "app"', `"image": "app:${places[index]}"`),
    ]);
    const { out, code } = run(`diff before.yaml after ${flags}`, {
      "before.yaml": fileOf(objects),
      ...Object.fromEntries(moved),
    });
    const { old, new: added, fixed, workloads, qos, room, whatIf } = JSON.parse(out);
    seen("an old fault", old.errors > 0);
    assertEquals([code, added, fixed, workloads, qos, room, whatIf], [0, [], [], [], [], [], []]);
  },
});

law({
  says: "After manifests that pass the check, a diff exits 1 exactly if the new ones fail it",
  when: "More than order and images has changed.",
  lesson,
  runs: 10,
  reaches: { "the new ones fail": 0.2, "the new ones pass": 0.1 },
  given: fc.record({ old: part, added: fc.array(part, { minLength: 1, maxLength: 2 }), flags }),
  holds({ old, added, flags }, seen) {
    const files = { before: fileOf(objectsOf([old])), after: fileOf(objectsOf([old, ...added]).reverse()) };
    fc.pre(run(`check before ${flags}`, files).code === 0);
    const fails = run(`check after ${flags}`, files).code !== 0;
    seen(fails ? "the new ones fail" : "the new ones pass");
    assertEquals(run(`diff before after ${flags}`, files).code, Number(fails));
  },
});
