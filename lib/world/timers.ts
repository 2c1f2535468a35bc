/** The alarms that controllers set on the virtual clock. They are plain data, so a fork can copy them. */
import { Heap } from "../base/heap.ts";

interface Timer {
  at: number;
  /** Breaks ties: the timer that was set first fires first. */
  serial: number;
  controller: string;
  key: string;
  /** The two together. */
  id: string;
}

/** A heap, with at most one live timer for each controller and key. */
export class Timers {
  #heap = new Heap<Timer>((a, b) => a.at < b.at || (a.at === b.at && a.serial < b.serial));
  #live = new Map<string, Timer>();
  #serial = 0;

  /** An earlier timer for the same key stands: its controller sets the later one again when it wakes. */
  set(at: number, controller: string, key: string): void {
    const id = `${controller} ${key}`;
    if ((this.#live.get(id)?.at ?? Infinity) <= at) return;
    const timer = { at, serial: this.#serial++, controller, key, id };
    this.#live.set(id, timer);
    this.#heap.push(timer);
  }

  /** The timer that fires next. */
  peek(): Timer | undefined {
    while (this.#heap.size > 0) {
      const top = this.#heap.peek();
      if (this.#live.get(top.id) === top) return top;
      this.#heap.pop();
    }
  }

  /** Removes and returns the next timer, if it is due by `time`. */
  takeDue(time: number): Timer | undefined {
    const timer = this.peek();
    if (timer === undefined || timer.at > time) return undefined;
    this.#live.delete(timer.id);
    this.#heap.pop();
    return timer;
  }

  /** Infinity if no timer is set for it. */
  dueOf(controller: string, key: string): number {
    return this.#live.get(`${controller} ${key}`)?.at ?? Infinity;
  }

  /** In no order. */
  all(): Timer[] {
    return [...this.#live.values()];
  }

  /** Cancels all the others. */
  keep(isKept: (timer: Timer) => boolean): void {
    for (const [id, timer] of this.#live) if (!isKept(timer)) this.#live.delete(id);
  }

  fork(): Timers {
    const copy = new Timers();
    copy.#heap = this.#heap.fork();
    copy.#live = new Map(this.#live);
    copy.#serial = this.#serial;
    return copy;
  }
}
