/** What sets a DaemonSet's pods apart: their tolerations, their node and their revision. */
import { wantsNode } from "../../api/matching/node_selector.ts";
import { untolerated } from "../../api/matching/taints.ts";
import type { DaemonSet, Node, Pod, PodSpec, PodTemplate, Toleration } from "../../api/types.ts";
import { TEMPLATE_GENERATION } from "../../apiserver/strategies/strategies.ts";
import { REVISION_LABEL, revisionLabelOf } from "../shared/revisions.ts";

export const GENERATION_LABEL = "pod-template-generation";

function templateGenerationOf({ metadata }: DaemonSet): string {
  return metadata.annotations?.[TEMPLATE_GENERATION] ?? "1";
}

function isOfThisGeneration(set: DaemonSet, pod: Pod): boolean {
  return pod.metadata.labels?.[GENERATION_LABEL] === templateGenerationOf(set);
}

export function isUpdated(set: DaemonSet, hash: string, pod: Pod): boolean {
  return revisionLabelOf(pod) === hash || isOfThisGeneration(set, pod);
}

/** The hash that the pods give the present template. After a rollback they may be of an older generation. */
export function reportedHash(set: DaemonSet, pods: Pod[]): string | undefined {
  const updated = pods.findLast((pod) => isOfThisGeneration(set, pod)) ??
    (set.status?.updatedNumberScheduled === pods.length ? pods[0] : undefined);
  return updated && revisionLabelOf(updated);
}

export function suits(spec: PodSpec, node: Node, effects: string[]): boolean {
  return (!spec.nodeName || spec.nodeName === node.metadata.name) && wantsNode(spec, node) &&
    untolerated(node.spec?.taints, spec.tolerations, effects).length === 0;
}

/** A daemon must outlast its node's troubles, so it tolerates the taints that stand for them. */
export function daemonTemplate(set: DaemonSet, hash: string): PodTemplate {
  const { template } = set.spec;
  const tolerate = (effect: string, ...troubles: string[]): Toleration[] =>
    troubles.map((trouble) => ({ key: `node.kubernetes.io/${trouble}`, operator: "Exists", effect }));
  const added = [
    ...tolerate("NoExecute", "not-ready", "unreachable"),
    ...tolerate("NoSchedule", "disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"),
    ...template.spec.hostNetwork ? tolerate("NoSchedule", "network-unavailable") : [],
  ];
  const declared = (template.spec.tolerations ?? []).map((mine) =>
    added.find(({ key, effect }) =>
      mine.key === key && mine.effect === effect && mine.operator === "Exists"
    ) ?? mine
  );
  return {
    metadata: {
      ...template.metadata,
      labels: {
        ...template.metadata?.labels,
        [REVISION_LABEL]: hash,
        [GENERATION_LABEL]: templateGenerationOf(set),
      },
    },
    spec: { ...template.spec, tolerations: [...new Set([...declared, ...added])] },
  };
}

/** The scheduler still places a daemon pod, but its node affinity leaves one choice. */
export function pinnedTo(pod: Pod, node: string): Pod {
  const { affinity } = pod.spec;
  const nodeSelectorTerms = [{ matchFields: [{ key: "metadata.name", operator: "In", values: [node] }] }];
  const nodeAffinity = {
    ...affinity?.nodeAffinity,
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms },
  };
  return { ...pod, spec: { ...pod.spec, affinity: { ...affinity, nodeAffinity } } };
}

export function targetNodeOf({ spec }: Pod): string | undefined {
  const required = spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  return spec.nodeName ?? required?.nodeSelectorTerms[0]?.matchFields?.[0]?.values?.[0];
}
