/// <reference lib="dom" />
/** The page's end of the worker. */
import type { Action, Answer, Engine, Outcome, Question } from "./protocol.ts";

export interface Remote {
  ask<M extends keyof Engine>(
    method: M,
    ...args: Parameters<Engine[M]>
  ): Promise<Awaited<ReturnType<Engine[M]>>>;
  /** Like `ask`, and remembers the action for `stop`. */
  act(action: Action): Promise<Outcome>;
  /** Ends the work in hand, and brings the session back to how the last finished action left it. */
  stop(): void;
  /** Ends the work in hand, and starts a new session. */
  reset(): void;
}

/** What the questions that `stop` or `reset` cut short are rejected with. */
export class Stopped extends Error {}

export function connect(script: URL): Remote {
  const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  let finished: Action[] = [];
  let worker: Worker | undefined;
  let lastId = 0;

  function discardWorker(reason: Error): void {
    worker?.terminate();
    worker = undefined;
    for (const { reject } of waiting.values()) reject(reason);
    waiting.clear();
  }

  function receive({ data }: MessageEvent<Answer>): void {
    const asker = waiting.get(data.id);
    waiting.delete(data.id);
    if ("failure" in data) asker?.reject(new Error(data.failure));
    else asker?.resolve(data.result);
  }

  /** A busy worker can only be killed. The engine is deterministic, so its successor catches up by replay. */
  function startWorker(): Worker {
    const started = new Worker(script, { type: "module" });
    started.onmessage = receive;
    started.onerror = () => discardWorker(new Error("the engine could not run in this browser"));
    for (const action of finished) {
      started.postMessage({ id: ++lastId, method: "act", args: [action] } satisfies Question);
    }
    return started;
  }

  const ask: Remote["ask"] = (method, ...args) =>
    new Promise((resolve, reject) => {
      worker ??= startWorker();
      waiting.set(++lastId, { resolve, reject });
      worker.postMessage({ id: lastId, method, args } satisfies Question);
    });

  return {
    ask,
    async act(action: Action): Promise<Outcome> {
      const outcome = await ask("act", action);
      finished.push(action);
      return outcome;
    },
    stop: () => discardWorker(new Stopped()),
    reset(): void {
      finished = [];
      discardWorker(new Stopped());
    },
  };
}
