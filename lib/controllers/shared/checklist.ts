/** Which of the numbers from 0 up still need a look. It takes room only for the exceptions. */
export class Checklist {
  /** Nothing from here up has been looked at. */
  #frontier = 0;
  readonly #open = new Set<number>();

  /** Those under `end` that are not ticked, lowest first. */
  *unticked(end: number): Generator<number> {
    for (const item of [...this.#open].sort((a, b) => a - b)) if (item < end) yield item;
    while (this.#frontier < end) {
      this.#open.add(this.#frontier);
      yield this.#frontier++;
    }
  }

  tick(item: number): void {
    this.#open.delete(item);
  }

  untick(item: number): void {
    if (item >= 0 && item < this.#frontier) this.#open.add(item);
  }
}
