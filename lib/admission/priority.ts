/** Turns a pod's `priorityClassName` into the number that the scheduler and the kubelet compare. */
import { isKind } from "../api/metadata.ts";
import type { Objects, PriorityClass } from "../api/types.ts";
import { type AdmissionPlugin, Refusal } from "./plugin.ts";

export const priority: AdmissionPlugin = {
  mutate(pod, cluster, old) {
    if (!isKind(pod, "Pod")) return pod;
    if (old && isKind(old, "Pod")) {
      return {
        ...pod,
        spec: { priority: old.spec.priority, preemptionPolicy: old.spec.preemptionPolicy, ...pod.spec },
      };
    }
    const name = pod.spec.priorityClassName;
    const chosen = name ? cluster.get("PriorityClass", "", name) : defaultClass(cluster);
    if (name && !chosen) throw new Refusal(`no PriorityClass with name ${name} was found`);
    const { value: priority = 0, preemptionPolicy = "PreemptLowerPriority" } = chosen ?? {};
    if ((pod.spec.priority ?? priority) !== priority) {
      throw new Refusal(
        `the integer value of priority (${pod.spec.priority}) must not be provided in pod spec; ` +
          `priority admission controller computed ${priority} from the given PriorityClass name`,
      );
    }
    if ((pod.spec.preemptionPolicy ?? preemptionPolicy) !== preemptionPolicy) {
      throw new Refusal(
        `the string value of PreemptionPolicy (${pod.spec.preemptionPolicy}) must not be provided in pod spec; ` +
          `priority admission controller computed ${preemptionPolicy} from the given PriorityClass name`,
      );
    }
    return {
      ...pod,
      spec: {
        ...pod.spec,
        ...chosen && { priorityClassName: chosen.metadata.name },
        priority,
        preemptionPolicy,
      },
    };
  },

  validate(object, cluster) {
    if (!isKind(object, "PriorityClass") || !object.globalDefault) return;
    const existing = defaultClass(cluster)?.metadata.name;
    if (existing !== undefined && existing !== object.metadata.name) {
      throw new Refusal(`PriorityClass ${existing} is already marked as default. Only one default can exist`);
    }
  },
};

function defaultClass(cluster: Objects): PriorityClass | undefined {
  return cluster.list("PriorityClass").find((each) => each.globalDefault);
}
