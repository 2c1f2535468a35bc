/** Nodes by total and luck. Most never come near the top, so they are ranked only when their turn may have come. */
import { Heap } from "../base/heap.ts";
import type { Crowd } from "./loads.ts";
import type { NodeInfo } from "./node_info.ts";
import { luckOf, outranks, type Rank } from "./scoring.ts";

export class Standings {
  readonly #lot: number;
  readonly #leaders = new Heap(outranks);
  readonly #crowd?: Crowd;
  /** About how many nodes to rank next. It grows, since a workload that needs more may need many more. */
  #intake = 4;

  /** It rearranges the crowd. */
  constructor(lot: number, crowd?: Crowd) {
    this.#lot = lot;
    this.#crowd = crowd;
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
    const lot = this.#lot;
    let { end } = crowd;
    let leastTotal = -Infinity;
    let leastLuck = 0;
    for (let i = start; i < end; i += this.#intake) {
      if (totals[i] < leastTotal) continue;
      const luck = luckOf(hashes[indexes[i]], lot);
      if (totals[i] > leastTotal || luck > leastLuck) leastLuck = luck;
      leastTotal = totals[i];
    }
    for (let i = end - 1; i >= start; i--) {
      if (totals[i] < leastTotal) continue;
      const luck = luckOf(hashes[indexes[i]], lot);
      if (totals[i] === leastTotal && luck < leastLuck) continue;
      this.#leaders.push({ node: nodes[indexes[i]], total: totals[i], luck });
      indexes[i] = indexes[--end];
      totals[i] = totals[end];
    }
    crowd.end = end;
    this.#intake *= 6;
  }
}
