/** Lets every pod ride out a while on a node that has stopped answering. */
import { isKind } from "../api/metadata.ts";
import type { Toleration } from "../api/types.ts";
import type { AdmissionConfig, AdmissionPlugin } from "./plugin.ts";

const TAINTS = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];

export function defaultTolerations(
  { defaultTolerationSeconds: tolerationSeconds }: AdmissionConfig,
): AdmissionPlugin {
  const defaults = TAINTS.map((key): Toleration => ({
    key,
    operator: "Exists",
    effect: "NoExecute",
    tolerationSeconds,
  }));
  return {
    mutate(pod) {
      if (!isKind(pod, "Pod")) return pod;
      const declared = pod.spec.tolerations ?? [];
      const missing = defaults.filter((wanted) =>
        !declared.some(({ key, effect }) =>
          (!key || key === wanted.key) && (!effect || effect === wanted.effect)
        )
      );
      return { ...pod, spec: { ...pod.spec, tolerations: [...declared, ...missing] } };
    },
  };
}
