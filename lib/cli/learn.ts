/** `podlab learn` */
import { lessons } from "../../lessons/index.ts";
import { formatTable } from "../base/table.ts";
import { UsageError } from "../kubectl/framework/command.ts";
import type { Block, Lesson } from "../lesson/lesson.ts";
import { parseLesson } from "../lesson/parse.ts";
import { enterBlock, type LessonRun, runCommand, sessionOf } from "../lesson/steps.ts";
import { complete } from "../shell/complete.ts";
import { disk } from "./disk.ts";
import { type Keyboard, openKeyboard } from "./keyboard.ts";
import { openLesson } from "./lesson.ts";
import { converse, readCommand, runTyped } from "./shell.ts";
import type { Invocation, Terminal } from "./terminal.ts";

const QUIT = /^(q|quit|exit)$/;

export async function run(invocation: Invocation): Promise<number> {
  const { args, terminal } = invocation;
  if (args.length > 1) throw new UsageError("podlab learn takes one lesson");
  if (args.length === 0) {
    const rows = lessons.map(({ file, text }) => [nameOf(file), parseLesson(text, file).title]);
    terminal.out(`${formatTable([["LESSON", "TITLE"], ...rows])}\nStart with: podlab learn 1\n`);
    return 0;
  }
  const lessonRun = openLesson(findLesson(args[0]), invocation);
  const keyboard = openKeyboard(terminal);
  keyboard.complete = (line) => complete(sessionOf(lessonRun), line);
  if (!await stepThrough(lessonRun, keyboard, terminal)) return 0;
  if (keyboard.isInteractive) {
    terminal.out("The lesson is over, and its cluster and files are yours to try. Ctrl-D leaves.\n");
  }
  return converse(sessionOf(lessonRun), keyboard, terminal);
}

/** `01-topic` for `lessons/01-topic.md` */
function nameOf(file: string): string {
  return file.replace(/^.*\/|\.md$/g, "");
}

function findLesson(wanted: string): Lesson {
  const named = lessons.filter(({ file }) => nameOf(file) === wanted || file === `lessons/${wanted}`);
  if (named.length === 0 && wanted.endsWith(".md")) return parseLesson(disk.read(wanted), wanted);
  const matches = named.length > 0
    ? named
    : lessons.filter(({ file }) =>
      /^\d+$/.test(wanted)
        ? parseInt(nameOf(file)) === Number(wanted)
        : nameOf(file).includes(wanted.toLowerCase())
    );
  if (matches.length === 1) return parseLesson(matches[0].text, matches[0].file);
  throw new UsageError(
    matches.length === 0
      ? `there is no lesson "${wanted}"; "podlab learn" lists them`
      : `"${wanted}" could be any of ${matches.map(({ file }) => nameOf(file)).join(", ")}`,
  );
}

/** False if the learner left before the end. */
async function stepThrough(run: LessonRun, keyboard: Keyboard, terminal: Terminal): Promise<boolean> {
  /** Waits for an empty line, and meanwhile runs the learner's own commands. */
  const pause = async (offer: string): Promise<boolean> => {
    while (keyboard.isInteractive) {
      const text = await readCommand(keyboard, `[Enter ${offer}, q quits, or type a command] `);
      if (text === undefined || QUIT.test(text.trim())) return false;
      if (text.trim() === "") break;
      runTyped(sessionOf(run), text, terminal);
    }
    return true;
  };
  let wasFolded = false;
  for (const block of run.lesson.blocks) {
    if (block.folded && !wasFolded && !await pause("shows the answer")) return false;
    wasFolded = block.folded;
    enterBlock(run, block);
    const text = readable(block);
    if (text) terminal.out(`${text}\n\n`);
    if (block.type !== "console") continue;
    for (const command of block.commands) {
      terminal.out(`$ ${command.text}\n`);
      if (!await pause("runs it")) return false;
      runCommand(run, command, terminal);
      terminal.endLine();
    }
    terminal.out("\n");
  }
  return true;
}

/** Markdown reads well as it is, without the HTML that folds it. Output is never shown ahead of its command. */
function readable(block: Block): string {
  if (["console", "cluster", "experiments"].includes(block.type)) return "";
  if (block.type === "picture") return `${block.caption}\nTo see it, type: ${block.command}`;
  return block.type === "prose"
    ? block.markdown.replace(/<\/?(details|summary)>/g, "").trim()
    : block.markdown;
}
