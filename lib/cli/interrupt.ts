/**
 * Ctrl-C during a command. A second thread hears the signal, because a command never yields. It only raises
 * a flag, at which the work looks now and then.
 */
import { startThread } from "./thread.ts";

/** Ends a command. It is no PodlabError, so that nothing on the way takes it for a failure and goes on. */
export class Interrupted extends Error {}

let pressed: Int32Array | undefined;

/** From now on, Ctrl-C does not end the process. */
export async function catchInterrupts(): Promise<void> {
  if (pressed) return;
  pressed = new Int32Array(new SharedArrayBuffer(4));
  await startThread(listen, pressed);
}

/** Runs in the second thread. */
async function listen(flag: Int32Array, ready: () => void): Promise<void> {
  const raise = (): void => void Atomics.store(flag, 0, 1);
  if (globalThis.Deno) {
    Deno.addSignalListener("SIGINT", raise);
    return ready();
  }
  // Node.js tells only its main thread of a signal, but Ctrl-C can break a script in any thread.
  const { runInNewContext } = await import("node:vm");
  const repeat = (wait: () => void): never => {
    while (true) {
      try {
        runInNewContext("wait()", { wait }, { breakOnSigint: true });
      } catch {
        raise();
      }
    }
  };
  // The outer script keeps the signal caught between two inner ones.
  repeat(() => repeat(() => (ready(), Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0))));
}

export function catchesInterrupts(): boolean {
  return pressed !== undefined;
}

export function throwIfInterrupted(): void {
  if (pressed && Atomics.load(pressed, 0) === 1) throw new Interrupted();
}

/** Whether Ctrl-C was pressed since the last call. */
export function takeInterrupt(): boolean {
  return pressed !== undefined && Atomics.exchange(pressed, 0, 0) === 1;
}
