/**
 * Taints and tolerations.
 *
 * A taint is a node saying "keep off". A toleration is a pod answering "that one does not bother me".
 * All that a toleration ever does is take a taint off the list of those that count. So it permits, and
 * never attracts: a node whose taints are all tolerated looks just like a node that has none.
 */
import { formatTaint, untolerated } from "../../api/matching/taints.ts";
import type { Node, Pod, Taint } from "../../api/types.ts";
import { whenNodeComesToSuit } from "../changes.ts";
import { type Failure, MAX_SCORE, type Plugin, shareOfHighest } from "../framework.ts";

/** The taints that keep the pod off the node. One is enough. */
export function forbidding(pod: Pod, node: Node): Taint[] {
  return untolerated(node.spec?.taints, pod.spec.tolerations, ["NoSchedule", "NoExecute"]);
}

/** The taints that only ask the pod to go elsewhere if it can. */
function discouraging(pod: Pod, node: Node): Taint[] {
  return untolerated(node.spec?.taints, pod.spec.tolerations, ["PreferNoSchedule"]);
}

export const taintToleration = (): Plugin => ({
  // First, may the pod go here at all?
  filter: ({ pod }) => (node) => {
    const taints = forbidding(pod, node.object);
    return taints.length > 0 ? [keptOffBy(taints)] : undefined;
  },

  // Then, how welcome is it? The most discouraging node gets 0, and one with nothing against the pod 100.
  // No node gets more than that, whatever the pod tolerates.
  score: ({ pod }) => ({
    score: (node) => discouraging(pod, node.object).length,
    normalize: (count, fewest, most) => MAX_SCORE - shareOfHighest(count, fewest, most),
  }),

  // A pod that was kept off gets another try when a node stops forbidding it.
  retry: whenNodeComesToSuit((pod, node) => forbidding(pod, node).length === 0),

  // Nothing else about the pod matters here.
  dependsOn: (spec) => spec.tolerations,
});

/** Kubernetes' message does not say which taint it was. The explanation does. */
function keptOffBy(taints: Taint[]): Failure {
  return {
    reason: "node(s) had untolerated taint(s)",
    evictionMayHelp: false,
    explain: () => ({
      detail: `the pod does not tolerate ${taints.map(formatTaint).join(", ")}`,
      facts: { type: "taint", taints },
    }),
  };
}
