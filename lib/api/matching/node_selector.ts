/** Whether a node is one that a pod, or a volume, asks for. */
import type { Node, NodeSelector, NodeSelectorTerm, PodSpec } from "../types.ts";
import { hasLabels, meetsRequirement } from "./selectors.ts";

/** Every requirement must hold. A term with none matches no node. */
export function matchesTerm(term: NodeSelectorTerm, { metadata }: Node): boolean {
  const { matchExpressions = [], matchFields = [] } = term;
  return matchExpressions.length + matchFields.length > 0 &&
    matchExpressions.every((requirement) => meetsRequirement(requirement, metadata.labels)) &&
    matchFields.every((requirement) => meetsRequirement(requirement, { "metadata.name": metadata.name }));
}

/** Any one term is enough. */
export function matchesNodeSelector(selector: NodeSelector, node: Node): boolean {
  return selector.nodeSelectorTerms?.some((term) => matchesTerm(term, node)) ?? false;
}

/** Both `nodeSelector` and required node affinity must hold. */
export function wantsNode(spec: PodSpec, node: Node): boolean {
  const required = spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  return hasLabels(spec.nodeSelector, node.metadata.labels) &&
    (!required || matchesNodeSelector(required, node));
}

/** All that `wantsNode` asks of a node. */
export function demandsOf({ nodeSelector = {}, affinity }: PodSpec): NodeSelectorTerm[] {
  const required = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  const matchExpressions = Object.entries(nodeSelector).map(([key, value]) => ({
    key,
    operator: "In",
    values: [value],
  }));
  return [{ matchExpressions }, ...required?.nodeSelectorTerms ?? []];
}
