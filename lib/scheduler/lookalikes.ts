/** Finds the nodes that some terms cannot tell apart, from an index of their labels, so that one can answer for all. */
import { demandsOf, wantsNode } from "../api/matching/node_selector.ts";
import { meetsRequirement } from "../api/matching/selectors.ts";
import type { NodeSelectorTerm, PodSpec, Requirement } from "../api/types.ts";
import { groupBy, own } from "../base/records.ts";
import type { NodeInfo } from "./node_info.ts";
import type { Snapshot } from "./snapshot.ts";

/** A small number for each node, by index. Nodes that share one meet the same requirements. */
export function looksUnder(snapshot: Snapshot, terms: NodeSelectorTerm[]): Int32Array {
  const looks = new Int32Array(snapshot.nodes.length);
  let last = 0;
  const setApart = (groups: NodeInfo[][]): void => {
    const successors: number[] = [];
    for (const group of groups) {
      for (const { index } of group) looks[index] = successors[looks[index]] ??= ++last;
    }
  };
  for (const { matchExpressions = [], matchFields = [] } of terms) {
    for (const requirement of matchExpressions) setApart(oneSideOf(snapshot, requirement));
    for (const { values = [] } of matchFields) {
      setApart([values.flatMap((name) => snapshot.node(name) ?? [])]);
    }
  }
  return looks;
}

/** `wantsNode`, for as long as no node changes. */
export function sharedWantsNode(snapshot: Snapshot, spec: PodSpec): (node: NodeInfo) => boolean {
  const answers: boolean[] = [];
  let looks: Int32Array | undefined;
  return ({ index, object }) =>
    answers[(looks ??= looksUnder(snapshot, demandsOf(spec)))[index]] ??= wantsNode(spec, object);
}

/** Either all nodes that meet the requirement, or all that do not. */
function oneSideOf(snapshot: Snapshot, requirement: Requirement): NodeInfo[][] {
  const { key, operator, values = [] } = requirement;
  const byValue = nodesByLabel(snapshot, key);
  if (operator === "In" || operator === "NotIn") return values.map((value) => byValue.get(value) ?? []);
  if (operator !== "Gt" && operator !== "Lt") return [byValue.get(undefined) ?? []];
  return [...byValue.values()].filter(([{ object }]) =>
    meetsRequirement(requirement, object.metadata.labels)
  );
}

export function nodesByLabel(snapshot: Snapshot, key: string): Map<string | undefined, NodeInfo[]> {
  return snapshot.rememberOfLabels(
    `nodes by ${key}`,
    () => groupBy(snapshot.nodes, ({ object }) => own(object.metadata.labels, key)),
  );
}
