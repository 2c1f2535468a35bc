/**
 * A line on stderr that shows that long work goes on. A second thread draws it, because the work never
 * yields, and parsing one large file is a single call.
 */
import { host } from "./host.ts";
import { startThread } from "./thread.ts";

export interface Progress {
  /** Work begins, or goes on after some output. The line shows once it has lasted a second. */
  start(): void;
  /** Takes the line away, before output or a prompt. */
  stop(): void;
  count(steps: number): void;
}

/** The cells that the threads share. `spell` numbers the stretch of work, and is 0 between two. */
const CELLS = { lock: 0, spell: 1, isShown: 2, steps: 3 };

const ERASE_LINE = "\r\x1b[K";

export function openProgress(): Progress {
  const cells = new Int32Array(new SharedArrayBuffer(4 * Object.keys(CELLS).length));
  startThread(draw, [cells, CELLS, ERASE_LINE]);
  let spells = 0;
  return {
    start: () => void Atomics.compareExchange(cells, CELLS.spell, 0, ++spells),
    stop() {
      while (Atomics.compareExchange(cells, CELLS.lock, 0, 1) !== 0) Atomics.wait(cells, CELLS.lock, 1, 1);
      if (cells[CELLS.isShown]) host.stderr.writeSync(new TextEncoder().encode(ERASE_LINE));
      cells.fill(0, CELLS.spell);
      Atomics.store(cells, CELLS.lock, 0);
    },
    count: (steps) => void Atomics.add(cells, CELLS.steps, steps),
  };
}

/** Runs in the worker, so it may use nothing of this module. */
async function draw([cells, at, eraseLine]: [Int32Array, typeof CELLS, string]): Promise<void> {
  const fs = globalThis.Deno ? undefined : await import("node:fs");
  let [spell, since] = [0, 0];
  setInterval(() => {
    if (Atomics.compareExchange(cells, at.lock, 0, 1) !== 0) return;
    if (cells[at.spell] !== spell) [spell, since] = [cells[at.spell], performance.now()];
    const seconds = Math.floor((performance.now() - since) / 1000);
    if (spell !== 0 && seconds >= 1) {
      const steps = cells[at.steps] > 0 ? `, ${cells[at.steps].toLocaleString("en")} steps` : "";
      const line = `${eraseLine}Working: ${seconds} s${steps} (Ctrl-C cancels)`;
      if (fs) fs.writeSync(2, line);
      else Deno.stderr.writeSync(new TextEncoder().encode(line));
      cells[at.isShown] = 1;
    }
    Atomics.store(cells, at.lock, 0);
  }, 100);
}
