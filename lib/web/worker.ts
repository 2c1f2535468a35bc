/// <reference lib="dom" />
/** The worker's script: it says that it has loaded, and then answers a page's questions. */
import { createEngine } from "./engine.ts";
import { type Answer, LOADED, type Question } from "./protocol.ts";

const engine = createEngine();

function answer({ id, method, args }: Question): Answer {
  try {
    return { id, result: Reflect.apply(engine[method], engine, args) };
  } catch (error) {
    return { id, failure: String(error) };
  }
}

self.onmessage = ({ data }: MessageEvent<Question>): void => self.postMessage(answer(data));
self.postMessage(LOADED);
