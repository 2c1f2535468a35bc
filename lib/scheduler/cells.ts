/** Sorts the nodes by what a cycle reads of their Node objects. Unrelated workloads often share the result. */
import { equal, groupBy, repeatedJson } from "../base/records.ts";
import type { Cycle, FilterStage, ScoreStage } from "./cycle.ts";
import type { NodeInfo } from "./node_info.ts";
import { plainSignature } from "./tally.ts";

/** What the plugins whose answers can be kept say of a node that they let pass. */
export interface Family {
  /** The same for all nodes with these scores. */
  id: string;
  /** In the order of those plugins' stages. */
  scores: number[];
}

export interface Layout {
  /** By node index. Null for a candidate that one of those plugins turns down. */
  families: (Family | null | undefined)[];
  /** The indexes of candidates that have one family, and that the cycle's topologies cannot tell apart. */
  cells: number[][];
  /** For each of a family's scores, whether any two candidates differ in it. */
  varies: boolean[];
}

export function isKept({ plugin }: FilterStage | ScoreStage): boolean {
  return plugin.dependsOn !== undefined;
}

export function layoutOf(cycle: Cycle): Layout {
  const { pod, snapshot, candidates, filters, scorers, tallies } = cycle;
  if (candidates !== snapshot.nodes) return layOut(cycle, []);
  const inputs: unknown[] = [];
  for (const stages of [filters, scorers]) {
    for (const { plugin } of stages) {
      if (plugin.dependsOn) inputs.push(plugin.identity, plugin.dependsOn(pod.spec));
    }
    inputs.push(0);
  }
  const key = layoutKey([inputs, tallies.map(({ topology }) => topology.id)]);
  return snapshot.remember(key, () => layOut(cycle, snapshot.answersByNode(JSON.stringify(inputs))));
}

const layoutKey = repeatedJson();

function layOut({ candidates, filters, scorers, tallies }: Cycle, families: Layout["families"]): Layout {
  const [keptFilters, keptScorers] = [filters.filter(isKept), scorers.filter(isKept)];
  let last: Family | undefined;
  const familyOf = (node: NodeInfo): Family | null => {
    for (const { filter } of keptFilters) if (filter(node)) return null;
    const scores = keptScorers.map(({ scorer }) => scorer.score(node));
    return last = last && equal(last.scores, scores) ? last : { id: scores.join(), scores };
  };
  const passing: number[] = [];
  for (const node of candidates) {
    if (families[node.index] === undefined) families[node.index] = familyOf(node);
    if (families[node.index]) passing.push(node.index);
  }
  let cells = [...groupBy(passing, (index) => families[index]!.id).values()];
  const samples = cells.map(([index]) => families[index]!.scores);
  for (const topology of new Set(tallies.map(({ topology }) => topology))) {
    cells = cells.flatMap((cell) => [...groupBy(cell, (index) => plainSignature(topology, index)).values()]);
  }
  const varies = keptScorers.map((_, at) => samples.some((scores) => scores[at] !== samples[0][at]));
  return { families, cells, varies };
}
