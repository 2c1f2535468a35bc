/** Placement rules that name a label which no node has. */
import type { KubeObject, NodeSelectorTerm, PodSpec } from "../../api/types.ts";
import { PREFERRED, REQUIRED } from "../../api/well_known.ts";
import { closest } from "../../base/text.ts";
import { podSpecIn, type Slip } from "./slip.ts";

const NO_EFFECT = "the rule has no effect";
const NO_NODE = "no node can satisfy the rule";

/** A key, where it stands in the pod's spec, and what follows if no node has it. */
type Use = [key: string, path: string, consequence: string];

export function nodeKeySlips(object: KubeObject, nodeKeys: Set<string>): Slip[] {
  const pod = podSpecIn(object);
  if (!pod || nodeKeys.size === 0) return [];
  const uses = [...nodeAffinityKeys(pod.spec), ...topologyKeys(pod.spec)];
  // A DaemonSet whose selector matches no node wants no pod, so nothing else would tell.
  for (const key of object.kind === "DaemonSet" ? Object.keys(pod.spec.nodeSelector ?? {}) : []) {
    uses.push([key, `nodeSelector[${key}]`, "it runs nowhere"]);
  }
  return uses.filter(([key]) => !nodeKeys.has(key)).map(([key, path, consequence]) => {
    const meant = closest(key, nodeKeys) ?? [...nodeKeys].find((other) => other.endsWith(`/${key}`));
    return {
      path: `${pod.path}.${path}`,
      message: `no node has the label "${key}", so ${consequence}`,
      hint: meant ? `Did you mean "${meant}"?` : "Label the nodes, or give your own with --nodes FILE.",
    };
  });
}

/** NotIn and DoesNotExist are left out: they keep a pod from nodes that may exist only elsewhere. */
function nodeAffinityKeys({ affinity }: PodSpec): Use[] {
  const keysIn = (term: NodeSelectorTerm, path: string, consequence: string): Use[] =>
    (term.matchExpressions ?? []).flatMap(({ key, operator }, i): Use[] =>
      operator === "NotIn" || operator === "DoesNotExist"
        ? []
        : [[key, `affinity.nodeAffinity.${path}.matchExpressions[${i}].key`, consequence]]
    );
  const { [REQUIRED]: required, [PREFERRED]: preferred = [] } = affinity?.nodeAffinity ?? {};
  return [
    ...(required?.nodeSelectorTerms ?? []).flatMap((term, i) =>
      keysIn(term, `${REQUIRED}.nodeSelectorTerms[${i}]`, "the term matches no node")
    ),
    ...preferred.flatMap(({ preference }, i) =>
      keysIn(preference, `${PREFERRED}[${i}].preference`, NO_EFFECT)
    ),
  ];
}

function topologyKeys({ affinity, topologySpreadConstraints = [] }: PodSpec): Use[] {
  return [
    ...(["podAffinity", "podAntiAffinity"] as const).flatMap((type) => {
      const { [REQUIRED]: required = [], [PREFERRED]: preferred = [] } = affinity?.[type] ?? {};
      return [
        ...required.map(({ topologyKey }, i): Use => [
          topologyKey,
          `affinity.${type}.${REQUIRED}[${i}].topologyKey`,
          type === "podAffinity" ? NO_NODE : NO_EFFECT,
        ]),
        ...preferred.map(({ podAffinityTerm }, i): Use => [
          podAffinityTerm.topologyKey,
          `affinity.${type}.${PREFERRED}[${i}].podAffinityTerm.topologyKey`,
          NO_EFFECT,
        ]),
      ];
    }),
    ...topologySpreadConstraints.map(({ topologyKey, whenUnsatisfiable }, i): Use => [
      topologyKey,
      `topologySpreadConstraints[${i}].topologyKey`,
      whenUnsatisfiable === "DoNotSchedule" ? NO_NODE : NO_EFFECT,
    ]),
  ];
}
