/**
 * Ctrl-C during a command. A second thread hears the signal, because a command never yields. It only raises
 * a flag, at which the work looks now and then.
 */

/** Ends a command. It is no PodlabError, so that nothing on the way takes it for a failure and goes on. */
export class Interrupted extends Error {}

let pressed: Int32Array | undefined;

/** From now on, Ctrl-C does not end the process. */
export async function catchInterrupts(): Promise<void> {
  if (pressed) return;
  pressed = new Int32Array(new SharedArrayBuffer(4));
  const source = `onmessage = ({ data }) => {
    Deno.addSignalListener("SIGINT", () => Atomics.store(data, 0, 1));
    postMessage("listening");
  };`;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  worker.postMessage(pressed);
  await new Promise((resolve) => worker.onmessage = resolve);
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
