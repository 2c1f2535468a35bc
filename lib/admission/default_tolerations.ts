/** Lets every pod ride out a while on a node that has stopped answering. */
import { isKind } from "../api/metadata.ts";
import { withSpec } from "../api/pods.ts";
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
      const declared = pod.spec.tolerations;
      const isMissing = (wanted: Toleration): boolean =>
        !declared?.some(({ key, effect }) =>
          (!key || key === wanted.key) && (!effect || effect === wanted.effect)
        );
      return withSpec(pod, {
        tolerations: declared ? [...declared, ...defaults.filter(isMissing)] : defaults,
      });
    },
  };
}
