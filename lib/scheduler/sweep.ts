/** The pass over all nodes. It works on their indexes and loads, and so it counts its loops by hand. */
import { entry } from "../base/records.ts";
import type { Cycle, FilterStage, ScoreStage } from "./cycle.ts";
import type { Filter } from "./framework.ts";
import type { Crowd } from "./loads.ts";
import type { NodeInfo } from "./node_info.ts";
import type { Tally } from "./tally.ts";

/** Lists that are too slow to make for each pod. Each sweep overwrites those of the last. */
interface Workspace extends Pick<Crowd, "indexes" | "totals" | "hashes"> {
  /** By node index. Nodes of one cell and one mark look alike to every tally. Between sweeps all are PLAIN. */
  marks: Int32Array;
}

const PLAIN = 0;
const LEFT_OUT = -1;

function workspaceFor(nodes: readonly NodeInfo[]): Workspace {
  return {
    indexes: new Int32Array(nodes.length),
    totals: new Float64Array(nodes.length),
    hashes: Int32Array.from(nodes, ({ hash }) => hash),
    marks: new Int32Array(nodes.length),
  };
}

/**
 * The nodes that pass, with their weighted scores, in crowds that the cycle's tallies cannot tell apart.
 * They last until the next sweep.
 */
export function sweep(
  { pod, snapshot, tallies }: Cycle,
  cells: number[][],
  leftOut: NodeInfo[],
  filters: FilterStage[],
  scorers: ScoreStage[],
): Crowd[] {
  const { nodes, loads } = snapshot;
  const { indexes, totals, hashes, marks } = snapshot.rememberOfLabels(
    "the workspace",
    () => workspaceFor(nodes),
  );
  const isMarked = markCounts(marks, tallies) || leftOut.length > 0;
  for (const { index } of leftOut) marks[index] = LEFT_OUT;
  const crowds: Crowd[] = [];
  let start = 0;
  for (const cell of cells) {
    for (const part of isMarked ? byMark(cell, marks) : [cell]) {
      const crowd: Crowd = { indexes, totals, start, end: start + part.length, nodes, hashes, loads };
      gather(crowd, part);
      for (const { plugin, filter } of filters) if (!plugin.sift?.(pod, crowd)) sift(crowd, filter);
      for (const stage of scorers) addScores(crowd, stage);
      if (crowd.end > start) crowds.push(crowd);
      start = crowd.end;
    }
  }
  if (isMarked) marks.fill(PLAIN);
  return crowds;
}

/** Gives nodes the same mark only if each tally counts the same on them. Says whether it marked any. */
function markCounts(marks: Int32Array, tallies: Tally[]): boolean {
  let last = PLAIN;
  for (const tally of tallies) {
    const successors: Map<number, number>[] = [];
    tally.eachOwnCount((index, count) => {
      const byCount = successors[marks[index]] ??= new Map();
      if (!byCount.has(count)) byCount.set(count, ++last);
      marks[index] = byCount.get(count)!;
    });
  }
  return last !== PLAIN;
}

function byMark(cell: number[], marks: Int32Array): Iterable<number[]> {
  const plain: number[] = [];
  const parts = new Map([[PLAIN, plain]]);
  for (let i = 0; i < cell.length; i++) {
    const mark = marks[cell[i]];
    if (mark === PLAIN) plain.push(cell[i]);
    else if (mark !== LEFT_OUT) entry(parts, mark, newPart).push(cell[i]);
  }
  return parts.values();
}

const newPart = (): number[] => [];

function gather({ indexes, totals, start }: Crowd, members: number[]): void {
  for (let i = 0; i < members.length; i++) {
    indexes[start + i] = members[i];
    totals[start + i] = 0;
  }
}

function sift(crowd: Crowd, filter: Filter): void {
  const { indexes, start, end, nodes } = crowd;
  const { verdicts } = filter;
  let kept = start;
  for (let i = start; i < end; i++) {
    const index = indexes[i];
    if (verdicts ? verdicts[index] ??= !filter(nodes[index]) : !filter(nodes[index])) indexes[kept++] = index;
  }
  crowd.end = kept;
}

function addScores(crowd: Crowd, { plugin: { weight }, scorer }: ScoreStage): void {
  if (scorer.addTo) return scorer.addTo(crowd, weight);
  const { indexes, totals, start, end, nodes } = crowd;
  for (let i = start; i < end; i++) totals[i] += weight * scorer.score(nodes[indexes[i]]);
}
