/** Each lesson's goal, loaded when it is first needed. */
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Lesson } from "../../lib/lesson/lesson.ts";

/** By the lesson's name. */
const GOALS: Record<string, () => Promise<{ goal: Goal }>> = {
  // Placement
  "01-how-a-pod-reaches-a-node": () => import("./01-how-a-pod-reaches-a-node.ts"),
  // Neighbours, taints, resources and autoscaling
  // Disruption, change and testing
  "17-no-execute": () => import("./17-no-execute.ts"),
  "18-cordon-and-drain": () => import("./18-cordon-and-drain.ts"),
  "19-disruption-budgets": () => import("./19-disruption-budgets.ts"),
  "20-priority-and-preemption": () => import("./20-priority-and-preemption.ts"),
  "21-topology-spread": () => import("./21-topology-spread.ts"),
  "22-why-a-rollout-hangs": () => import("./22-why-a-rollout-hangs.ts"),
  "23-check-your-manifests": () => import("./23-check-your-manifests.ts"),
  "24-myths": () => import("./24-myths.ts"),
  "25-write-your-own-property": () => import("./25-write-your-own-property.ts"),
  "26-no-pod-exists": () => import("./26-no-pod-exists.ts"),
  "27-volumes-and-devices": () => import("./27-volumes-and-devices.ts"),
};

/** The lesson with its goal, if it is one of Podlab's own. */
export async function withGoal(lesson: Lesson): Promise<Lesson> {
  const name = /(\d[^/\\]*)\.md$/.exec(lesson.file)?.[1] ?? "";
  return { ...lesson, goal: (await GOALS[name]?.())?.goal };
}
