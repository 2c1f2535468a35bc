/** The pass over all nodes. It works on their indexes and loads, and so it counts its loops by hand. */
import type { Change, Pod } from "../api/types.ts";
import { entry } from "../base/records.ts";
import type { Cycle, FilterStage, ScoreStage } from "./cycle.ts";
import type { Filter } from "./framework.ts";
import { type Crowd, Loads } from "./loads.ts";
import type { NodeInfo } from "./node_info.ts";
import type { Snapshot } from "./snapshot.ts";
import { slotOf, type Tally } from "./tally.ts";
import { VolumeVerdicts } from "./volume_verdicts.ts";

/** What is kept for as long as the same nodes exist. Each sweep overwrites the lists of the last. */
interface Workspace extends Omit<Crowd, "start" | "end"> {
  /** By node index. Nodes of one cell and one mark look alike to every tally. Between sweeps all are PLAIN. */
  marks: Int32Array;
}

const PLAIN = 0;
const LEFT_OUT = -1;

function workspaceFor(nodes: readonly NodeInfo[]): Workspace {
  return {
    nodes,
    loads: new Loads(nodes),
    hashes: Int32Array.from(nodes, ({ hash }) => hash),
    indexes: new Int32Array(nodes.length),
    totals: new Float64Array(nodes.length),
    marks: new Int32Array(nodes.length),
  };
}

export class Sweeper {
  readonly #snapshot: Snapshot;
  readonly #verdicts: VolumeVerdicts;
  #workspace?: Workspace;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
    this.#verdicts = new VolumeVerdicts(snapshot);
  }

  get loads(): Loads {
    return (this.#workspace ??= workspaceFor(this.#snapshot.nodes)).loads;
  }

  /** Takes in a write after the snapshot has. */
  apply(change: Change): void {
    const { kind, before, after } = change;
    if (kind === "Pod") {
      const from = (before as Pod | undefined)?.spec.nodeName;
      const to = (after as Pod | undefined)?.spec.nodeName;
      this.#reload(from);
      if (to !== from) this.#reload(to);
      return;
    }
    this.#verdicts.apply(change);
    if (kind !== "Node") return;
    if (before && after) this.#reload(after.metadata.name);
    else this.#workspace = undefined;
  }

  /**
   * The nodes that pass, with their weighted scores, in crowds that the cycle's tallies cannot tell apart.
   * They last until the next sweep.
   */
  sweep(
    { pod, tallies }: Cycle,
    cells: number[][],
    leftOut: NodeInfo[],
    filters: FilterStage[],
    scorers: ScoreStage[],
  ): Crowd[] {
    const { indexes, totals, nodes, hashes, loads, marks } = this.#workspace ??= workspaceFor(
      this.#snapshot.nodes,
    );
    const isMarked = markCounts(marks, tallies) || leftOut.length > 0;
    for (const { index } of leftOut) marks[index] = LEFT_OUT;
    const crowds: Crowd[] = [];
    let start = 0;
    for (const cell of cells) {
      for (const part of isMarked ? byMark(cell, marks) : [cell]) {
        const crowd: Crowd = { indexes, totals, start, end: start + part.length, nodes, hashes, loads };
        gather(crowd, part);
        for (const { plugin, filter } of filters) {
          if (plugin.sift) plugin.sift(pod, crowd);
          else sift(crowd, filter, filter.wish === undefined ? undefined : this.#verdicts.of(filter.wish));
        }
        for (const stage of scorers) addScores(crowd, stage);
        if (crowd.end > start) crowds.push(crowd);
        start = crowd.end;
      }
    }
    if (isMarked) marks.fill(PLAIN);
    return crowds;
  }

  #reload(name: string | undefined): void {
    const node = this.#snapshot.node(name);
    if (node) this.#workspace?.loads.update(node);
  }
}

/** Gives nodes the same mark only if each tally counts the same on them. Says whether it marked any. */
function markCounts(marks: Int32Array, tallies: Tally[]): boolean {
  let last = PLAIN;
  for (const tally of tallies) {
    // By mark, then by count.
    const successors: number[][] = [];
    tally.eachOwnCount((index, count) => {
      marks[index] = (successors[marks[index]] ??= [])[slotOf(count)] ??= ++last;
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

function sift(crowd: Crowd, filter: Filter, verdicts?: (boolean | undefined)[]): void {
  const { indexes, start, end, nodes } = crowd;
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
