/**
 * The numbers of a node that are read for every node, for every pod. As plain fields they would be boxed
 * and lie all over the heap, so each node has a row in a table, and a pass over the nodes reads it in order.
 */
import type { Needs } from "./requests.ts";

const COLUMNS = 8;
const ROWS_PER_TABLE = 256;

let table = new Float64Array(0);
let used = 0;

/** In millicores, bytes and pods. */
export class Totals {
  readonly #table: Float64Array;
  readonly #row: number;

  constructor() {
    if (used === table.length) [table, used] = [new Float64Array(COLUMNS * ROWS_PER_TABLE), 0];
    this.#table = table;
    this.#row = used;
    used += COLUMNS;
  }

  get allocatableCpu(): number {
    return this.#table[this.#row];
  }

  get allocatableMemory(): number {
    return this.#table[this.#row + 1];
  }

  get allocatablePods(): number {
    return this.#table[this.#row + 2];
  }

  get requestedCpu(): number {
    return this.#table[this.#row + 3];
  }

  get requestedMemory(): number {
    return this.#table[this.#row + 4];
  }

  /** The requests, with a small amount assumed for each container that makes none. */
  get assumedCpu(): number {
    return this.#table[this.#row + 5];
  }

  get assumedMemory(): number {
    return this.#table[this.#row + 6];
  }

  get podCount(): number {
    return this.#table[this.#row + 7];
  }

  protected setAllocatable(cpu: number, memory: number, pods: number): void {
    this.#table.set([cpu, memory, pods], this.#row);
  }

  protected count({ cpu, memory, assumedOnNode }: Needs, sign: 1 | -1): void {
    this.#table[this.#row + 3] += sign * cpu;
    this.#table[this.#row + 4] += sign * memory;
    this.#table[this.#row + 5] += sign * assumedOnNode.cpu;
    this.#table[this.#row + 6] += sign * assumedOnNode.memory;
    this.#table[this.#row + 7] += sign;
  }
}
