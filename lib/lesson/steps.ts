/** Runs a lesson a step at a time. */
import { InputError } from "../base/errors.ts";
import { createWorld } from "../cluster/bootstrap.ts";
import { isNodeChoice } from "../cluster/node_sets.ts";
import { sourcesIn } from "../cluster/pools/file.ts";
import { nodeOptions } from "../cluster/pools/plan.ts";
import type { Files, Io } from "../kubectl/framework/command.ts";
import { readSchedulerConfig } from "../scheduler/config/read.ts";
import { runScript } from "../shell/session.ts";
import { memoryFiles } from "../shell/memory_files.ts";
import type { Session } from "../shell/programs.ts";
import type { World } from "../world/world.ts";
import { beginChallenge } from "./challenge.ts";
import type { Block, Lesson, LessonCommand } from "./lesson.ts";

export type SessionMaker = (world: World, files: Files) => Session;

/** Files last for the whole lesson, and a session until the next `cluster:` directive. */
export interface LessonRun {
  lesson: Lesson;
  open: SessionMaker;
  files: Files;
  session?: Session;
}

export function startLesson(lesson: Lesson, open: SessionMaker): LessonRun {
  return { lesson, open, files: memoryFiles() };
}

/** The lab, unless a directive has asked for another cluster. */
export function sessionOf(run: LessonRun): Session {
  return run.session ??= run.open(createWorld({}), run.files);
}

/**
 * Does what a block does on being reached: defines its file, or starts its cluster. It runs no command.
 * The challenge begins where its solution does.
 */
export function enterBlock(run: LessonRun, block: Block): void {
  const { goal } = run.lesson;
  if (goal && block.challenge === "solution" && !sessionOf(run).challenge) {
    beginChallenge(sessionOf(run), goal);
  }
  if (block.type === "file") run.files.write(block.name, block.text);
  if (block.type !== "cluster") return;
  const { nodes = "lab", seed, metrics, scheduler } = block;
  try {
    const world = createWorld({
      seed,
      ...nodeOptions(isNodeChoice(nodes) ? [nodes] : sourcesIn(run.files.read(nodes), nodes)),
      config: {
        metricsServer: metrics !== "none",
        scheduler: scheduler === undefined
          ? undefined
          : readSchedulerConfig(run.files.read(scheduler), scheduler),
      },
    });
    run.session = run.open(world, run.files);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message, { file: run.lesson.file, line: block.line });
  }
}

/** Gives the exit code. Errors count lines from the command's first, so that editing prose changes no output. */
export function runCommand(run: LessonRun, command: LessonCommand, io: Io): number {
  try {
    return runScript(sessionOf(run), command.text + "\n", io);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.detail, { file: run.lesson.file, line: command.line + (error.line ?? 1) - 1 });
  }
}
