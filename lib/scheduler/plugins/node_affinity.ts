/** `nodeSelector` and node affinity: the pod chooses among nodes by their labels. */
import { demandsOf, matchesNodeSelector, matchesTerm, wantsNode } from "../../api/matching/node_selector.ts";
import { formatRequirement, isInt64, meetsRequirement } from "../../api/matching/selectors.ts";
import type { Node, NodeSelector, NodeSelectorTerm, PodSpec } from "../../api/types.ts";
import { own } from "../../base/records.ts";
import { whenNodeComesToSuit } from "../changes.ts";
import { type Failure, type Plugin, shareOfHighest } from "../framework.ts";

export interface NodeAffinityArgs {
  /** Holds for every pod of the profile, on top of the pod's own. */
  addedAffinity?: {
    requiredDuringSchedulingIgnoredDuringExecution?: NodeSelector;
    preferredDuringSchedulingIgnoredDuringExecution?: { weight?: number; preference?: NodeSelectorTerm }[];
  };
}

export const nodeAffinity = ({
  addedAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: enforced,
    preferredDuringSchedulingIgnoredDuringExecution: added,
  } = {},
}: NodeAffinityArgs = {}): Plugin => ({
  // When every term names its nodes, as a DaemonSet's pod does, no other node need be looked at.
  preFilter({ pod }) {
    const named = requiredBy(pod.spec)?.nodeSelectorTerms?.map(nodesNamedBy) ?? [];
    if (named.length === 0 || named.includes(undefined)) return undefined;
    const wanted = named.flatMap((names) => names!);
    if (wanted.length === 0) return { refusal: notNamed("pod affinity terms conflict", wanted) };
    return {
      only: new Set(wanted),
      otherwise: notNamed("node(s) didn't satisfy plugin(s) [NodeAffinity]", wanted),
    };
  },

  filter({ pod: { spec } }) {
    if (!spec.nodeSelector && !requiredBy(spec) && !enforced) return undefined;
    return ({ object: node }) => {
      if (enforced && !matchesNodeSelector(enforced, node)) return [outsideProfile(enforced, node)];
      return wantsNode(spec, node) ? undefined : [unwanted(spec, node)];
    };
  },

  // The API server lets a comparison with a word through. In a required term it only matches no node.
  preScore({ spec }) {
    const errors = preferredBy(spec)?.flatMap(({ preference }, i) => badComparisons(preference, `[${i}]`)) ??
      [];
    return errors.length > 1 ? `[${errors.join(", ")}]` : errors[0];
  },

  // Weights only compare nodes: the best sum becomes 100, whether it was 1 or 100.
  score({ pod }) {
    const its = preferredBy(pod.spec);
    const preferences: typeof added = added?.length ? [...added, ...its ?? []] : its;
    return preferences && {
      score: (node) =>
        preferences.reduce(
          (sum, { weight = 0, preference = {} }) => matchesTerm(preference, node.object) ? sum + weight : sum,
          0,
        ),
      normalize: shareOfHighest,
    };
  },

  retry: whenNodeComesToSuit((pod, node) =>
    wantsNode(pod.spec, node) && (!enforced || matchesNodeSelector(enforced, node))
  ),
  dependsOn: (spec) => [spec.nodeSelector, spec.affinity?.nodeAffinity],
  asks: (spec) => [
    ...demandsOf(spec),
    ...enforced?.nodeSelectorTerms ?? [],
    ...[...added ?? [], ...preferredBy(spec) ?? []].flatMap(({ preference }) => preference ?? []),
  ],
});

function requiredBy(spec: PodSpec): NodeSelector | undefined {
  return spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
}

function preferredBy(spec: PodSpec): { weight: number; preference: NodeSelectorTerm }[] | undefined {
  return spec.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution;
}

function badComparisons({ matchExpressions = [] }: NodeSelectorTerm, path: string): string[] {
  return matchExpressions.flatMap(({ operator, values: [value] = [] }, i) =>
    (operator === "Gt" || operator === "Lt") && !isInt64(value)
      ? `${path}.matchExpressions[${i}].values[0]: Invalid value: ${JSON.stringify(value)}: ` +
        "for 'Gt', 'Lt' operators, the value must be an integer"
      : []
  );
}

/** Undefined when the term could match a node of any name. */
function nodesNamedBy({ matchFields = [] }: NodeSelectorTerm): string[] | undefined {
  const lists = matchFields.filter(({ operator }) => operator === "In").map(({ values = [] }) => values);
  return lists[0]?.filter((name) => lists.every((list) => list.includes(name)));
}

function notNamed(reason: string, wanted: string[]): Failure {
  const detail = wanted.length > 0
    ? `the pod's node affinity names only ${wanted.join(", ")}`
    : "the pod's node affinity asks for a node with two different names";
  return { reason, evictionMayHelp: false, explain: () => ({ detail, facts: { type: "nodeName", wanted } }) };
}

function unwanted(spec: PodSpec, node: Node): Failure {
  return {
    reason: "node(s) didn't match Pod's node affinity/selector",
    evictionMayHelp: false,
    explain() {
      const unmet = [...unmetSelector(spec, node), ...unmetAffinity(requiredBy(spec), node)];
      return { detail: `the pod needs ${unmet.join(" and ")}`, facts: { type: "nodeLabels", unmet } };
    },
  };
}

function outsideProfile(enforced: NodeSelector, node: Node): Failure {
  return {
    reason: "node(s) didn't match scheduler-enforced node affinity",
    evictionMayHelp: false,
    explain: () => ({
      detail: `the addedAffinity of the scheduler's profile needs ${
        unmetAffinity(enforced, node)[0] ?? "a term, and has none"
      }`,
      facts: { type: "profile" },
    }),
  };
}

function unmetSelector({ nodeSelector = {} }: PodSpec, node: Node): string[] {
  return Object.entries(nodeSelector)
    .filter(([key, value]) => own(node.metadata.labels, key) !== value)
    .map(([key, value]) => `${key}=${value}${whatNodeHas(node, key)}`);
}

/** Any one term would do, so they come as one entry. */
function unmetAffinity(required: NodeSelector | undefined, node: Node): string[] {
  if (!required || matchesNodeSelector(required, node)) return [];
  const terms = (required.nodeSelectorTerms ?? []).map(({ matchExpressions = [], matchFields = [] }) =>
    [
      ...matchExpressions.filter((each) => !meetsRequirement(each, node.metadata.labels))
        .map((each) => formatRequirement(each) + whatNodeHas(node, each.key)),
      ...matchFields.filter((each) => !matchesTerm({ matchFields: [each] }, node)).map(formatRequirement),
    ].join(" and ") || "a term that is not empty"
  );
  return [terms.length > 1 ? `either ${terms.join(", or ")}` : terms[0]];
}

function whatNodeHas(node: Node, key: string): string {
  const value = own(node.metadata.labels, key);
  return value === undefined ? " (the node has no such label)" : ` (the node has ${key}=${value})`;
}
