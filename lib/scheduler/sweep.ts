/** The pass over all nodes. It works on their indexes and loads, and so it counts its loops by hand. */
import type { Cycle, FilterStage, ScoreStage } from "./cycle.ts";
import type { Filter } from "./framework.ts";
import type { Crowd } from "./loads.ts";
import type { NodeInfo } from "./node_info.ts";

/** Lists that are too slow to make for each pod. Each sweep overwrites those of the last. */
interface Workspace extends Pick<Crowd, "indexes" | "totals" | "hashes"> {
  isLeftOut: Uint8Array;
}

function workspaceFor(nodes: readonly NodeInfo[]): Workspace {
  return {
    indexes: new Int32Array(nodes.length),
    totals: new Float64Array(nodes.length),
    hashes: Int32Array.from(nodes, ({ hash }) => hash),
    isLeftOut: new Uint8Array(nodes.length),
  };
}

/** For each cell that has any, the nodes that pass, with their weighted scores. They last until the next sweep. */
export function sweep(
  { pod, snapshot }: Cycle,
  cells: number[][],
  leftOut: number[],
  filters: FilterStage[],
  scorers: ScoreStage[],
): Crowd[] {
  const { nodes, loads } = snapshot;
  const { indexes, totals, hashes, isLeftOut } = snapshot.rememberOfLabels(
    "the workspace",
    () => workspaceFor(nodes),
  );
  for (const index of leftOut) isLeftOut[index] = 1;
  const crowds: Crowd[] = [];
  let start = 0;
  for (const cell of cells) {
    const crowd: Crowd = { indexes, totals, start, end: start, nodes, hashes, loads };
    gather(crowd, cell, isLeftOut);
    for (const { plugin, filter } of filters) if (!plugin.sift?.(pod, crowd)) sift(crowd, filter);
    for (const stage of scorers) addScores(crowd, stage);
    if (crowd.end > start) crowds.push(crowd);
    start = crowd.end;
  }
  for (const index of leftOut) isLeftOut[index] = 0;
  return crowds;
}

function gather(crowd: Crowd, cell: number[], isLeftOut: Uint8Array): void {
  const { indexes, totals } = crowd;
  let { end } = crowd;
  for (let i = 0; i < cell.length; i++) {
    if (isLeftOut[cell[i]]) continue;
    totals[end] = 0;
    indexes[end++] = cell[i];
  }
  crowd.end = end;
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
