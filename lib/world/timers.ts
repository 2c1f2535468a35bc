/** The alarms that controllers set on the virtual clock. They are plain data, so a fork can copy them. */

interface Timer {
  at: number;
  /** Breaks ties: the timer that was set first fires first. */
  serial: number;
  controller: string;
  key: string;
}

/** A heap, with at most one live timer for each controller and key. */
export class Timers {
  #heap: Timer[] = [];
  #live = new Map<string, Timer>();
  #serial = 0;

  /** An earlier timer for the same key stands: its controller sets the later one again when it wakes. */
  set(at: number, controller: string, key: string): void {
    const id = `${controller} ${key}`;
    if ((this.#live.get(id)?.at ?? Infinity) <= at) return;
    const timer = { at, serial: this.#serial++, controller, key };
    this.#live.set(id, timer);
    const heap = this.#heap;
    let i = heap.length;
    for (; i > 0 && isEarlier(timer, heap[(i - 1) >> 1]); i = (i - 1) >> 1) heap[i] = heap[(i - 1) >> 1];
    heap[i] = timer;
  }

  /** The timer that fires next. */
  peek(): Timer | undefined {
    for (let top = this.#heap[0]; top !== undefined; top = this.#heap[0]) {
      if (this.#live.get(`${top.controller} ${top.key}`) === top) return top;
      this.#dropTop();
    }
  }

  /** Removes and returns the next timer, if it is due by `time`. */
  takeDue(time: number): Timer | undefined {
    const timer = this.peek();
    if (timer === undefined || timer.at > time) return undefined;
    this.#live.delete(`${timer.controller} ${timer.key}`);
    this.#dropTop();
    return timer;
  }

  #dropTop(): void {
    const heap = this.#heap;
    const last = heap.pop()!;
    if (heap.length === 0) return;
    let i = 0;
    for (let child = 1; child < heap.length; i = child, child = 2 * i + 1) {
      if (child + 1 < heap.length && isEarlier(heap[child + 1], heap[child])) child++;
      if (!isEarlier(heap[child], last)) break;
      heap[i] = heap[child];
    }
    heap[i] = last;
  }

  fork(): Timers {
    const copy = new Timers();
    copy.#heap = [...this.#heap];
    copy.#live = new Map(this.#live);
    copy.#serial = this.#serial;
    return copy;
  }
}

function isEarlier(a: Timer, b: Timer): boolean {
  return a.at < b.at || (a.at === b.at && a.serial < b.serial);
}
