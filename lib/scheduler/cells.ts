/** Sorts the nodes by what a cycle reads of their Node objects. Unrelated workloads often share the result. */
import { equal, groupBy, repeatedJson } from "../base/records.ts";
import type { Cycle, FilterStage, ScoreStage } from "./cycle.ts";
import { looksUnder } from "./lookalikes.ts";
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

/** The stages whose answers can be kept, or some of them. */
interface Stages {
  filters: FilterStage[];
  scorers: ScoreStage[];
}

/**
 * Workloads differ most in what they ask of the nodes' labels. So the nodes are sorted without regard to that,
 * which many workloads share, and only then are those cells divided.
 */
export function layoutOf(cycle: Cycle): Layout {
  const { snapshot, candidates } = cycle;
  const kept = stagesOf(cycle, isKept);
  if (candidates !== snapshot.nodes) return layOut(cycle, kept, []);
  const sortedBy = (stages: Stages): Layout =>
    remembered(
      cycle,
      stages,
      (inputs) => layOut(cycle, stages, snapshot.answersByNode(JSON.stringify(inputs))),
    );
  const asking = [...kept.filters, ...kept.scorers].map(({ plugin }) => plugin).filter(({ asks }) => asks);
  if (asking.length === 0) return sortedBy(kept);
  return remembered(cycle, kept, () => {
    const { cells } = sortedBy(stagesOf(kept, ({ plugin }) => !plugin.asks));
    const terms = [...new Set(asking)].flatMap((plugin) => plugin.asks!(cycle.pod.spec));
    return divide(cycle, kept, cells, looksUnder(snapshot, terms));
  });
}

function stagesOf(
  { filters, scorers }: Stages,
  counts: (stage: FilterStage | ScoreStage) => boolean,
): Stages {
  return { filters: filters.filter(counts), scorers: scorers.filter(counts) };
}

const layoutKey = repeatedJson();

/** `make` is given all that the stages go by, besides the nodes. */
function remembered(
  { pod, snapshot, tallies }: Cycle,
  { filters, scorers }: Stages,
  make: (inputs: unknown) => Layout,
): Layout {
  const inputs: unknown[] = [];
  for (const stages of [filters, scorers]) {
    for (const { plugin } of stages) inputs.push(plugin.identity, plugin.dependsOn!(pod.spec));
    inputs.push(0);
  }
  return snapshot.remember(
    layoutKey([inputs, tallies.map(({ topology }) => topology.id)]),
    () => make(inputs),
  );
}

/** Asks each candidate whose family is not known yet. */
function layOut({ candidates, tallies }: Cycle, stages: Stages, families: Layout["families"]): Layout {
  const familyOf = familiesUnder(stages);
  const passing: number[] = [];
  for (const node of candidates) {
    if (families[node.index] === undefined) families[node.index] = familyOf(node);
    if (families[node.index]) passing.push(node.index);
  }
  let cells = [...groupBy(passing, (index) => families[index]!.id).values()];
  for (const topology of new Set(tallies.map(({ topology }) => topology))) {
    cells = cells.flatMap((cell) => [...groupBy(cell, (index) => plainSignature(topology, index)).values()]);
  }
  return { families, cells, varies: variety(stages, families, cells) };
}

/** Splits each cell by the nodes' looks, and asks one node of each part. */
function divide(
  { snapshot: { nodes } }: Cycle,
  stages: Stages,
  rough: number[][],
  looks: Int32Array,
): Layout {
  const familyOf = familiesUnder(stages);
  const families: Layout["families"] = new Array(nodes.length).fill(null);
  const cells: number[][] = [];
  for (const cell of rough) {
    const parts: number[][] = [];
    for (let i = 0; i < cell.length; i++) (parts[looks[cell[i]]] ??= []).push(cell[i]);
    parts.forEach((part) => {
      const family = familyOf(nodes[part[0]]);
      if (!family) return;
      for (let i = 0; i < part.length; i++) families[part[i]] = family;
      cells.push(part);
    });
  }
  return { families, cells, varies: variety(stages, families, cells) };
}

function familiesUnder({ filters, scorers }: Stages): (node: NodeInfo) => Family | null {
  let last: Family | undefined;
  return (node) => {
    for (const { filter } of filters) if (filter(node)) return null;
    const scores = scorers.map(({ scorer }) => scorer.score(node));
    return last = last && equal(last.scores, scores) ? last : { id: scores.join(), scores };
  };
}

function variety({ scorers }: Stages, families: Layout["families"], cells: number[][]): boolean[] {
  const samples = cells.map(([index]) => families[index]!.scores);
  return scorers.map((_, at) => samples.some((scores) => scores[at] !== samples[0][at]));
}
