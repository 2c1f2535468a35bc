/** `podlab learn LESSON --challenge` */
import { type Files, UsageError } from "../kubectl/framework/command.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { taskText } from "../lesson/plain_text.ts";
import { startChallenge } from "../lesson/start_challenge.ts";
import { type LessonRun, sessionOf } from "../lesson/steps.ts";
import { layeredFiles } from "../shell/memory_files.ts";
import { disk } from "./disk.ts";
import { openKeyboard } from "./keyboard.ts";
import { changesCluster, openLesson } from "./lesson.ts";
import { converse } from "./shell.ts";
import type { Invocation } from "./terminal.ts";

const PATH_ON_DISK = /^(\.{0,2}[/\\]|[A-Za-z]:)/;

export function runChallenge(lesson: Lesson, invocation: Invocation): Promise<number> {
  const { flags, terminal } = invocation;
  if (changesCluster(flags)) {
    throw new UsageError("a challenge has its own cluster, so it takes no --nodes, --zones, --seed or -n");
  }
  const run = openLesson(lesson, invocation);
  startChallenge(run);
  const keyboard = openKeyboard(terminal);
  // A script's output is only what its commands print, as in `podlab shell`.
  const say = keyboard.isInteractive ? terminal.out : terminal.err;
  say(`# ${lesson.title}\n\n${taskText(lesson.blocks)}\n\n${handOver(run)}\n`);
  return converse(sessionOf(run), keyboard, terminal);
}

/** Lets the session reach the learner's own files. Gives the words that say what to do next. */
export function handOver(run: LessonRun): string {
  sessionOf(run).files = withDisk(run.files);
  const { parts = [], rules = [] } = run.lesson.goal ?? {};
  return [
    "The goal:",
    ...[...parts, ...rules].map(({ says }) => `  - ${says}`),
    "",
    '"podlab solved" judges your answer, and "podlab solved --hint" gives a hint.',
    'The lesson\'s files are in memory. To use your own editor, copy one to disk: "cat NAME > ./mine.yaml".\n',
  ].join("\n");
}

/** A new file goes to the disk only if its path asks for that, so that following a lesson leaves nothing behind. */
function withDisk(memory: Files): Files {
  const isInMemory = (path: string): boolean => memory.list(".")!.includes(path.replace(/^\.\//, ""));
  const both = layeredFiles(memory, disk);
  return {
    read: both.read,
    stat: both.stat,
    list: (path) => memory.list(path) ?? both.list(path),
    write: (path, text) => (PATH_ON_DISK.test(path) && !isInMemory(path) ? disk : memory).write(path, text),
  };
}
