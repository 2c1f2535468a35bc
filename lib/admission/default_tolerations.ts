/** Lets every pod ride out five minutes on a node that has stopped answering. */
import { isKind } from "../api/metadata.ts";
import type { Toleration } from "../api/types.ts";
import type { AdmissionPlugin } from "./plugin.ts";

const DEFAULTS: Toleration[] = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"].map((
  key,
) => (
  { key, operator: "Exists", effect: "NoExecute", tolerationSeconds: 300 }
));

export const defaultTolerations: AdmissionPlugin = {
  mutate(pod) {
    if (!isKind(pod, "Pod")) return pod;
    const declared = pod.spec.tolerations ?? [];
    const missing = DEFAULTS.filter((wanted) =>
      !declared.some(({ key, effect }) =>
        (!key || key === wanted.key) && (!effect || effect === wanted.effect)
      )
    );
    return { ...pod, spec: { ...pod.spec, tolerations: [...declared, ...missing] } };
  },
};
