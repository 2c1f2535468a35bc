/** Tolerations never force placement. A toleration permits, and never attracts. */
import type { Node, Pod, Taint, Toleration } from "../../lib/api/types.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { testNode, testPod, ZONE } from "../../lib/scheduler/test_objects.ts";
import { oneOrTwo } from "../arbitraries/choices.ts";
import { pod } from "../arbitraries/placement.ts";
import { taint, toleration } from "../arbitraries/taints.ts";
import { decide, fits, scene, WEB, WEB_BY_ZONE, withSpec } from "../arbitraries/scenes.ts";
import { law } from "../law.ts";

const lesson = "08-taints-and-tolerations";
const NO_HONOR = "No topology spread constraint of the pod has `nodeTaintsPolicy: Honor`.";

const tolerating = (pod: Pod, extra: Toleration): Pod =>
  withSpec(pod, { tolerations: [...pod.spec.tolerations ?? [], extra] });

/** What a toleration leaves out matches anything. */
const covers = (toleration: Toleration, taint: Taint): boolean =>
  (["key", "value", "effect"] as const).every((part) => [undefined, taint[part]].includes(toleration[part]));

law({
  says: "A node keeps a pod off exactly when it has a NoSchedule or NoExecute taint that is not tolerated.",
  when: "Nothing else stands in the pod's way.",
  lesson,
  given: fc.tuple(oneOrTwo(taint), oneOrTwo(toleration)),
  reaches: { "kept off": 0.15, "let in": 0.15 },
  holds([taints, tolerations], seen) {
    const open = taints.every((each) =>
      each.effect === "PreferNoSchedule" || tolerations.some((toleration) => covers(toleration, each))
    );
    seen(open ? "let in" : "kept off");
    assertEquals(fits(testPod("probe", {}, { tolerations }), [testNode("n", {}, { taints })]), [open]);
  },
});

law({
  says: "Adding a toleration never removes a feasible node.",
  when: NO_HONOR,
  lesson,
  given: fc.tuple(scene(pod(["Ignore"])), toleration),
  reaches: { "a node opens": 0.04 },
  holds([{ probe, nodes, pods }, extra], seen) {
    const [before, after] = [fits(probe, nodes, pods), fits(tolerating(probe, extra), nodes, pods)];
    seen("a node opens", after.some((fit, i) => fit && !before[i]));
    assert(before.every((fit, i) => !fit || after[i]));
  },
});

law({
  says: "A toleration never overrides resources, selectors or affinity.",
  when: "Always.",
  lesson,
  given: fc.tuple(scene(), toleration, fc.constantFrom(undefined, { disk: "ssd" })),
  runs: 60,
  reaches: { "another rule objects": 0.3 },
  holds([{ probe, nodes, pods }, extra, nodeSelector], seen) {
    const objections = (pod: Pod): string[][] =>
      decide(withSpec(pod, { nodeSelector }), nodes, pods).nodes.map(({ rejections }) =>
        rejections.map(({ plugin }) => plugin).filter((plugin) => /Resources|Affinity/.test(plugin))
      );
    const before = objections(probe);
    seen("another rule objects", before.flat().length > 0);
    assertEquals(objections(tolerating(probe, extra)), before);
  },
});

law({
  says: "A tainted node never ranks above its untainted twin, whatever the pod tolerates.",
  when: `The twins are empty, and differ only in name and taints. ${NO_HONOR}`,
  lesson,
  given: fc.tuple(scene(pod(["Ignore"])), oneOrTwo(taint), toleration),
  reaches: { "the twins tie": 0.04, "the tainted twin ranks lower": 0.02 },
  holds([{ probe, nodes, pods }, taints, extra], seen) {
    const labels = { [ZONE]: "a", rack: "1", disk: "ssd" };
    const twins = [testNode("a-plain", labels), testNode("a-tainted", labels, { taints })];
    const [plain, tainted] = decide(tolerating(probe, extra), [...twins, ...nodes], pods).nodes;
    if (tainted.total === undefined) return;
    seen(tainted.total === plain.total ? "the twins tie" : "the tainted twin ranks lower");
    assert(tainted.total <= plain.total!);
  },
});

law({
  says: "A pod with one more toleration is placed as if the taints that it matches were not there.",
  when: "Always.",
  lesson,
  given: fc.tuple(scene(), toleration),
  runs: 60,
  reaches: { "a taint matches": 0.15 },
  holds([{ probe, nodes, pods }, extra], seen) {
    seen("a taint matches", nodes.some(({ spec }) => spec?.taints?.some((each) => covers(extra, each))));
    const cleaned = nodes.map((node): Node => ({
      ...node,
      spec: { taints: node.spec?.taints?.filter((each) => !covers(extra, each)) },
    }));
    assertEquals(decide(tolerating(probe, extra), nodes, pods), decide(probe, cleaned, pods));
  },
});

law({
  says: "Under `nodeTaintsPolicy: Honor`, a toleration can force a pod onto a tainted node.",
  when: "The tainted node's zone is empty, and the only other zone holds at least `maxSkew` matching pods.",
  lesson: "21-topology-spread",
  given: fc.tuple(fc.integer({ min: 1, max: 3 }), fc.nat(2)),
  runs: 15,
  holds([maxSkew, surplus]) {
    const taints = [{ key: "spot", effect: "NoSchedule" }];
    const nodes = [testNode("plain", { [ZONE]: "a" }), testNode("tainted", { [ZONE]: "b" }, { taints })];
    const pods = Array.from(
      { length: maxSkew + surplus },
      (_, i) => testPod(`web-${i}`, {}, { nodeName: "plain" }, WEB),
    );
    const spread = { ...WEB_BY_ZONE, maxSkew, whenUnsatisfiable: "DoNotSchedule", nodeTaintsPolicy: "Honor" };
    const probe = testPod("probe", {}, { topologySpreadConstraints: [spread] }, WEB);
    assertEquals(fits(probe, nodes, pods), [true, false]);
    // The toleration makes the empty zone count, and the full one is now too far ahead of it.
    assertEquals(fits(tolerating(probe, { key: "spot", operator: "Exists" }), nodes, pods), [false, true]);
  },
});
