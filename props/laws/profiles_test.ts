/** A scheduler's profile: its weights and strategies choose among the nodes that fit, and its arguments narrow them. */
import type { Node, Pod } from "../../lib/api/types.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import type { Args, Profile } from "../../lib/scheduler/config/format.ts";
import type { Decision } from "../../lib/scheduler/decision.ts";
import { schedulePod } from "../../lib/scheduler/schedule.ts";
import { objectsOf, testNode, testPod } from "../../lib/scheduler/test_objects.ts";
import { nodeAffinity } from "../arbitraries/placement.ts";
import { readProfiles, scoringStrategy, weights } from "../arbitraries/profiles.ts";
import { decide, fits, points, scene, withSpec } from "../arbitraries/scenes.ts";
import { law } from "../law.ts";

const lesson = "28-bin-packing";
const FIT = "NodeResourcesFit";

function decideUnder(profile: Profile, probe: Pod, nodes: Node[], pods: Pod[] = []): Decision {
  return schedulePod(probe, objectsOf([...nodes, ...pods]), { profile: readProfiles(profile)[0] });
}

const setting = (name: string, args: Args): Profile => ({ pluginConfig: [{ name, args }] });
const fitsIn = ({ nodes }: Decision): boolean[] => nodes.map(({ reasons }) => reasons.length === 0);

law({
  says: "Weights and strategies never change which nodes a pod fits.",
  when: "Always.",
  lesson,
  given: fc.tuple(scene(), weights, scoringStrategy),
  runs: 40,
  reaches: { "the winner changes": 0.02, "a node does not fit": 0.3 },
  holds([{ probe, nodes, pods }, enabled, scoringStrategy], seen) {
    const profile = { plugins: { score: { enabled } }, ...setting(FIT, { scoringStrategy }) };
    const [tuned, usual] = [decideUnder(profile, probe, nodes, pods), decide(probe, nodes, pods)];
    seen("the winner changes", tuned.node !== usual.node);
    seen("a node does not fit", fitsIn(usual).includes(false));
    assertEquals(fitsIn(tuned), fitsIn(usual));
  },
});

law({
  says: "A plugin's weight multiplies its points, and leaves the others' alone.",
  when: "The weight is set at `score` or at `multiPoint`. If at both, `score` has its way.",
  lesson,
  given: fc.tuple(scene(), fc.integer({ min: 2, max: 100 }), fc.constantFrom("score", "multiPoint")),
  runs: 25,
  holds([{ probe, nodes, pods }, weight, point]) {
    const at = (weight: number) => ({ enabled: [{ name: FIT, weight }] });
    const plugins = { multiPoint: at(weight + 1), [point]: at(weight) };
    assertEquals(
      decideUnder({ plugins }, probe, nodes, pods).nodes.map(({ scores }) => scores),
      decide(probe, nodes, pods).nodes.map(({ scores }) =>
        scores && { ...scores, [FIT]: weight * scores[FIT] }
      ),
    );
  },
});

const tenths = fc.integer({ min: 1, max: 8 });
const share = (tenths: number) => ({ cpu: `${200 * tenths}m`, memory: `${400 * tenths}Mi` });

law({
  says: "MostAllocated ranks the fuller of two twins higher, and LeastAllocated the emptier.",
  when: "The pod fits both, and one holds a tenth more of its cpu and of its memory.",
  lesson,
  given: fc.uniqueArray(tenths, { minLength: 2, maxLength: 2 }).map((pair) => pair.toSorted()),
  runs: 15,
  holds([less, more]) {
    const nodes = [testNode("emptier"), testNode("fuller")];
    const pods = [
      testPod("a", share(less), { nodeName: "emptier" }),
      testPod("b", share(more), { nodeName: "fuller" }),
    ];
    const lead = (type: "MostAllocated" | "LeastAllocated"): number => {
      const profile = setting(FIT, { scoringStrategy: { type } });
      const [emptier, fuller] = points(FIT, decideUnder(profile, testPod("probe", share(1)), nodes, pods));
      return fuller - emptier;
    };
    assert(lead("MostAllocated") > 0 && lead("LeastAllocated") < 0);
  },
});

const quarters = fc.integer({ min: 1, max: 4 });
const resourceWeight = fc.integer({ min: 1, max: 100 });

law({
  says: "MostAllocated scores the weighted mean of how full a node would be, and so does a rising line.",
  when:
    "The line is a RequestedToCapacityRatio from 0 to 10. It rounds the mean, where MostAllocated cuts it off.",
  lesson,
  given: fc.tuple(quarters, quarters, resourceWeight, resourceWeight),
  runs: 25,
  holds([cpu, memory, cpuWeight, memoryWeight]) {
    const probe = testPod("probe", { cpu: `${500 * cpu}m`, memory: `${memory}Gi` });
    const resources = [{ name: "cpu", weight: cpuWeight }, { name: "memory", weight: memoryWeight }];
    const scoreBy = (strategy: Args["scoringStrategy"]): number[] =>
      points(
        FIT,
        decideUnder(setting(FIT, { scoringStrategy: { ...strategy, resources } }), probe, [testNode("n")]),
      );
    const mean = 25 * (cpu * cpuWeight + memory * memoryWeight) / (cpuWeight + memoryWeight);
    const shape = [{ utilization: 0, score: 0 }, { utilization: 100, score: 10 }];
    assertEquals(scoreBy({ type: "MostAllocated" }), [Math.floor(mean)]);
    assertEquals(scoreBy({ type: "RequestedToCapacityRatio", requestedToCapacityRatio: { shape } }), [
      Math.round(mean),
    ]);
  },
});

law({
  says: "Under a profile's added affinity, a pod fits just the nodes that it fitted and that match.",
  when: "Always.",
  lesson,
  given: fc.tuple(scene(), nodeAffinity),
  runs: 40,
  reaches: { "the profile rules out a node": 0.05 },
  holds([{ probe, nodes, pods }, addedAffinity], seen) {
    const asker = withSpec(testPod("asker"), {
      affinity: { nodeAffinity: addedAffinity },
      tolerations: [{ operator: "Exists" }],
    });
    const [matches, fitted] = [fits(asker, nodes), fits(probe, nodes, pods)];
    seen("the profile rules out a node", fitted.some((fit, i) => fit && !matches[i]));
    assertEquals(
      fitsIn(decideUnder(setting("NodeAffinity", { addedAffinity }), probe, nodes, pods)),
      fitted.map((fit, i) => fit && matches[i]),
    );
  },
});
