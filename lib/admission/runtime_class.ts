/** Gives a pod the overhead, node selector and tolerations of its RuntimeClass. */
import { unforeseen } from "../api/errors.ts";
import { isKind } from "../api/metadata.ts";
import { cite } from "../api/rules.ts";
import type { PodSpec, RuntimeClass, Toleration } from "../api/types.ts";
import { equal, own } from "../base/records.ts";
import { type AdmissionPlugin, Refusal } from "./plugin.ts";

const OVERHEAD_RULE = "A pod gets its overhead from its RuntimeClass, and cannot state another.";

export const runtimeClass: AdmissionPlugin = {
  mutate(pod, cluster, old) {
    if (old || !isKind(pod, "Pod") || pod.spec.runtimeClassName === undefined) return pod;
    const name = pod.spec.runtimeClassName;
    if (name === "") throw unforeseen("resource name may not be empty");
    const chosen = cluster.get("RuntimeClass", "", name);
    if (!chosen) {
      throw new Refusal(`pod rejected: RuntimeClass ${JSON.stringify(name)} not found`, {
        id: "runtimeClass.missing",
        text:
          `A pod's RuntimeClass must exist when the pod is created, and the cluster has none named ${name}.`,
        fields: ["spec.runtimeClassName"],
      });
    }
    return { ...pod, spec: withScheduling(withOverhead(pod.spec, chosen), chosen) };
  },

  validate(pod, cluster, old) {
    if (old || !isKind(pod, "Pod") || !pod.spec.overhead) return;
    if (!cluster.get("RuntimeClass", "", pod.spec.runtimeClassName ?? "")?.overhead) {
      throw new Refusal(
        "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead",
        { id: "runtimeClass.overhead", text: OVERHEAD_RULE, fields: ["spec.overhead"] },
      );
    }
  },
};

function withOverhead(spec: PodSpec, chosen: RuntimeClass): PodSpec {
  const { overhead } = chosen;
  if (!overhead?.podFixed) return spec;
  if (spec.overhead && !equal(spec.overhead, overhead.podFixed)) {
    throw new Refusal("pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead", {
      id: "runtimeClass.overhead",
      text: OVERHEAD_RULE,
      by: [cite(chosen, "overhead.podFixed")],
      fields: ["spec.overhead"],
    });
  }
  return { ...spec, overhead: overhead.podFixed };
}

function withScheduling(spec: PodSpec, chosen: RuntimeClass): PodSpec {
  const { scheduling } = chosen;
  if (!scheduling) return spec;
  for (const [key, value] of Object.entries(scheduling.nodeSelector ?? {})) {
    const mine = own(spec.nodeSelector, key) ?? value;
    if (mine === value) continue;
    throw new Refusal(
      `conflict: runtimeClass.scheduling.nodeSelector[${key}] = ${value}; pod.spec.nodeSelector[${key}] = ${mine}`,
      {
        id: "runtimeClass.conflict",
        text:
          `RuntimeClass ${chosen.metadata.name} adds ${key}=${value} to its pods' node selector, so a pod cannot select another value.`,
        by: [cite(chosen, `scheduling.nodeSelector[${key}]`)],
        fields: [`spec.nodeSelector[${key}]`],
      },
    );
  }
  return {
    ...spec,
    ...scheduling.nodeSelector && { nodeSelector: { ...spec.nodeSelector, ...scheduling.nodeSelector } },
    tolerations: withoutRedundant([...spec.tolerations ?? [], ...scheduling.tolerations ?? []]),
  };
}

/** Drops each toleration that another covers. Of two equal ones, the first stays. */
function withoutRedundant(tolerations: Toleration[]): Toleration[] {
  return tolerations.filter((narrow, i) =>
    !tolerations.some((wide, j) => equal(wide, narrow) ? j < i : covers(wide, narrow))
  );
}

function covers(wide: Toleration, narrow: Toleration): boolean {
  if (wide.key !== narrow.key && !(!wide.key && wide.operator === "Exists")) return false;
  if (wide.effect && wide.effect !== narrow.effect) return false;
  if (
    wide.effect === "NoExecute" &&
    (narrow.tolerationSeconds ?? Infinity) > (wide.tolerationSeconds ?? Infinity)
  ) return false;
  return wide.operator === "Exists" || (narrow.operator === "Equal" && narrow.value === wide.value);
}
