/** A copy of the learner's cluster, on which a check may do anything. */
import type { Objects } from "../api/types.ts";
import { failNode } from "../cluster/node_failure.ts";
import type { Files } from "../kubectl/framework/command.ts";
import { layeredFiles, memoryFiles } from "../shell/memory_files.ts";
import type { Session } from "../shell/programs.ts";
import { runScript } from "../shell/session.ts";
import { settle, sleep, sleepUntil } from "../world/loop.ts";
import type { Revision } from "../world/store.ts";
import { forkWorld, type World } from "../world/world.ts";

export interface Trial {
  /** The copy. */
  world: World;
  /** The copy's objects, which follow what the check does to it. */
  now: Objects;
  /** The objects as they were when the challenge began. */
  start: Objects;
  /** The clock when the challenge began, to compare with `world.now`. */
  startTime: number;
  /** The learner's files. What is written here stays in the trial. */
  files: Files;
  /** Runs a script on the copy, in the namespace `default`. `output` has both streams. */
  run(script: string): { code: number; out: string; output: string };
  wait(seconds: number): void;
  /** Lets time pass until `done`, for at most so many seconds. Gives whether it came true. */
  waitUntil(seconds: number, done: () => boolean): boolean;
  failNode(name: string): void;
  /** Every write since the challenge began, oldest first: the learner's, the controllers' and this trial's. */
  changes(): Revision[];
  /** Whether `holds` was true at the start, and after each of those writes. */
  always(holds: (objects: Objects, time: number) => boolean): boolean;
  /** A further copy, for trying several things from one state. */
  fork(): Trial;
  /** The starting cluster with the learner's files, for an answer that is a file. */
  restart(): Trial;
}

/** Nothing that is done in the copy reaches the original. */
export function copySession(session: Session): Session {
  return {
    ...session,
    world: forkWorld(session.world),
    files: layeredFiles(memoryFiles(), session.files),
    variables: new Map(session.variables),
    jobs: [],
  };
}

export function openTrial(start: Session, present: Session): Trial {
  // The learner's variables stay out, since `set -e` and the like are among them.
  const session: Session = {
    ...copySession(present),
    variables: new Map(),
    namespace: "default",
    challenge: undefined,
  };
  const { world, files } = session;
  const changes = (): Revision[] => world.store.since(start.world.store.head);
  return {
    world,
    now: world.store,
    start: start.world.store,
    startTime: start.world.now,
    files,
    run(script) {
      let [out, output] = ["", ""];
      const code = runScript(session, `${script}\n`, {
        out: (text) => void (out += text, output += text),
        err: (text) => void (output += text),
      });
      return { code, out, output };
    },
    wait: (seconds) => sleep(world, seconds),
    waitUntil: (seconds, done) => sleepUntil(world, seconds, done),
    failNode(name) {
      failNode(world, name);
      settle(world);
    },
    changes,
    always(holds) {
      const past = start.world.store.fork();
      return holds(past, start.world.now) && changes().every(({ kind, before, after, time }) => {
        past.write(kind, before, after, time);
        return holds(past, time);
      });
    },
    fork: () => openTrial(start, session),
    restart: () => openTrial(start, { ...session, world: start.world }),
  };
}
