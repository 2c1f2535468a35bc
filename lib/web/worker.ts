/// <reference lib="dom" />
/** The worker's script: it answers a page's questions, in the order asked. */
import { createEngine } from "./engine.ts";
import type { Answer, Question } from "./protocol.ts";

const engine = createEngine();

function answer({ id, method, args }: Question): Answer {
  try {
    return { id, result: Reflect.apply(engine[method], engine, args) };
  } catch (error) {
    return { id, failure: String(error) };
  }
}

self.onmessage = ({ data }: MessageEvent<Question>): void => self.postMessage(answer(data));
