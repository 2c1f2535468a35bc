/** Runs a whole lesson, and draws its pictures. */
import { InputError } from "../base/errors.ts";
import type { Io } from "../kubectl/framework/command.ts";
import { splitLines } from "../shell/builtins/builtin.ts";
import { createSession, runScript } from "../shell/session.ts";
import type { Block, Lesson, LessonCommand, Picture } from "./lesson.ts";
import {
  enterBlock,
  type LessonRun,
  runCommand,
  type SessionMaker,
  sessionOf,
  startLesson,
} from "./steps.ts";

/** Gives an SVG. It draws in a session of its own, so that the lesson's `$?` stays as it was. */
function drawPicture(run: LessonRun, { command, line }: Block & Picture): string {
  let [svg, complaint] = ["", ""];
  const io: Io = { out: (text) => void (svg += text), err: (text) => void (complaint += text) };
  const code = runScript(run.open(sessionOf(run).world, run.files), `${command} -o svg\n`, io);
  if (code === 0) return svg;
  throw new InputError(`cannot draw this picture: ${complaint.trim()}`, { file: run.lesson.file, line });
}

/**
 * What each command prints, as a lesson shows it: both streams together, with no blanks at the ends of lines.
 * Pictures are drawn only for a caller that takes them.
 */
export function runLesson(
  lesson: Lesson,
  onPicture?: (picture: Picture, svg: string) => void,
  open: SessionMaker = createSession,
): Map<LessonCommand, string[]> {
  const run = startLesson(lesson, open);
  const outputs = new Map<LessonCommand, string[]>();
  let printed = "";
  const write = (text: string): void => void (printed += text);
  for (const block of lesson.blocks) {
    enterBlock(run, block);
    if (block.type === "picture") onPicture?.(block, drawPicture(run, block));
    for (const command of block.type === "console" ? block.commands : []) {
      printed = "";
      runCommand(run, command, { out: write, err: write });
      outputs.set(command, splitLines(printed).map((line) => line.trimEnd()));
    }
  }
  return outputs;
}
