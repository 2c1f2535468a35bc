/** Pod affinity and topology spread both count the matching pods in a node's domain. */
import type { Pod } from "../../lib/api/types.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { testPod, ZONE } from "../../lib/scheduler/test_objects.ts";
import { decide, fits, points, WEB, WEB_BY_ZONE, withSpec, zones } from "../arbitraries/scenes.ts";
import { law } from "../law.ts";

const ALONE = "Every node has a zone, and nothing else stands in the pod's way.";
const required = { requiredDuringSchedulingIgnoredDuringExecution: [WEB_BY_ZONE] };
const app = fc.constantFrom(WEB, { app: "db" });

law({
  says: "Required pod affinity needs a matching pod in the domain, except for the first of its own kind.",
  when: ALONE,
  lesson: "07-pod-affinity",
  given: fc.tuple(zones, app, fc.boolean()),
  reaches: { "the first of its kind": 0.1 },
  holds([{ nodes, pods, counts }, labels, deserted], seen) {
    const present = deserted ? [] : pods;
    const isFirst = labels.app === "web" && present.length === 0;
    seen("the first of its kind", isFirst);
    const probe = testPod("probe", {}, { affinity: { podAffinity: required } }, labels);
    assertEquals(fits(probe, nodes, present), counts.map((count) => isFirst || (!deserted && count > 0)));
  },
});

law({
  says: "Required anti-affinity closes the same domains, whichever of the two pods states it.",
  when: `${ALONE} A term looks only in its own pod's namespace, unless it names others.`,
  lesson: "07-pod-affinity",
  given: fc.tuple(zones, fc.constantFrom("default", "other")),
  runs: 50,
  holds([{ nodes, pods, counts }, namespace]) {
    const averse = (pod: Pod): Pod => withSpec(pod, { affinity: { podAntiAffinity: required } });
    const probe = { ...testPod("probe"), metadata: { name: "probe", namespace, labels: WEB } };
    const open = counts.map((count) => count === 0 || namespace === "other");
    assertEquals(fits(averse(probe), nodes, pods), open);
    assertEquals(fits(probe, nodes, pods.map(averse)), open);
  },
});

law({
  says: "A pod fits a domain exactly when that leaves it at most `maxSkew` ahead of the emptiest.",
  when: `${ALONE} With fewer domains than \`minDomains\`, the emptiest counts as 0.`,
  lesson: "21-topology-spread",
  given: fc.tuple(zones, app, fc.integer({ min: 1, max: 2 }), fc.integer({ min: 1, max: 3 })),
  reaches: { "a domain is closed": 0.15 },
  holds([{ nodes, pods, counts }, labels, maxSkew, minDomains], seen) {
    const domains = new Set(nodes.map(({ metadata }) => metadata.labels![ZONE])).size;
    const emptiest = domains < minDomains ? 0 : Math.min(...counts);
    const open = counts.map((count) => count + Number(labels.app === "web") - emptiest <= maxSkew);
    seen("a domain is closed", open.includes(false));
    const spread = { ...WEB_BY_ZONE, maxSkew, minDomains, whenUnsatisfiable: "DoNotSchedule" };
    assertEquals(
      fits(testPod("probe", {}, { topologySpreadConstraints: [spread] }, labels), nodes, pods),
      open,
    );
  },
});

law({
  says:
    "Soft spread and preferred anti-affinity score the emptier domain higher, and preferred affinity the fuller.",
  when: `${ALONE} The counts are small enough not to round to the same score.`,
  lesson: "21-topology-spread",
  given: zones,
  runs: 50,
  reaches: { "the domains differ": 0.3 },
  holds({ nodes, pods, counts }, seen) {
    seen("the domains differ", new Set(counts).size > 1);
    const preferred = {
      preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 5, podAffinityTerm: WEB_BY_ZONE }],
    };
    const spread = { ...WEB_BY_ZONE, maxSkew: 1, whenUnsatisfiable: "ScheduleAnyway" };
    for (
      const [plugin, spec, direction] of [
        ["PodTopologySpread", { topologySpreadConstraints: [spread] as (typeof spread)[] }, -1],
        ["InterPodAffinity", { affinity: { podAntiAffinity: preferred } }, -1],
        ["InterPodAffinity", { affinity: { podAffinity: preferred } }, 1],
      ] as const
    ) {
      const scores = points(plugin, decide(testPod("probe", {}, spec, WEB), nodes, pods));
      assert(
        counts.every((count, i) =>
          Math.sign(scores[i] - scores[0]) === direction * Math.sign(count - counts[0])
        ),
      );
    }
  },
});
