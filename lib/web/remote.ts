/// <reference lib="dom" />
/** The page's end of the worker, which is fetched only when it is wanted. */
import { type Action, type Answer, type Engine, LOADED, type Outcome, type Question } from "./protocol.ts";

export interface Remote {
  /** Fetches the engine, unless it is here or on its way. */
  load(): void;
  /** Waits for the engine to load, even through fetches that fail. */
  ask<M extends keyof Engine>(method: M, ...args: Parameters<Engine[M]>): Promise<ReturnType<Engine[M]>>;
  /** Like `ask`, and remembers the action for `stop`. */
  act(action: Action): Promise<Outcome>;
  /** Ends the work in hand, and brings the session back to how the last finished action left it. */
  stop(): void;
  /** Ends the work in hand, and starts a new session. */
  reset(): void;
}

export type Loading = "loading" | "loaded" | "unfetched" | "broken";

/** What the questions that `stop` or `reset` cut short are rejected with. */
export class Stopped extends Error {}

interface Asker {
  question: Question;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** The session starts as `opening` leaves it. */
export function connect(script: URL, opening: Action[], report: (state: Loading) => void): Remote {
  const waiting = new Map<number, Asker>();
  let finished = [...opening];
  let worker: { thread: Worker; isLoaded: boolean; hasSession: boolean } | undefined;
  let lastId = 0;

  function load(): void {
    if (worker) return;
    const thread = new Worker(script, { type: "module" });
    const started = { thread, isLoaded: false, hasSession: false };
    worker = started;
    report("loading");
    thread.onmessage = ({ data }: MessageEvent<Answer | typeof LOADED>) => {
      if (data !== LOADED) return receive(data);
      started.isLoaded = true;
      report("loaded");
      for (const { question } of waiting.values()) send(question);
    };
    thread.onerror = (event) => {
      if (started.isLoaded) return abandon(new Error("the engine could not run in this browser"));
      worker = undefined;
      thread.terminate();
      report(event instanceof ErrorEvent ? "broken" : "unfetched");
    };
  }

  /** The engine is deterministic, so a new worker catches up by replay. */
  function send(question: Question): void {
    if (!worker?.isLoaded) return load();
    for (const action of worker.hasSession ? [] : finished) {
      worker.thread.postMessage({ id: ++lastId, method: "act", args: [action] } satisfies Question);
    }
    worker.hasSession = true;
    worker.thread.postMessage(question);
  }

  function receive(answer: Answer): void {
    const asker = waiting.get(answer.id);
    waiting.delete(answer.id);
    if ("failure" in answer) asker?.reject(new Error(answer.failure));
    else asker?.resolve(answer.result);
  }

  /** A busy worker can only be killed. One that was told nothing stays, so that its fetch goes on. */
  function abandon(reason: Error): void {
    if (worker?.hasSession) {
      worker.thread.terminate();
      worker = undefined;
    }
    for (const { reject } of waiting.values()) reject(reason);
    waiting.clear();
  }

  const ask: Remote["ask"] = (method, ...args) =>
    new Promise((resolve, reject) => {
      const question = { id: ++lastId, method, args };
      waiting.set(question.id, { question, resolve, reject });
      send(question);
    });

  return {
    load,
    ask,
    async act(action: Action): Promise<Outcome> {
      const outcome = await ask("act", action);
      finished.push(action);
      return outcome;
    },
    stop: () => abandon(new Stopped()),
    reset(): void {
      finished = [];
      abandon(new Stopped());
    },
  };
}
