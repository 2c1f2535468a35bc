/** A cordoned node takes no new pods, except those that tolerate the cordon, as a DaemonSet's do. */
import { tolerates } from "../../api/matching/taints.ts";
import type { Taint } from "../../api/types.ts";
import { whenNodeComesToSuit } from "../changes.ts";
import type { Failure, Plugin } from "../framework.ts";

const CORDON: Taint = { key: "node.kubernetes.io/unschedulable", effect: "NoSchedule" };

const CORDONED: Failure = {
  reason: "node(s) were unschedulable",
  evictionMayHelp: false,
  explain: () => ({ detail: "the node is cordoned", facts: { type: "cordon" } }),
};

export const nodeUnschedulable = (): Plugin => ({
  filter({ pod }) {
    if (pod.spec.tolerations?.some((toleration) => tolerates(toleration, CORDON))) return undefined;
    return (node) => node.object.spec?.unschedulable ? [CORDONED] : undefined;
  },
  retry: whenNodeComesToSuit((_pod, node) => !node.spec?.unschedulable),
  dependsOn: (spec) => spec.tolerations,
});
