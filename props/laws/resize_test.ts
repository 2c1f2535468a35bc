/** What a container's cgroup is set to, and what a resize may do to it. Each case is a script. */
import type { Pod } from "../../lib/api/types.ts";
import { amountIn } from "../../lib/api/resources.ts";
import { sum } from "../../lib/base/numbers.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { testShell } from "../../lib/shell/testing.ts";
import { law } from "../law.ts";

const apply = (name: string, spec: object): string =>
  `kubectl apply -f - <<'EOF'\n${
    JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata: { name }, spec })
  }\nEOF`;

/** Millicores and mebibytes. */
interface Size {
  cpu: number;
  memory: number;
}

const listOf = ({ cpu, memory }: Size): object => ({ cpu: `${cpu}m`, memory: `${memory}Mi` });

/** A request, and limits that are `times` as large, or none for 0. */
const sizing = fc.record({
  cpu: fc.integer({ min: 1, max: 1200 }),
  memory: fc.integer({ min: 16, max: 1200 }),
  times: fc.constantFrom(0, 1, 2),
});

type Sizing = Size & { times: number };

function containerOf({ cpu, memory, times }: Sizing): object {
  const limits = times > 0 && { limits: listOf({ cpu: cpu * times, memory: memory * times }) };
  return { name: "app", image: "nginx", resources: { requests: listOf({ cpu, memory }), ...limits } };
}

const resize = (name: string, to: Sizing): string =>
  `kubectl patch pod ${name} --subresource resize -p '${
    JSON.stringify({ spec: { containers: [containerOf(to)] } })
  }'`;

const READ = "kubectl exec p -- sh -c 'cd /sys/fs/cgroup; cat cpu.max memory.max cpu.weight'";

law({
  says:
    "A container's cgroup follows from its requests and limits: limits set the maxima, and the CPU request the weight.",
  when: "At its start, and again after a resize. The node has room.",
  lesson: "11-qos-classes",
  given: fc.tuple(sizing, sizing).map(([first, second]) => [first, { ...second, times: first.times }]),
  runs: 40,
  script: ([first, second]) =>
    [apply("p", { containers: [containerOf(first)] }), READ, resize("p", second), READ].join("\n"),
  reaches: { "no limits": 0.1, "limits": 0.3 },
  holds(sizings, seen) {
    const { run } = testShell({ nodes: "1x2cpu/4Gi" });
    sizings.forEach((each, i) => {
      run(i === 0 ? apply("p", { containers: [containerOf(each)] }) : resize("p", each));
      const { cpu, memory, times } = each;
      const [cpuMax, memoryMax, weight] = run(READ).out.split("\n");
      seen(times > 0 ? "limits" : "no limits");
      assertEquals(cpuMax, `${times > 0 ? Math.max(10, cpu * times) * 100 : "max"} 100000`);
      assertEquals(memoryMax, `${times > 0 ? memory * times * 2 ** 20 : "max"}`);
      // A core weighs 39, and the least weight is 1.
      assert(Math.abs(Number(weight) - 0.5 - cpu * 0.039) < 0.7, `${cpu}m weighs ${weight}`);
    });
  },
});

const NAMES = ["a", "b", "c"];
const NODE = { cpu: 1000, memory: 2 ** 30 };

const resizes = fc.tuple(
  fc.array(fc.constantFrom(0, 1, 2), { minLength: 3, maxLength: 3 }),
  fc.array(fc.tuple(fc.nat(2), fc.option(sizing, { freq: 8 }), fc.nat(3)), { minLength: 3, maxLength: 8 }),
).map(([classes, steps]) =>
  [
    ...NAMES.map((name, i) =>
      apply(name, { containers: [containerOf({ cpu: 200, memory: 200, times: classes[i] })] })
    ),
    ...steps.map(([i, to, keepsClass]) =>
      to ? resize(NAMES[i], keepsClass ? { ...to, times: classes[i] } : to) : `kubectl delete pod ${NAMES[i]}`
    ),
  ].join("\n")
);

law({
  says: "A resize never changes a pod's QoS class, and never gives the pods of a node more than it has.",
  when: "At every moment. What the pods ask for may add up to more.",
  lesson: "11-qos-classes",
  given: resizes,
  runs: 30,
  script: (script) => script,
  reaches: { Deferred: 0.3, Infeasible: 0.3, "a change of class is refused": 0.15, granted: 0.3 },
  holds(script, seen) {
    const { run, session: { world } } = testShell({ nodes: "1x1cpu/1Gi" });
    const moments: Pod[][] = [];
    world.watchers.add(() => void moments.push([...world.store.list("Pod")]));
    seen("a change of class is refused", run(script).err.includes("QOS Class may not change"));
    for (const pods of moments) {
      for (const { metadata, spec, status } of pods) {
        const { requests, limits } = spec.containers[0].resources!;
        const isHeld = requests!.cpu === limits?.cpu && requests!.memory === limits.memory;
        assertEquals(status?.qosClass, isHeld ? "Guaranteed" : "Burstable", metadata.name);
        for (const { type, reason } of status?.conditions ?? []) {
          if (type.startsWith("PodResize")) seen(reason ?? "granted");
        }
      }
      for (const resource of ["cpu", "memory"] as const) {
        const given = sum(
          pods,
          ({ status }) => amountIn(status?.containerStatuses?.[0].allocatedResources, resource),
        );
        assert(given <= NODE[resource], `${given} of ${resource} is allocated`);
      }
    }
  },
});
