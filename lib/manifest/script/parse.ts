/** The grammar of scripts: a subset of bash's. */
import { InputError } from "../../base/errors.ts";
import { normalizeText } from "../encoding.ts";
import {
  atEnd,
  type Cursor,
  fail,
  IncompleteError,
  nested,
  peek,
  take,
  unfinished,
  unsupported,
} from "./cursor.ts";
import { errorsToOutput, parseHeredocs, parseRedirect, skipBlanks } from "./parse_redirect.ts";
import { parseWord } from "./parse_word.ts";
import type {
  CompoundCommand,
  Pipeline,
  Redirect,
  Script,
  SimpleCommand,
  Stage,
  Statement,
  Word,
} from "./syntax.ts";

/** A whole unquoted word that could be reserved, or a bracket. */
const KEYWORD = /([a-z]+|[{}!]|\[\[)(?=[ \t\n;&|<>()]|$)|[()]/y;
const CLOSERS = ["then", "elif", "else", "fi", "do", "done", "}", ")"];
const UNSUPPORTED = ["case", "function", "select", "coproc", "[["];

/** Throws an InputError at the first fault. */
export function parse(text: string, file?: string): Script {
  return parseScript({
    text: normalizeText(text),
    file,
    line: 1,
    at: 0,
    depth: 0,
    heredocs: [],
    parseScript,
  });
}

/** Whether more lines must follow. */
export function isUnfinished(text: string): boolean {
  try {
    parse(text);
    // A last backslash joins the next line, unless it is escaped or in a comment.
    return /(?<!\\)(\\\\)*\\\n?$|\s\\[ \t]+\n?$/.test(text) && !/(^|\s)#[^\n'"]*\n?$/.test(text);
  } catch (error) {
    if (error instanceof InputError) return error instanceof IncompleteError;
    throw error;
  }
}

function parseScript(cursor: Cursor, closer?: ")"): Script {
  const { line } = cursor;
  const script = parseStatements(cursor);
  if (closer) expect(cursor, line, closer);
  else if (!atEnd(cursor)) unexpected(cursor);
  else parseHeredocs(cursor);
  return script;
}

function unexpected(cursor: Cursor): never {
  if (atEnd(cursor)) unfinished(cursor, cursor.line, "a command");
  const token = peek(cursor, /\w{1,20}|./y)?.[0] ?? "newline";
  return fail(cursor, `syntax error near unexpected token \`${token}'`);
}

function keyword(cursor: Cursor): string {
  skipBlanks(cursor);
  return peek(cursor, KEYWORD)?.[0] ?? "";
}

function accept(cursor: Cursor, word: string): boolean {
  return keyword(cursor) === word && take(cursor, KEYWORD) !== undefined;
}

/** `line` is where the construct began. */
function expect(cursor: Cursor, line: number, word: string): void {
  if (accept(cursor, word)) return;
  if (atEnd(cursor)) unfinished(cursor, line, `\`${word}'`);
  unexpected(cursor);
}

function skipNewlines(cursor: Cursor): void {
  for (skipBlanks(cursor); take(cursor, /\n/y); skipBlanks(cursor)) parseHeredocs(cursor);
}

function parseStatements(cursor: Cursor): Script {
  const script: Script = [];
  for (skipNewlines(cursor); !atEnd(cursor) && !CLOSERS.includes(keyword(cursor)); skipNewlines(cursor)) {
    script.push(parseStatement(cursor));
  }
  return script;
}

function parseStatement(cursor: Cursor): Statement {
  const pipelines = [parsePipeline(cursor)];
  for (let match; (match = take(cursor, /&&|\|\|/y));) {
    skipNewlines(cursor);
    pipelines.push({ ...parsePipeline(cursor), after: match[0] as Pipeline["after"] });
  }
  const end = take(cursor, /[;&]/y)?.[0];
  if (!end && !peek(cursor, /\n|$/y) && !CLOSERS.includes(keyword(cursor))) unexpected(cursor);
  const [{ stages }] = pipelines;
  if (end === "&" && (pipelines.length > 1 || stages.length > 1 || stages[0].type !== "simple")) {
    unsupported(cursor, "& after anything but a single command");
  }
  return { pipelines, background: end === "&" };
}

function parsePipeline(cursor: Cursor): Pipeline {
  let negated = false;
  while (accept(cursor, "!")) negated = !negated;
  const stages = [parseStage(cursor)];
  for (let match; (match = take(cursor, /\|&|\|(?!\|)/y));) {
    if (match[0] === "|&") stages.at(-1)!.redirects.push(errorsToOutput(cursor.line));
    skipNewlines(cursor);
    stages.push(parseStage(cursor));
  }
  return { negated, stages };
}

function parseStage(cursor: Cursor): Stage {
  const word = keyword(cursor);
  if (UNSUPPORTED.includes(word)) unsupported(cursor, `\`${word}'`);
  if (peek(cursor, /\(\(/y)) unsupported(cursor, "((...)) without a $");
  if (peek(cursor, /[\w-]+[ \t]*\([ \t]*\)/y)) unsupported(cursor, "defining a function");
  if (CLOSERS.includes(word)) unexpected(cursor);
  const { line } = cursor;
  const redirects: Redirect[] = [];
  const command = nested(cursor, () => parseCompound(cursor)) ?? parseSimple(cursor, redirects);
  do skipBlanks(cursor); while (parseRedirect(cursor, redirects));
  return { ...command, redirects, line };
}

function parseSimple(cursor: Cursor, redirects: Redirect[]): SimpleCommand {
  const command: SimpleCommand = { type: "simple", assignments: [], words: [] };
  const start = cursor.at;
  for (;; skipBlanks(cursor)) {
    if (parseRedirect(cursor, redirects)) continue;
    const assignment = command.words.length === 0 ? take(cursor, /([A-Za-z_]\w*)(\+?)=/y) : undefined;
    if (assignment && peek(cursor, /\(/y)) unsupported(cursor, "an array");
    const word = parseWord(cursor);
    if (assignment) {
      const [, name, appends] = assignment;
      command.assignments.push({
        name,
        value: appends ? [{ type: "variable", name, quoted: true }, ...word] : word,
      });
    } else if (word.length > 0) command.words.push(word);
    else return cursor.at > start ? command : unexpected(cursor);
  }
}

function parseCompound(cursor: Cursor): CompoundCommand | undefined {
  const { line } = cursor;
  const block = (closer?: string): Script => {
    const body = parseStatements(cursor);
    if (body.length === 0) unexpected(cursor);
    if (closer) expect(cursor, line, closer);
    return body;
  };
  if (accept(cursor, "{")) return { type: "group", subshell: false, body: block("}") };
  if (accept(cursor, "(")) return { type: "group", subshell: true, body: block(")") };
  if (accept(cursor, "for")) return { type: "for", ...parseForHead(cursor, line), body: block("done") };
  const until = accept(cursor, "until");
  if (until || accept(cursor, "while")) {
    return { type: "while", until, condition: block("do"), body: block("done") };
  }
  if (!accept(cursor, "if")) return undefined;
  const branches = [];
  do branches.push({ condition: block("then"), body: block() }); while (accept(cursor, "elif"));
  const otherwise = accept(cursor, "else") ? block() : [];
  expect(cursor, line, "fi");
  return { type: "if", branches, otherwise };
}

function parseForHead(cursor: Cursor, line: number): { name: string; words: Word[] } {
  skipBlanks(cursor);
  if (peek(cursor, /\(\(/y)) unsupported(cursor, "for ((...))");
  const [name] = take(cursor, /[A-Za-z_]\w*/y) ?? unexpected(cursor);
  skipNewlines(cursor);
  expect(cursor, line, "in");
  const words: Word[] = [];
  skipBlanks(cursor);
  for (let word; (word = parseWord(cursor)).length > 0; skipBlanks(cursor)) words.push(word);
  take(cursor, /;/y);
  skipNewlines(cursor);
  expect(cursor, line, "do");
  return { name, words };
}
