/** A cost for some of the nodes, side by side in memory, and a tournament that knows the least. */
import { COST_PARTS } from "./preemption.ts";

const NOBODY = -1;

export class Costs {
  #count = 0;
  #parts = new Float64Array();
  /** The winner of the match at `i` comes from those at `2i` and `2i + 1`. Node `n` starts at `#count + n`. */
  #winners = new Int32Array();
  /** Until the least is first asked for, no match is played. */
  #isPlayed = false;

  /** Starts again with no cost for any of `count` nodes. */
  reset(count: number): void {
    if (count !== this.#count) {
      this.#count = count;
      this.#parts = new Float64Array(count * COST_PARTS);
      this.#winners = new Int32Array(2 * count);
    }
    this.#winners.fill(NOBODY);
    this.#isPlayed = false;
  }

  /** Without a cost, the node drops out. */
  set(index: number, cost?: number[]): void {
    if (cost) { for (let i = 0; i < COST_PARTS; i++) this.#parts[index * COST_PARTS + i] = cost[i]; }
    this.#winners[this.#count + index] = cost ? index : NOBODY;
    if (this.#isPlayed) { for (let at = (this.#count + index) >> 1; at > 0; at >>= 1) this.#play(at); }
  }

  /** The index of the node with the least cost. */
  cheapest(): number | undefined {
    if (!this.#isPlayed) { for (let at = this.#count - 1; at > 0; at--) this.#play(at); }
    this.#isPlayed = true;
    return this.#winners[1] === NOBODY ? undefined : this.#winners[1];
  }

  #play(at: number): void {
    const a = this.#winners[2 * at];
    const b = this.#winners[2 * at + 1];
    this.#winners[at] = b === NOBODY || (a !== NOBODY && this.#isLess(a, b)) ? a : b;
  }

  #isLess(a: number, b: number): boolean {
    for (let i = 0; i < COST_PARTS; i++) {
      const difference = this.#parts[a * COST_PARTS + i] - this.#parts[b * COST_PARTS + i];
      if (difference !== 0) return difference < 0;
    }
    return false;
  }
}
