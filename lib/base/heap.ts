/** Values of which only the first is ever wanted. */
export class Heap<T> {
  #values: T[] = [];
  readonly #precedes: (a: T, b: T) => boolean;

  constructor(precedes: (a: T, b: T) => boolean) {
    this.#precedes = precedes;
  }

  get size(): number {
    return this.#values.length;
  }

  /** The heap must not be empty. */
  peek(): T {
    return this.#values[0];
  }

  push(value: T): void {
    const values = this.#values;
    let i = values.push(value) - 1;
    for (; i > 0 && this.#precedes(value, values[(i - 1) >> 1]); i = (i - 1) >> 1) {
      values[i] = values[(i - 1) >> 1];
    }
    values[i] = value;
  }

  /** The heap must not be empty. */
  pop(): T {
    const values = this.#values;
    const first = values[0];
    const last = values.pop()!;
    let i = 0;
    for (let child = 1; child < values.length; i = child, child = 2 * i + 1) {
      if (child + 1 < values.length && this.#precedes(values[child + 1], values[child])) child++;
      if (!this.#precedes(values[child], last)) break;
      values[i] = values[child];
    }
    if (values.length > 0) values[i] = last;
    return first;
  }

  fork(): Heap<T> {
    const copy = new Heap(this.#precedes);
    copy.#values = [...this.#values];
    return copy;
  }
}
