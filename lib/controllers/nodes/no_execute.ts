/** How long a pod may stay on a node with NoExecute taints. */
import { tolerates } from "../../api/matching/taints.ts";
import type { Pod, Taint } from "../../api/types.ts";

/** The least patience wins. For each taint, only the first toleration that matches it counts. */
export function secondsTolerated(pod: Pod, taints: Taint[]): number {
  return Math.min(...taints.map((taint) => {
    const toleration = pod.spec.tolerations?.find((each) => tolerates(each, taint));
    return toleration === undefined ? 0 : Math.max(0, toleration.tolerationSeconds ?? Infinity);
  }));
}
