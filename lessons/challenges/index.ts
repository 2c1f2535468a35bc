/** Each lesson's goal, loaded when it is first needed. */
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Lesson } from "../../lib/lesson/lesson.ts";

/** By the lesson's name. */
const GOALS: Record<string, () => Promise<{ goal: Goal }>> = {
  // Placement
  "01-how-a-pod-reaches-a-node": () => import("./01-how-a-pod-reaches-a-node.ts"),
  // Neighbours, taints, resources and autoscaling
  // Disruption, change and testing
};

/** The lesson with its goal, if it is one of Podlab's own. */
export async function withGoal(lesson: Lesson): Promise<Lesson> {
  const name = /(\d[^/\\]*)\.md$/.exec(lesson.file)?.[1] ?? "";
  return { ...lesson, goal: (await GOALS[name]?.())?.goal };
}
