/** The queue of one controller. */

const DONE = -1;

/**
 * The keys that a controller has yet to reconcile, each once and in the order of asking. A `Set` would do, but V8
 * rebuilds its table whenever it runs empty, which a queue does after every turn.
 */
export class WorkQueue {
  size = 0;
  /** Each key's place in `#line`, or DONE. */
  #places = new Map<string, number>();
  #line: string[] = [];

  constructor(keys: Iterable<string> = []) {
    for (const key of keys) this.add(key);
  }

  add(key: string): void {
    if ((this.#places.get(key) ?? DONE) !== DONE) return;
    this.#places.set(key, this.#line.push(key) - 1);
    this.size++;
  }

  delete(key: string): void {
    if ((this.#places.get(key) ?? DONE) === DONE) return;
    if (--this.size > 0) return void this.#places.set(key, DONE);
    this.#places = new Map();
    this.#line = [];
  }

  keys(): string[] {
    if (this.#line.length === this.size) return this.#line.slice();
    const waiting = this.#line.filter((key, place) => this.#places.get(key) === place);
    this.#places = new Map(waiting.map((key, place) => [key, place]));
    this.#line = waiting;
    return waiting.slice();
  }
}
