/** Nodes by total and luck. Most never come near the top, so only the luckiest of the best total are ranked. */
import { Heap } from "../base/heap.ts";
import type { NodeInfo } from "./node_info.ts";
import { LUCK_LIMIT, luckOf, outranks, type Rank } from "./scoring.ts";

export class Standings {
  size = 0;
  readonly #lot: number;
  readonly #leaders = new Heap(outranks);
  /** The nodes under `#cutoff`, and those at it with less luck than `#leastLuck`, by their total. */
  readonly #others = new Map<number, NodeInfo[]>();
  #cutoff = Infinity;
  #leastLuck = 0;
  /** About how many nodes to rank next. It grows, since a workload that needs more may need many more. */
  #intake = 4;

  constructor(lot: number) {
    this.#lot = lot;
  }

  add(node: NodeInfo, total: number): void {
    this.size++;
    if (total > this.#cutoff || (total === this.#cutoff && this.#isLucky(node))) {
      return this.#lead(node, total);
    }
    const equals = this.#others.get(total);
    if (equals) equals.push(node);
    else this.#others.set(total, [node]);
  }

  /** There must be a node. */
  first(): Rank {
    while (this.#leaders.size === 0) this.#lowerCutoff();
    return this.#leaders.peek();
  }

  /** Takes out the node that `first` has just given. */
  takeFirst(): NodeInfo {
    this.size--;
    return this.#leaders.pop().node;
  }

  #lowerCutoff(): void {
    const total = this.#cutoff = Math.max(...this.#others.keys());
    const equals = this.#others.get(total)!;
    this.#leastLuck = Math.floor(LUCK_LIMIT * Math.max(0, 1 - this.#intake / equals.length));
    this.#intake *= 8;
    let left = 0;
    for (let i = 0; i < equals.length; i++) {
      if (this.#isLucky(equals[i])) this.#lead(equals[i], total);
      else equals[left++] = equals[i];
    }
    equals.length = left;
    if (left === 0) this.#others.delete(total);
  }

  #isLucky(node: NodeInfo): boolean {
    return luckOf(node, this.#lot) >= this.#leastLuck;
  }

  #lead(node: NodeInfo, total: number): void {
    this.#leaders.push({ node, total, luck: luckOf(node, this.#lot) });
  }
}
