/** Redirections, and the bodies of heredocs. */
import { advance, atEnd, type Cursor, fail, peek, take, unfinished, unsupported, within } from "./cursor.ts";
import { literal, parseHeredocBody, parseWord } from "./parse_word.ts";
import type { Redirect } from "./syntax.ts";

/**
 * Skips blanks, continuations and a comment, up to the end of the line. Pasted text often has blanks at the
 * ends of its lines: unlike in bash, they spoil neither a continuation nor the line that ends a heredoc.
 */
export function skipBlanks(cursor: Cursor): void {
  while (take(cursor, /[ \t]+|\\[ \t]*\n|#[^\n]*/y));
}

export function errorsToOutput(line: number): Redirect {
  return { stream: 2, operator: ">&", target: [literal("1")], line };
}

/** Adds the redirection that starts here, if one does. */
export function parseRedirect(cursor: Cursor, redirects: Redirect[]): boolean {
  if (peek(cursor, /[<>]\(/y)) unsupported(cursor, "process substitution");
  const match = take(cursor, /(\d*|&(?=>))(<<<|<<-?|>>|>&|<|>)/y);
  if (!match) return false;
  const [, prefix, written] = match;
  const isInput = written.startsWith("<");
  const stream = /\d/.test(prefix) ? Number(prefix) : Number(!isInput);
  if (stream > 2 || isInput !== (stream === 0)) unsupported(cursor, `the redirection ${match[0]}`);
  skipBlanks(cursor);
  if (peek(cursor, /[<>]\(/y)) unsupported(cursor, "process substitution");
  const { at, line } = cursor;
  const target = parseWord(cursor);
  if (target.length === 0) fail(cursor, `syntax error: ${written} needs a word after it`);
  const redirect = { stream, operator: written.replace("-", "") as Redirect["operator"], target, line };
  redirects.push(redirect);
  if (prefix === "&") redirects.push(errorsToOutput(line));
  if (redirect.operator === "<<") {
    const word = cursor.text.slice(at, cursor.at);
    const delimiter = word.replace(/['"\\]/g, "");
    cursor.heredocs.push({ redirect, delimiter, quoted: delimiter !== word, stripTabs: written === "<<-" });
  }
  return true;
}

/** Reads the bodies that start here, just after a newline. */
export function parseHeredocs(cursor: Cursor): void {
  for (const { redirect, delimiter, quoted, stripTabs } of cursor.heredocs.splice(0)) {
    const { line } = cursor;
    const lines: string[] = [];
    for (;;) {
      if (atEnd(cursor)) unfinished(cursor, redirect.line, `a line that holds only ${delimiter}`);
      const written = take(cursor, /[^\n]*/y)![0];
      advance(cursor, 1);
      const text = stripTabs ? written.replace(/^\t+/, "") : written;
      if (text === delimiter || text.trimEnd() === delimiter) break;
      lines.push(text + "\n");
    }
    const body = lines.join("");
    redirect.target = quoted ? [literal(body)] : parseHeredocBody(within(cursor, body, line));
    redirect.line = line;
  }
}
