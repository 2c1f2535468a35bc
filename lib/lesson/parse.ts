/** Reads a lesson's Markdown into blocks. */
import { InputError, type Position } from "../base/errors.ts";
import { normalizeText } from "../manifest/encoding.ts";
import { isComplete } from "../shell/session.ts";
import { parseCluster, parseExpectation, parseExperiments, parsePicture } from "./directives.ts";
import type { Block, Content, Lesson, LessonCommand, Need } from "./lesson.ts";

const FENCE = /^( *)(`{3,}|~{3,}) *([^`\s]*)[^`]*$/;
const DIRECTIVE = /^\s*<!--\s*([a-z-]+):(.*)-->\s*$/;
const FILE_NAME = /^(?:#|\/\/) *([\w./-]+\.\w+) *$/;
const FILE_LANGUAGES = ["yaml", "yml", "json", "csv", "sh"];

export function parseLesson(source: string, file: string): Lesson {
  const text = normalizeText(source);
  const lines = text.split("\n");
  const blocks: Block[] = [];
  let folds = 0;
  let challenge: Block["challenge"];
  let needs: Need | undefined;
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    const position = { file, line: start + 1 };
    const [, indent, marks, language] = FENCE.exec(lines[start]) ?? [];
    if (lines[start].trimStart().startsWith("![") && directiveIn(lines[start + 1]).name === "picture") end++;
    const { name, argument } = directiveIn(lines[end]);
    let content: Content | undefined;
    if (marks) {
      do end++; while (
        end < lines.length && !(lines[end].trim() === marks && lines[end].indexOf(marks) < indent.length + 4)
      );
      if (end === lines.length) throw new InputError("this fence is never closed", position);
      const body = lines.slice(start + 1, end).map((line) =>
        (line.startsWith(indent) ? line.slice(indent.length) : line).trimEnd()
      );
      if (language === "console") {
        const commands = parseCommands(body, position);
        content = { type: "console", commands, expectations: [], needs, indent };
        needs = undefined;
      } else content = parseFence(language, body);
    } else if (name === "cluster") content = parseCluster(argument, position);
    else if (name === "experiment") content = parseExperiments(argument, position);
    else if (name === "picture") content = parsePicture(lines[start], argument, position);
    else if (name === "needs" && (argument === "kubelet" || argument === "time")) needs = argument;
    else if (name) {
      const holds = parseExpectation(name, argument, position);
      const transcript = blocks.findLast((block) => block.type === "console");
      if (!transcript) throw new InputError("an expectation needs a console fence before it", position);
      transcript.expectations.push({ directive: `${name}: ${argument}`, line: start + 1, holds });
    } else {
      if (/<!--\s*(expect|experiment:|cluster:|needs:|picture:)/.test(lines[start])) {
        throw new InputError("a directive must have one whole line to itself", position);
      }
      content = { type: "prose" };
      if (/^\s*<details/.test(lines[start])) folds++;
      if (/^## /.test(lines[start])) challenge = lines[start].trim() === "## Challenge" ? "task" : undefined;
      if (challenge && folds > 0) challenge = "solution";
      else if (challenge === "solution") challenge = undefined;
    }
    if (content) {
      const markdown = lines.slice(start, end + 1).join("\n");
      add(blocks, {
        ...content,
        line: start + 1,
        markdown,
        folded: folds > 0,
        ...challenge && { challenge },
      });
    }
    if (!marks && folds > 0 && lines[start].includes("</details>")) folds--;
  }
  return { file, text, title: /^# (.+)/m.exec(text)?.[1].trim() ?? file, blocks };
}

function directiveIn(line = ""): { name?: string; argument: string } {
  const [, name, argument = ""] = DIRECTIVE.exec(line) ?? [];
  return { name, argument: argument.trim() };
}

/** Neighbouring prose is one block. */
function add(blocks: Block[], block: Block): void {
  const last = blocks.at(-1);
  const isAlike = last?.folded === block.folded && last.challenge === block.challenge;
  if (block.type === "prose" && last?.type === "prose" && isAlike) {
    last.markdown += "\n" + block.markdown;
  } else blocks.push(block);
}

function parseFence(language: string, [first = "", ...rest]: string[]): Content {
  const name = FILE_NAME.exec(first)?.[1];
  const text = rest.map((line) => line + "\n").join("");
  if (name?.startsWith("lib/") && language === "ts") return { type: "excerpt", path: name, text };
  if (!name || !FILE_LANGUAGES.includes(language)) return { type: "prose" };
  // Where the name is a comment of the file's own language it stays, so that errors count lines as the reader does.
  return { type: "file", name, text: ["json", "csv"].includes(language) ? text : `${first}\n${text}` };
}

function parseCommands(body: string[], { file, line: fenceLine }: Required<Position>): LessonCommand[] {
  const commands: LessonCommand[] = [];
  for (let at = 0; at < body.length;) {
    const line = fenceLine + 1 + at;
    if (!body[at].startsWith("$ ")) {
      throw new InputError('a console fence must start with "$ "', { file, line });
    }
    let text = body[at++].slice(2);
    while (!isComplete(text)) {
      if (at === body.length) throw new InputError("this command never ends", { file, line });
      text += "\n" + body[at++];
    }
    const first = at;
    while (at < body.length && !body[at].startsWith("$ ")) at++;
    commands.push({ text, line, output: body.slice(first, at), outputLine: fenceLine + 1 + first });
  }
  return commands;
}
