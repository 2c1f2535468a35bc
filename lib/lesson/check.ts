/** Compares a lesson with what really happens, and rewrites it to match. */
import type { Block, Lesson, LessonCommand } from "./lesson.ts";
import { runLesson } from "./run.ts";
import type { SessionMaker } from "./steps.ts";

/** Each message starts with the lesson's file and line. */
export interface Verdict {
  /** Outputs that differ, which rewriting mends. */
  stale: string[];
  /** Expectations and excerpts that fail, which only an author can mend. */
  broken: string[];
  rewritten: string;
  /** What each picture should hold, by its path. */
  drawn: Map<string, string>;
}

/** `sources` holds the text of each quoted file, by its path. */
export function checkLesson(
  lesson: Lesson,
  sources: ReadonlyMap<string, string>,
  open?: SessionMaker,
): Verdict {
  const drawn = new Map<string, string>();
  const outputs = runLesson(lesson, ({ path }, svg) => drawn.set(path, svg), open);
  const [stale, broken]: string[][] = [[], []];
  const lines = lesson.text.split("\n");
  let growth = 0;
  for (const block of lesson.blocks) {
    if (block.type === "excerpt" && !isExcerpt(block.text, sources.get(block.path) ?? "")) {
      broken.push(`${lesson.file}:${block.line}: this is not a verbatim excerpt of ${block.path}`);
    }
    if (block.type !== "console") continue;
    for (const command of block.commands) {
      const actual = outputs.get(command)!;
      const difference = diff(command, actual);
      if (!difference) continue;
      stale.push(`${lesson.file}:${difference}`);
      const indented = actual.map((line) => line && block.indent + line);
      lines.splice(command.outputLine - 1 + growth, command.output.length, ...indented);
      growth += actual.length - command.output.length;
    }
    const output = block.commands.flatMap((command) => outputs.get(command)!).join("\n");
    for (const { holds, line, directive } of block.expectations) {
      if (!holds(output)) {
        broken.push(`${lesson.file}:${line}: failed ${directive}\n${output.replace(/^/gm, "    ")}`);
      }
    }
  }
  return { stale, broken, rewritten: lines.join("\n"), drawn };
}

export function quotedPaths(blocks: Block[]): string[] {
  return blocks.flatMap((block) => block.type === "excerpt" ? [block.path] : []);
}

export function picturePaths(blocks: Block[]): string[] {
  return blocks.flatMap((block) => block.type === "picture" ? [block.path] : []);
}

/** Whole lines in a row, which may all have lost the same indentation. */
function isExcerpt(excerpt: string, source: string): boolean {
  const [wanted, lines] = [excerpt.trimEnd().split("\n"), source.split("\n")];
  return wanted[0] !== "" && lines.some((first, start) => {
    const indent = " ".repeat(Math.max(0, first.length - wanted[0].length));
    return wanted.every((line, index) => lines[start + index] === (line && indent + line));
  });
}

/** The first line that differs, then all that stands between the common start and the common end. */
function diff({ text, output: shown, outputLine }: LessonCommand, actual: string[]): string | undefined {
  const shortest = Math.min(shown.length, actual.length);
  let [head, tail] = [0, 0];
  while (head < shortest && shown[head] === actual[head]) head++;
  if (head === shown.length && head === actual.length) return undefined;
  while (head + tail < shortest && shown.at(-1 - tail) === actual.at(-1 - tail)) tail++;
  const changed = (lines: string[], sign: string): string[] =>
    lines.slice(head, lines.length - tail).map((line) => `${sign} ${line}`);
  const heading = `${outputLine + head}: the output differs (- lesson, + actual)\n  $ ${text.split("\n")[0]}`;
  return [heading, ...changed(shown, "-"), ...changed(actual, "+")].join("\n");
}
