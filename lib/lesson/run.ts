/** Runs a lesson, a step at a time or whole. */
import { InputError } from "../api/errors.ts";
import { createWorld } from "../cluster/bootstrap.ts";
import { isNodeShape } from "../cluster/node_sets.ts";
import { parseManifests } from "../manifest/documents.ts";
import type { Files, Io, Session } from "../shell/command.ts";
import { memoryFiles } from "../shell/memory_files.ts";
import { createSession, runScript } from "../shell/session.ts";
import type { Block, Lesson, LessonCommand, Picture } from "./lesson.ts";

/** Files last for the whole lesson, and a session until the next `cluster:` directive. */
export interface LessonRun {
  lesson: Lesson;
  files: Files;
  session?: Session;
}

export function startLesson(lesson: Lesson, files: Files = memoryFiles()): LessonRun {
  return { lesson, files };
}

/** The lab, unless a directive has asked for another cluster. */
export function sessionOf(run: LessonRun): Session {
  return run.session ??= createSession(createWorld({}), run.files);
}

/** Does what a block does on being reached: defines its file, or starts its cluster. It runs no command. */
export function enterBlock(run: LessonRun, block: Block): void {
  if (block.type === "file") run.files.write(block.name, block.text);
  if (block.type !== "cluster") return;
  const { nodes = "lab", seed } = block;
  try {
    const isNamed = nodes === "lab" || nodes === "none" || isNodeShape(nodes);
    const world = createWorld({ seed, nodes: isNamed ? nodes : parseManifests(run.files.read(nodes)) });
    run.session = createSession(world, run.files);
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

/** Gives an SVG. It draws in a session of its own, so that the lesson's `$?` stays as it was. */
export function drawPicture(run: LessonRun, { command, line }: Block & Picture): string {
  let [svg, complaint] = ["", ""];
  const io: Io = { out: (text) => void (svg += text), err: (text) => void (complaint += text) };
  const code = runScript(createSession(sessionOf(run).world, run.files), `${command} -o svg\n`, io);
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
): Map<LessonCommand, string[]> {
  const run = startLesson(lesson);
  const outputs = new Map<LessonCommand, string[]>();
  let printed = "";
  const write = (text: string): void => void (printed += text);
  for (const block of lesson.blocks) {
    enterBlock(run, block);
    if (block.type === "picture") onPicture?.(block, drawPicture(run, block));
    for (const command of block.type === "console" ? block.commands : []) {
      printed = "";
      runCommand(run, command, { out: write, err: write });
      outputs.set(
        command,
        printed === "" ? [] : printed.replace(/\n$/, "").split("\n").map((line) => line.trimEnd()),
      );
    }
  }
  return outputs;
}
