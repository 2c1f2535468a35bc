/** A second thread, for what must go on while a command does not yield. */

/**
 * Calls `work` in a new thread, and resolves once it has called `ready`. The function is sent as text, so it may
 * use nothing of its module. A worker made from text needs no permission, wherever that module came from.
 */
export async function startThread<Data>(
  work: (data: Data, ready: () => void) => unknown,
  data: Data,
): Promise<void> {
  if (globalThis.Deno) {
    const source = `onmessage = ({ data }) => (${work})(data, () => postMessage("ready"));`;
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
    worker.postMessage(data);
    return new Promise((resolve) => worker.onmessage = () => resolve());
  }
  const threads = await import("node:worker_threads");
  const source = `const { parentPort, workerData } = require("node:worker_threads");
    (${work})(workerData, () => parentPort.postMessage("ready"));`;
  const worker = new threads.Worker(source, { eval: true, workerData: data });
  return new Promise((resolve) => worker.once("message", () => resolve()));
}
