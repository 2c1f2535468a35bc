/** Nodes by total and luck. Most never come near the top, so a total's nodes are ranked only once it leads. */
import { Heap } from "../base/heap.ts";
import type { NodeInfo } from "./node_info.ts";
import { luckOf, outranks, type Rank } from "./scoring.ts";

export class Standings {
  size = 0;
  readonly #lot: number;
  readonly #leaders = new Heap(outranks);
  /** The nodes with a total under `#cutoff`, by that total. */
  readonly #others = new Map<number, NodeInfo[]>();
  #cutoff = Infinity;

  constructor(lot: number) {
    this.#lot = lot;
  }

  add(node: NodeInfo, total: number): void {
    this.size++;
    if (total >= this.#cutoff) return this.#lead(node, total);
    const equals = this.#others.get(total);
    if (equals) equals.push(node);
    else this.#others.set(total, [node]);
  }

  /** There must be a node. */
  first(): Rank {
    if (this.#leaders.size === 0) {
      this.#cutoff = Math.max(...this.#others.keys());
      for (const node of this.#others.get(this.#cutoff)!) this.#lead(node, this.#cutoff);
      this.#others.delete(this.#cutoff);
    }
    return this.#leaders.peek();
  }

  /** Takes out the node that `first` has just given. */
  takeFirst(): NodeInfo {
    this.size--;
    return this.#leaders.pop().node;
  }

  #lead(node: NodeInfo, total: number): void {
    this.#leaders.push({ node, total, luck: luckOf(node, this.#lot) });
  }
}
