/** Numbers, of which only the highest is ever wanted. They are not put in order until it is. */
export class MaxHeap {
  readonly #values: number[] = [];
  #size = 0;
  #ordered = false;

  get size(): number {
    return this.#size;
  }

  /** Keeps its memory for what comes next. */
  clear(): void {
    this.#size = 0;
    this.#ordered = false;
  }

  /** The heap must not be empty. */
  peek(): number {
    if (!this.#ordered) {
      for (let i = (this.size >> 1) - 1; i >= 0; i--) this.#sink(i);
      this.#ordered = true;
    }
    return this.#values[0];
  }

  push(value: number): void {
    const values = this.#values;
    let i = this.#size++;
    values[i] = value;
    for (; this.#ordered && i > 0 && values[(i - 1) >> 1] < value; i = (i - 1) >> 1) {
      values[i] = values[(i - 1) >> 1];
    }
    values[i] = value;
  }

  /** The heap must not be empty. */
  pop(): number {
    const top = this.peek();
    this.#values[0] = this.#values[--this.#size];
    this.#sink(0);
    return top;
  }

  #sink(from: number): void {
    const { size } = this;
    const values = this.#values;
    const value = values[from];
    let i = from;
    for (let child = 2 * i + 1; child < size; i = child, child = 2 * i + 1) {
      if (child + 1 < size && values[child + 1] > values[child]) child++;
      if (values[child] <= value) break;
      values[i] = values[child];
    }
    values[i] = value;
  }
}
