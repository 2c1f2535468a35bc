/** Turns a pod's `priorityClassName` into the number that the scheduler and the kubelet compare. */
import { isKind } from "../api/metadata.ts";
import { withSpec } from "../api/pods.ts";
import { cite } from "../api/rules.ts";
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
    if (name && !chosen) {
      throw new Refusal(`no PriorityClass with name ${name} was found`, {
        id: "priorityClass.missing",
        text:
          `A pod's PriorityClass must exist when the pod is created, and the cluster has none named ${name}.`,
        fields: ["spec.priorityClassName"],
      });
    }
    const { value: priority = 0, preemptionPolicy = "PreemptLowerPriority" } = chosen ?? {};
    requireAgreement("integer value of priority", "priority", chosen, pod.spec.priority, priority);
    requireAgreement(
      "string value of PreemptionPolicy",
      "preemptionPolicy",
      chosen,
      pod.spec.preemptionPolicy,
      preemptionPolicy,
    );
    const named = chosen && { priorityClassName: chosen.metadata.name };
    return withSpec(pod, { ...named, priority, preemptionPolicy });
  },

  validate(object, cluster) {
    if (!isKind(object, "PriorityClass") || !object.globalDefault) return;
    const existing = defaultClass(cluster)?.metadata.name;
    if (existing !== undefined && existing !== object.metadata.name) {
      throw new Refusal(`PriorityClass ${existing} is already marked as default. Only one default can exist`);
    }
  },
};

function requireAgreement<T>(
  what: string,
  field: string,
  chosen: PriorityClass | undefined,
  given: T | undefined,
  computed: T,
): void {
  if ((given ?? computed) === computed) return;
  throw new Refusal(
    `the ${what} (${given}) must not be provided in pod spec; ` +
      `priority admission controller computed ${computed} from the given PriorityClass name`,
    {
      id: "priorityClass.disagrees",
      text: `A pod gets its ${field} from its PriorityClass, and cannot state another.`,
      by: chosen && [cite(chosen, field === "priority" ? "value" : field)],
      fields: [`spec.${field}`],
    },
  );
}

function defaultClass(cluster: Objects): PriorityClass | undefined {
  return cluster.list("PriorityClass").find((each) => each.globalDefault);
}
