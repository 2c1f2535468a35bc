/// <reference lib="dom" />
/** The worker's script: it says that it has loaded, and then answers a page's questions. */
import { createEngine } from "./engine.ts";
import { type Answer, LOADED, type Progress, type Question } from "./protocol.ts";

const PROGRESS_MILLISECONDS = 250;

let [steps, toldAt] = [0, 0];
const engine = createEngine((more) => {
  steps += more;
  if (Date.now() - toldAt < PROGRESS_MILLISECONDS) return;
  toldAt = Date.now();
  self.postMessage({ steps } satisfies Progress);
});

async function answer({ id, method, args }: Question): Promise<Answer> {
  [steps, toldAt] = [0, Date.now()];
  try {
    return { id, result: await Reflect.apply(engine[method], engine, args) };
  } catch (error) {
    return { id, failure: String(error) };
  }
}

let turn = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Question>): void => {
  turn = turn.then(async () => self.postMessage(await answer(data)));
};
self.postMessage(LOADED);
