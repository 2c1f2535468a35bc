/** `podlab size` answers for `podlab check`, which here is run on its own for every count in question. */
import type { Judge } from "../../lib/advice/size/judge.ts";
import { leastAlong } from "../../lib/advice/size/line.ts";
import type { Attempt, Counts } from "../../lib/advice/size/problem.ts";
import { entry } from "../../lib/base/records.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { testShell } from "../../lib/shell/testing.ts";
import { sometimes } from "../arbitraries/choices.ts";
import { law } from "../law.ts";

const [HOST, ZONE] = ["kubernetes.io/hostname", "topology.kubernetes.io/zone"];

const workload = fc.record({
  replicas: fc.integer({ min: 1, max: 3 }),
  cpu: fc.constantFrom("300m", "700m", "1100m", "1500m"),
  memory: fc.constantFrom("256Mi", "1Gi", "2500Mi"),
  rule: fc.constantFrom("none", "none", "apart", "port", "spread"),
});

const question = fc.record({
  workloads: fc.array(workload, { minLength: 1, maxLength: 2 }),
  daemon: sometimes(fc.constantFrom("100m", "600m"), 2),
  seed: fc.integer({ min: 1, max: 99 }),
  whatIf: fc.constantFrom("", "", "", "", "", "--drain node-1", "--rollout", `--fail ${ZONE}=zone-b`),
});

type Question = typeof question extends fc.Arbitrary<infer T> ? T : never;

function manifestOf(kind: string, name: string, requests: object, rule: string, replicas?: number): object {
  const labelSelector = { matchLabels: { app: name } };
  const apart = { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: HOST, labelSelector }] };
  const spread = { topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: "DoNotSchedule", labelSelector };
  const ports = rule === "port" ? [{ containerPort: 80, hostPort: 80 }] : [];
  const spec = {
    containers: [{ name, image: "nginx", ports, resources: { requests } }],
    ...rule === "apart" && { affinity: { podAntiAffinity: apart } },
    ...rule === "spread" && { topologySpreadConstraints: [spread] },
  };
  const template = { metadata: { labels: { app: name } }, spec };
  return {
    apiVersion: "apps/v1",
    kind,
    metadata: { name },
    spec: { replicas, selector: labelSelector, template },
  };
}

function inputOf({ workloads, daemon }: Question): string {
  const items = [
    ...daemon ? [manifestOf("DaemonSet", "agent", { cpu: daemon }, "none")] : [],
    ...workloads.map(({ replicas, cpu, memory, rule }, i) =>
      manifestOf("Deployment", `app-${i}`, { cpu, memory }, rule, replicas)
    ),
  ];
  return JSON.stringify({ apiVersion: "v1", kind: "List", items });
}

function commandOf(command: string, count: number, { seed, whatIf }: Question): string {
  return `podlab ${command} app.json --nodes ${count}x2cpu/4Gi --zones 2 --seed ${seed} ${whatIf} -o json`;
}

law({
  says: "A check passes on the number of nodes that size finds, and fails on one fewer.",
  when:
    "Always, given the same flags. Where size finds that no count would do, a check fails on many nodes too.",
  lesson: "23-check-your-manifests",
  given: question,
  runs: 12,
  reaches: { "above the lower bound": 0.2, "no count would do": 0.04 },
  script: (value) => `echo '${inputOf(value)}' > app.json\n${commandOf("size", 1, value)}`,
  holds(value, seen) {
    const shell = testShell({ nodes: "none", files: { "app.json": inputOf(value) } });
    const passes = (count: number): boolean => shell.run(commandOf("check", count, value)).code === 0;
    const { code, out } = shell.run(commandOf("size", 1, value));
    const { pools: [{ count }], lowerBound } = JSON.parse(out);
    assertEquals(code, count === null ? 1 : 0);
    seen("no count would do", count === null);
    if (count === null) return assert(!passes(16), "16 nodes would do");
    seen("above the lower bound", count > lowerBound);
    assert(passes(count), `the check fails on ${count} nodes`);
    assert(!passes(count - 1), `the check passes on ${count - 1} nodes`);
  },
});

law({
  says: "In a small cluster, size finds the least count that passes, even where a higher one fails.",
  when: "Its climb ends on a count that passes, however poor its estimates are.",
  lesson: "23-check-your-manifests",
  given: fc.array(fc.tuple(fc.boolean(), fc.integer({ min: 1, max: 6 })), { minLength: 12, maxLength: 12 }),
  reaches: { "the climb passes over the least": 0.1 },
  holds(outcomes, seen) {
    const attempts = new Map<string, Attempt>();
    const attempt = (counts: Counts): Attempt => {
      const [passes, lack] = outcomes[counts[0]];
      const result = {
        counts,
        passes,
        lack: [lack],
        limits: [],
        pods: { total: 10, most: 10 },
      } as unknown as Attempt;
      return entry(attempts, counts.join(), () => result);
    };
    const judge = { attempts, attempt, couldHold: () => true, variety: () => 1 } as unknown as Judge;
    const { least, last } = leastAlong(judge, { from: 0, to: outcomes.length - 1, at: (step) => [step] });
    if (!last.passes) return;
    assertEquals(least, outcomes.findIndex(([passes]) => passes));
    seen("the climb passes over the least", least! < last.counts[0]);
  },
});
