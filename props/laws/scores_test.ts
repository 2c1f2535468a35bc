/** Scores choose among the nodes that fit, and never decide which those are. */
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { HOST, testNode, testPod } from "../../lib/scheduler/test_objects.ts";
import { decide, fits, points, scene, withSpec } from "../arbitraries/scenes.ts";
import { law } from "../law.ts";

const lesson = "01-how-a-pod-reaches-a-node";

law({
  says: "A preference never changes which nodes a pod fits.",
  when: "Always.",
  lesson: "06-preferred-node-affinity",
  given: scene(),
  runs: 60,
  reaches: { "the pod has a preference": 0.2 },
  holds({ probe, nodes, pods }, seen) {
    const affinity = Object.fromEntries(
      Object.entries(probe.spec.affinity ?? {}).map(([kind, rules]) => [
        kind,
        { ...rules, preferredDuringSchedulingIgnoredDuringExecution: undefined },
      ]),
    );
    const topologySpreadConstraints = probe.spec.topologySpreadConstraints
      ?.filter(({ whenUnsatisfiable }) => whenUnsatisfiable === "DoNotSchedule");
    seen("the pod has a preference", /preferred|ScheduleAnyway/.test(JSON.stringify(probe)));
    const indifferent = withSpec(probe, { affinity, topologySpreadConstraints });
    assertEquals(fits(probe, nodes, pods), fits(indifferent, nodes, pods));
  },
});

law({
  says: "The order of the nodes and pods changes no score.",
  when: "The cluster has under 100 nodes, so that Kubernetes scores them all.",
  lesson,
  given: scene(),
  runs: 50,
  holds({ probe, nodes, pods }) {
    const reversed = nodes.toReversed().map((node, i) => ({
      ...node,
      metadata: { ...node.metadata, name: `m${i}` },
    }));
    const moved = pods.toReversed().map((pod) =>
      withSpec(pod, { nodeName: `m${nodes.length - 1 - Number(pod.spec.nodeName!.slice(1))}` })
    );
    assertEquals(
      decide(probe, reversed, moved).nodes.map(({ scores }) => scores).toReversed(),
      decide(probe, nodes, pods).nodes.map(({ scores }) => scores),
    );
  },
});

const quarters = fc.integer({ min: 1, max: 4 });

law({
  says: "A node scores its mean free percentage, and loses half the gap between its cpu and memory.",
  when: "Every container requests both.",
  lesson,
  given: fc.tuple(quarters, quarters),
  runs: 30,
  holds([cpu, memory]) {
    const decision = decide(testPod("probe", { cpu: `${500 * cpu}m`, memory: `${memory}Gi` }), [
      testNode("n"),
    ]);
    assertEquals(points("NodeResourcesFit", decision), [Math.floor(100 - 12.5 * (cpu + memory))]);
    assertEquals(points("NodeResourcesBalancedAllocation", decision), [
      Math.floor(100 - 12.5 * Math.abs(cpu - memory)),
    ]);
  },
});

law({
  says: "Node affinity weights only compare nodes: the best gets 200 points, and the rest their share.",
  when: "Some node that fits matches a preference.",
  lesson: "06-preferred-node-affinity",
  given: fc.array(fc.integer({ min: 1, max: 100 }), { minLength: 2, maxLength: 4 }),
  runs: 30,
  holds(weights) {
    const preferredDuringSchedulingIgnoredDuringExecution = weights.map((weight, i) => ({
      weight,
      preference: { matchExpressions: [{ key: HOST, operator: "In", values: [`n${i}`] }] },
    }));
    const probe = testPod("probe", {}, {
      affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution } },
    });
    assertEquals(
      points("NodeAffinity", decide(probe, weights.map((_, i) => testNode(`n${i}`)))),
      weights.map((weight) => 2 * Math.floor(100 * weight / Math.max(...weights))),
    );
  },
});

law({
  says: "Of two nodes that are otherwise alike, the one that holds the pod's image wins.",
  when: "The image is at least 100 MB.",
  lesson,
  given: fc.integer({ min: 1e8, max: 2e9 }),
  runs: 15,
  holds(sizeBytes) {
    const warm = testNode("warm");
    const status = { ...warm.status, images: [{ names: ["app:latest"], sizeBytes }] };
    const [without, holding] = decide(testPod("probe"), [testNode("cold"), { ...warm, status }]).nodes;
    assert(holding.total! > without.total!);
  },
});
