/** Each lesson's goal, loaded when it is first needed. */
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Lesson } from "../../lib/lesson/lesson.ts";

/** By the lesson's name. */
const GOALS: Record<string, () => Promise<{ goal: Goal }>> = {
  "01-how-a-pod-reaches-a-node": () => import("./01-how-a-pod-reaches-a-node.ts"),
  "02-requests-and-units": () => import("./02-requests-and-units.ts"),
  "03-node-name": () => import("./03-node-name.ts"),
  "04-node-selector": () => import("./04-node-selector.ts"),
  "05-required-node-affinity": () => import("./05-required-node-affinity.ts"),
  "06-preferred-node-affinity": () => import("./06-preferred-node-affinity.ts"),
  "07-pod-affinity": () => import("./07-pod-affinity.ts"),
  "08-taints-and-tolerations": () => import("./08-taints-and-tolerations.ts"),
  "09-dedicated-nodes": () => import("./09-dedicated-nodes.ts"),
  "10-throttling-and-oom": () => import("./10-throttling-and-oom.ts"),
  "11-qos-classes": () => import("./11-qos-classes.ts"),
  "12-who-is-evicted-first": () => import("./12-who-is-evicted-first.ts"),
  "13-limit-ranges": () => import("./13-limit-ranges.ts"),
  "14-quotas": () => import("./14-quotas.ts"),
  "15-the-hpa-formula": () => import("./15-the-hpa-formula.ts"),
  "16-hpa-behaviour": () => import("./16-hpa-behaviour.ts"),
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
  "28-bin-packing": () => import("./28-bin-packing.ts"),
};

/** The lesson with its goal, if it is one of Podlab's own. */
export async function withGoal(lesson: Lesson): Promise<Lesson> {
  const name = /(\d[^/\\]*)\.md$/.exec(lesson.file)?.[1] ?? "";
  return { ...lesson, goal: (await GOALS[name]?.())?.goal };
}
