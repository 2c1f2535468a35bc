/** All the answers are tried from this one file. A test file for each takes three times as long, warming up. */
import { assert, assertEquals } from "../../lib/dev_deps.ts";
import { parseLesson } from "../../lib/lesson/parse.ts";
import { lessons } from "../index.ts";
import "./answers/01-how-a-pod-reaches-a-node.ts";
import "./answers/02-requests-and-units.ts";
import "./answers/03-node-name.ts";
import "./answers/04-node-selector.ts";
import "./answers/05-required-node-affinity.ts";
import "./answers/06-preferred-node-affinity.ts";
import "./answers/07-pod-affinity.ts";
import "./answers/08-taints-and-tolerations.ts";
import "./answers/09-dedicated-nodes.ts";
import "./answers/10-throttling-and-oom.ts";
import "./answers/11-qos-classes.ts";
import "./answers/12-who-is-evicted-first.ts";
import "./answers/13-limit-ranges.ts";
import "./answers/14-quotas.ts";
import "./answers/15-the-hpa-formula.ts";
import "./answers/16-hpa-behaviour.ts";
import "./answers/17-no-execute.ts";
import "./answers/18-cordon-and-drain.ts";
import "./answers/19-disruption-budgets.ts";
import "./answers/20-priority-and-preemption.ts";
import "./answers/21-topology-spread.ts";
import "./answers/22-why-a-rollout-hangs.ts";
import "./answers/23-check-your-manifests.ts";
import "./answers/24-myths.ts";
import "./answers/25-write-your-own-property.ts";
import "./answers/26-no-pod-exists.ts";
import "./answers/27-volumes-and-devices.ts";
import "./answers/28-bin-packing.ts";
import { withGoal } from "./index.ts";
import { TESTED } from "./testing.ts";

Deno.test("every challenge declares its cluster, and has a solution, a goal, hints and answers to try", async () => {
  for (const { file, text } of lessons) {
    const { blocks, goal } = await withGoal(parseLesson(text, file));
    const clusters = blocks.filter(({ type, challenge }) => type === "cluster" && challenge);
    assertEquals(
      clusters.map(({ challenge }) => challenge),
      ["task"],
      `${file} needs one cluster: in its task`,
    );
    assert(blocks.some(({ challenge }) => challenge === "solution"), `${file} has no folded solution`);
    assert(goal && goal.parts.length > 0, `${file} has no goal in lessons/challenges/index.ts`);
    assert(goal.hints.length > 0, `${file} has no hint`);
    assert(TESTED.has(file), `${file} has no answers among this test's imports`);
  }
});
