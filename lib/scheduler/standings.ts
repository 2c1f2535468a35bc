/** Nodes by total and luck. Most never come near the top, so they are ranked only when their turn may have come. */
import { Heap } from "../base/heap.ts";
import type { Crowd } from "./loads.ts";
import type { NodeInfo } from "./node_info.ts";
import { luckOf, outranks, type Rank } from "./scoring.ts";

/** Makes any luck less than a half, so that no rounding can carry it into a total. */
const LUCK_SCALE = 2 ** -23;

export class Standings {
  readonly #lot: number;
  readonly #leaders = new Heap(outranks);
  readonly #crowd?: Crowd;
  /** About how many nodes to rank next. It grows, since a workload that needs more may need many more. */
  #intake = 4;

  /** It rearranges the crowd, and changes its totals. */
  constructor(lot: number, crowd?: Crowd) {
    this.#lot = lot;
    this.#crowd = crowd;
    if (crowd) addLuck(crowd, lot);
  }

  get size(): number {
    return this.#leaders.size + (this.#crowd ? this.#crowd.end - this.#crowd.start : 0);
  }

  /** Only for standings that began with no crowd. */
  add(node: NodeInfo, total: number): void {
    this.#leaders.push({ node, total, luck: luckOf(node.hash, this.#lot) });
  }

  /** There must be a node. */
  first(): Rank {
    if (this.#leaders.size === 0) this.#promote(this.#crowd!);
    return this.#leaders.peek();
  }

  /** Takes out the node that `first` has just given. */
  takeFirst(): NodeInfo {
    return this.#leaders.pop().node;
  }

  /** The best of a sample sets the bar, and all who reach it are ranked. */
  #promote(crowd: Crowd): void {
    const { indexes, totals, start, nodes, hashes } = crowd;
    let { end } = crowd;
    let bar = -Infinity;
    for (let i = start; i < end; i += this.#intake) if (totals[i] > bar) bar = totals[i];
    for (let i = end - 1; i >= start; i--) {
      if (totals[i] < bar) continue;
      // A huge total has rounded its fraction, so the luck is drawn again.
      const luck = luckOf(hashes[indexes[i]], this.#lot);
      this.#leaders.push({ node: nodes[indexes[i]], total: Math.floor(totals[i]), luck });
      indexes[i] = indexes[--end];
      totals[i] = totals[end];
    }
    crowd.end = end;
    this.#intake *= 2;
  }
}

/** Totals are whole numbers, so with luck as their fraction one comparison ranks two nodes. */
function addLuck({ indexes, totals, start, end, hashes }: Crowd, lot: number): void {
  for (let i = start; i < end; i++) totals[i] += luckOf(hashes[indexes[i]], lot) * LUCK_SCALE;
}
