/// <reference lib="dom" />
/** The worker's script: it answers a page's questions, in the order asked. */
import { LATE_CODE, noPrograms } from "./commands.ts";
import { createEngine } from "./engine.ts";
import type { Answer, Question } from "./protocol.ts";

const engine = createEngine(LATE_CODE, noPrograms());

async function answer({ id, method, args }: Question): Promise<Answer> {
  try {
    return { id, result: await Reflect.apply(engine[method], engine, args) };
  } catch (error) {
    return { id, failure: String(error) };
  }
}

/** A question may wait for its commands to be fetched, and the next must not overtake it. */
let earlier = Promise.resolve();

self.onmessage = ({ data }: MessageEvent<Question>): void => {
  earlier = earlier.then(async () => self.postMessage(await answer(data)));
};
