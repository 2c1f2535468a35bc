/// <reference lib="dom" />
/** The page's end of the worker, which is fetched only when it is wanted, and follows the page's log. */
import {
  type Action,
  type Answer,
  type Engine,
  LOADED,
  type Outcome,
  type Progress,
  type Question,
} from "./protocol.ts";

type Query = Exclude<keyof Engine, "act" | "restart" | "loadGoal">;

export interface Remote {
  /** Fetches the engine, unless it is here or on its way. */
  load(): void;
  /** Answers once the engine has done all of the log. It waits even through fetches that fail. */
  ask<M extends Query>(method: M, ...args: Parameters<Engine[M]>): Promise<ReturnType<Engine[M]>>;
  /** Ends the work in hand. */
  stop(): void;
}

export type Loading = "loading" | "loaded" | "unfetched" | "broken";

export interface Follower {
  /** What the engine must have done before it answers. */
  actions(): Action[];
  onOutcome(action: Action, outcome: Outcome): void;
  onLoading(state: Loading): void;
  onProgress(progress: Progress): void;
}

/** What the questions that are cut short are rejected with. */
export class Stopped extends Error {}

interface Asker {
  method: keyof Engine;
  args: unknown[];
  resolve(result: unknown): void;
  reject(error: Error): void;
}

export function connect(script: URL, follower: Follower): Remote {
  const unsent: Asker[] = [];
  const sent = new Map<number, Asker>();
  let worker: { thread: Worker; isLoaded: boolean; given: Action[] } | undefined;
  let lastId = 0;

  function load(): void {
    if (worker) return;
    const thread = new Worker(script, { type: "module" });
    const started = worker = { thread, isLoaded: false, given: [] };
    follower.onLoading("loading");
    thread.onmessage = ({ data }: MessageEvent<Answer | Progress | typeof LOADED>) => {
      if (worker !== started) return;
      if (data !== LOADED) return "steps" in data ? follower.onProgress(data) : receive(data);
      worker.isLoaded = true;
      follower.onLoading("loaded");
      if (unsent.length > 0) flush();
    };
    thread.onerror = (event) => {
      kill();
      follower.onLoading(event instanceof ErrorEvent ? "broken" : "unfetched");
    };
  }

  function post(asker: Asker): void {
    sent.set(++lastId, asker);
    worker!.thread.postMessage({ id: lastId, method: asker.method, args: asker.args } satisfies Question);
  }

  function tell(method: keyof Engine, ...args: unknown[]): void {
    post({ method, args, resolve(): void {}, reject(): void {} });
  }

  /** The engine is deterministic, so it reaches any log by replay. */
  function flush(): void {
    const actions = follower.actions();
    const hasStrayed = worker?.given.some((action, index) => action !== actions[index]);
    if (hasStrayed && sent.size > 0) kill();
    if (!worker?.isLoaded) return load();
    if (hasStrayed) tell("restart");
    for (const action of actions.slice(hasStrayed ? 0 : worker.given.length)) {
      if (action.type === "challenge") tell("loadGoal", action.lesson);
      post({
        method: "act",
        args: [action],
        resolve: (outcome) => follower.onOutcome(action, outcome as Outcome),
        reject(error): void {
          if (error instanceof Stopped) return;
          follower.onOutcome(action, { output: `Podlab failed: ${error.message}\n`, code: 2 });
        },
      });
    }
    worker.given = actions;
    for (const asker of unsent.splice(0)) post(asker);
  }

  function receive(answer: Answer): void {
    const asker = sent.get(answer.id);
    sent.delete(answer.id);
    if ("failure" in answer) asker?.reject(new Error(answer.failure));
    else asker?.resolve(answer.result);
  }

  /** A busy worker can only be killed. */
  function kill(): void {
    worker?.thread.terminate();
    worker = undefined;
    for (const { reject } of sent.values()) reject(new Stopped());
    sent.clear();
  }

  return {
    load,
    ask: (method, ...args) =>
      new Promise((resolve, reject) => {
        unsent.push({ method, args, resolve, reject });
        flush();
      }),
    stop(): void {
      if (sent.size > 0) kill();
      for (const { reject } of unsent.splice(0)) reject(new Stopped());
    },
  };
}
