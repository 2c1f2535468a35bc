/** `podlab learn` */
import { withGoal } from "../../lessons/challenges/index.ts";
import { lessons } from "../../lessons/index.ts";
import { formatTable } from "../base/table.ts";
import { UsageError } from "../kubectl/framework/command.ts";
import { findLesson, lessonName } from "../lesson/find.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { parseLesson } from "../lesson/parse.ts";
import { sessionOf } from "../lesson/steps.ts";
import { complete } from "../shell/complete.ts";
import { runChallenge } from "./challenge.ts";
import { disk } from "./disk.ts";
import { openKeyboard } from "./keyboard.ts";
import { openLesson } from "./lesson.ts";
import { converse } from "./shell.ts";
import { stepThrough } from "./step_through.ts";
import type { Invocation } from "./terminal.ts";

export async function run(invocation: Invocation): Promise<number> {
  const { args, flags, terminal } = invocation;
  if (args.length > 1) throw new UsageError("podlab learn takes one lesson");
  if (args.length === 0) {
    if (flags.boolean("challenge")) throw new UsageError('name a lesson, as in "podlab learn 1 --challenge"');
    const rows = lessons.map(({ file, text }) => [lessonName(file), parseLesson(text, file).title]);
    terminal.out(`${formatTable([["LESSON", "TITLE"], ...rows])}\nStart with: podlab learn 1\n`);
    return 0;
  }
  const lesson = await withGoal(readLesson(args[0]));
  if (flags.boolean("challenge")) return runChallenge(lesson, invocation);
  const lessonRun = openLesson(lesson, invocation);
  const keyboard = openKeyboard(terminal);
  keyboard.complete = (line) => complete(sessionOf(lessonRun), line);
  if (!await stepThrough({ run: lessonRun, keyboard, terminal })) return 0;
  if (keyboard.isInteractive) {
    terminal.out("The lesson is over, and its cluster and files are yours to try. Ctrl-D leaves.\n");
  }
  return converse(sessionOf(lessonRun), keyboard, terminal);
}

function readLesson(wanted: string): Lesson {
  const isOurs = lessons.some(({ file }) => file === `lessons/${wanted}`);
  if (wanted.endsWith(".md") && !isOurs) return parseLesson(disk.read(wanted), wanted);
  const { text, file } = findLesson(lessons, wanted);
  return parseLesson(text, file);
}
