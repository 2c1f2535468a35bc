/** Turns a pod's `priorityClassName` into the number that the scheduler and the kubelet compare. */
import { isKind } from "../api/metadata.ts";
import type { Objects, PriorityClass } from "../api/types.ts";
import { type AdmissionPlugin, Refusal } from "./plugin.ts";

export const priority: AdmissionPlugin = {
  mutate(pod, cluster, old) {
    if (!isKind(pod, "Pod")) return pod;
    if (old && isKind(old, "Pod")) {
      const { priority, preemptionPolicy } = old.spec;
      return { ...pod, spec: { priority, preemptionPolicy, ...pod.spec } };
    }
    const name = pod.spec.priorityClassName;
    const chosen = name ? cluster.get("PriorityClass", "", name) : defaultClass(cluster);
    if (name && !chosen) throw new Refusal(`no PriorityClass with name ${name} was found`);
    const { value: priority = 0, preemptionPolicy = "PreemptLowerPriority" } = chosen ?? {};
    requireAgreement("integer value of priority", pod.spec.priority, priority);
    requireAgreement("string value of PreemptionPolicy", pod.spec.preemptionPolicy, preemptionPolicy);
    const named = chosen && { priorityClassName: chosen.metadata.name };
    return { ...pod, spec: { ...pod.spec, ...named, priority, preemptionPolicy } };
  },

  validate(object, cluster) {
    if (!isKind(object, "PriorityClass") || !object.globalDefault) return;
    const existing = defaultClass(cluster)?.metadata.name;
    if (existing !== undefined && existing !== object.metadata.name) {
      throw new Refusal(`PriorityClass ${existing} is already marked as default. Only one default can exist`);
    }
  },
};

function requireAgreement<T>(what: string, given: T | undefined, computed: T): void {
  if ((given ?? computed) === computed) return;
  throw new Refusal(
    `the ${what} (${given}) must not be provided in pod spec; ` +
      `priority admission controller computed ${computed} from the given PriorityClass name`,
  );
}

function defaultClass(cluster: Objects): PriorityClass | undefined {
  return cluster.list("PriorityClass").find((each) => each.globalDefault);
}
