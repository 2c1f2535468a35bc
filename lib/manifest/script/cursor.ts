/** The parser's place in a script. */
import { InputError } from "../../base/errors.ts";
import { countLines } from "../source.ts";
import type { Redirect, Script } from "./syntax.ts";

/** Substitutions, brackets and blocks inside one another. */
export const MAX_SCRIPT_NESTING = 100;

/** A syntax error that more lines could mend. */
export class IncompleteError extends InputError {}

/** A heredoc whose body starts after the next newline. */
interface Heredoc {
  redirect: Redirect;
  delimiter: string;
  quoted: boolean;
  stripTabs: boolean;
}

export interface Cursor {
  text: string;
  file?: string;
  at: number;
  line: number;
  depth: number;
  heredocs: Heredoc[];
  /** Words hold scripts and scripts hold words: this saves their parsers from importing each other. */
  parseScript(cursor: Cursor, closer?: ")"): Script;
}

/** A cursor on text that was taken out of the script, such as a heredoc's body. */
export function within(cursor: Cursor, text: string, line: number): Cursor {
  return { ...cursor, text, line, at: 0, heredocs: [] };
}

export function atEnd({ text, at }: Cursor): boolean {
  return at >= text.length;
}

/** `pattern` must be sticky. */
export function peek({ text, at }: Cursor, pattern: RegExp): RegExpExecArray | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text) ?? undefined;
}

export function advance(cursor: Cursor, length: number): string {
  const text = cursor.text.slice(cursor.at, cursor.at += length);
  cursor.line += countLines(text);
  return text;
}

export function take(cursor: Cursor, pattern: RegExp): RegExpExecArray | undefined {
  const match = peek(cursor, pattern);
  if (match) advance(cursor, match[0].length);
  return match;
}

export function fail({ file, line }: Cursor, detail: string): never {
  throw new InputError(detail, { file, line });
}

export function unsupported(cursor: Cursor, what: string): never {
  return fail(cursor, `${what} is not supported in Podlab's scripts`);
}

/** `line` is where the unfinished thing began. */
export function unfinished({ file }: Cursor, line: number, wanted: string): never {
  throw new IncompleteError(`syntax error: unexpected end of file while looking for ${wanted}`, {
    file,
    line,
  });
}

export function nested<T>(cursor: Cursor, parse: () => T): T {
  if (++cursor.depth > MAX_SCRIPT_NESTING) {
    fail(cursor, `the script is nested more than ${MAX_SCRIPT_NESTING} deep`);
  }
  const result = parse();
  cursor.depth--;
  return result;
}
