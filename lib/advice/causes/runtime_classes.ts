/** A RuntimeClass whose node selector keeps a pod off nodes, though the pod's manifest shows none. */
import { cite } from "../../api/rules.ts";
import type { Labels, RuntimeClass } from "../../api/types.ts";
import { own } from "../../base/records.ts";
import type { Advisor, Plight } from "./advisor.ts";

export const runtimeClassSelector: Advisor = {
  rules(plight) {
    const { chosen, unmet } = unmetSelector(plight) ?? {};
    if (!chosen || !unmet) return [];
    const blindness = plight.subject.kind === "DaemonSet"
      ? " A DaemonSet goes by its template alone, so it also makes pods for the other nodes, where they never run."
      : "";
    return [{
      id: "runtimeClass.selector",
      text: `RuntimeClass ${chosen.metadata.name} adds ${
        pairs(unmet)
      } to the node selector of each pod as it is created.${blindness}`,
      by: Object.keys(unmet).map((key) => cite(chosen, `scheduling.nodeSelector[${key}]`)),
      fields: ["spec.runtimeClassName"],
    }];
  },

  ideas(plight) {
    const nodeSelector = unmetSelector(plight)?.chosen.scheduling?.nodeSelector;
    if (!nodeSelector || plight.subject.kind !== "DaemonSet") return [];
    const summary = `Add ${
      pairs(nodeSelector)
    } to the nodeSelector, so that it wants pods only on those nodes`;
    return [[{ type: "podSpec", summary, patch: { nodeSelector } }]];
  },
};

function pairs(labels: Labels): string {
  return Object.entries(labels).map((pair) => pair.join("=")).join(" and ");
}

/** The part of the class's selector that some node lacks, of those that the pod is meant for. */
function unmetSelector({ world, pod, nodes }: Plight): { chosen: RuntimeClass; unmet: Labels } | undefined {
  const chosen = world.store.get("RuntimeClass", "", pod.spec.runtimeClassName ?? "");
  if (!chosen) return undefined;
  const labels = nodes.filter(({ rejections }) => !rejections.some(({ facts }) => facts.type === "nodeName"))
    .map(({ name }) => world.store.get("Node", "", name)?.metadata.labels);
  const unmet = Object.entries(chosen.scheduling?.nodeSelector ?? {})
    .filter(([key, value]) => labels.some((each) => own(each, key) !== value));
  return unmet.length > 0 ? { chosen, unmet: Object.fromEntries(unmet) } : undefined;
}
