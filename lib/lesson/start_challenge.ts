/** Takes a learner straight to a lesson's challenge. */
import { InputError } from "../base/errors.ts";
import type { Io } from "../kubectl/framework/command.ts";
import { beginChallenge } from "./challenge.ts";
import type { Block } from "./lesson.ts";
import { enterBlock, type LessonRun, runCommand, sessionOf } from "./steps.ts";

const SILENT: Io = { out(): void {}, err(): void {} };

/**
 * Defines the lesson's files up to the solution, starts the challenge's cluster and runs the task's commands.
 * `run.lesson` must have its goal. `podlab solved` and `verdictOf` then work in `sessionOf(run)`.
 */
export function startChallenge(run: LessonRun): void {
  const { blocks, goal, file } = run.lesson;
  const end = blocks.findLastIndex(({ challenge }) => challenge === "task") + 1;
  if (!goal || end === 0) throw new InputError("this lesson has no challenge that can be judged", { file });
  const before = blocks.slice(0, end);
  const first = before.findLastIndex(({ type }) => type === "cluster");
  for (const [index, block] of before.entries()) {
    if (index >= first || block.type === "file") runBlock(run, block);
  }
  beginChallenge(sessionOf(run), goal);
}

/** Enters the block and runs its commands, printing nothing. */
export function runBlock(run: LessonRun, block: Block): void {
  enterBlock(run, block);
  for (const command of block.type === "console" ? block.commands : []) runCommand(run, command, SILENT);
}
