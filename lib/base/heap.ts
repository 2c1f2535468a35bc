/** Values of which only the first is ever wanted. They are not put in order until it is. */
export class Heap<T> {
  readonly #values: T[] = [];
  readonly #precedes: (a: T, b: T) => boolean;
  #ordered = false;

  constructor(precedes: (a: T, b: T) => boolean) {
    this.#precedes = precedes;
  }

  get size(): number {
    return this.#values.length;
  }

  /** The heap must not be empty. */
  peek(): T {
    if (!this.#ordered) {
      for (let i = (this.size >> 1) - 1; i >= 0; i--) this.#sink(i, this.#values[i]);
      this.#ordered = true;
    }
    return this.#values[0];
  }

  push(value: T): void {
    const values = this.#values;
    let i = values.push(value) - 1;
    for (; this.#ordered && i > 0 && this.#precedes(value, values[(i - 1) >> 1]); i = (i - 1) >> 1) {
      values[i] = values[(i - 1) >> 1];
    }
    values[i] = value;
  }

  /** The heap must not be empty. */
  pop(): T {
    const top = this.peek();
    const last = this.#values.pop()!;
    if (this.size > 0) this.#sink(0, last);
    return top;
  }

  #sink(from: number, value: T): void {
    const { size } = this;
    const values = this.#values;
    let i = from;
    for (let child = 2 * i + 1; child < size; i = child, child = 2 * i + 1) {
      if (child + 1 < size && this.#precedes(values[child + 1], values[child])) child++;
      if (!this.#precedes(values[child], value)) break;
      values[i] = values[child];
    }
    values[i] = value;
  }
}
