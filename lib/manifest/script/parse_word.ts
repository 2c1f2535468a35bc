/** Words: quotes, escapes, and everything that starts with a dollar. */
import { unescape } from "./escapes.ts";
import {
  advance,
  atEnd,
  type Cursor,
  nested,
  peek,
  take,
  unfinished,
  unsupported,
  within,
} from "./cursor.ts";
import type { Script, Word, WordPart } from "./syntax.ts";

/** The rules of one kind of text. */
interface Context {
  quoted: boolean;
  /** A run of characters with no special meaning. */
  ordinary: RegExp;
  /** What a backslash escapes. */
  escape: RegExp;
  end?: RegExp;
}

const BARE: Context = {
  quoted: false,
  ordinary: /[^ \t\n;&|<>()'"\\$`]+/y,
  escape: /\\(.)/sy,
  end: /[ \t\n;&|<>()]/y,
};
const DOUBLE_QUOTED: Context = { quoted: true, ordinary: /[^"\\$`]+/y, escape: /\\(["\\$`])/y, end: /"/y };
const HEREDOC: Context = { quoted: true, ordinary: /[^\\$`]+/y, escape: /\\([\\$`])/y };
const OPERAND: Context = { quoted: false, ordinary: /[^}'"\\$`]+/y, escape: /\\(.)/sy, end: /\}/y };
const ARITHMETIC: Context = { quoted: true, ordinary: /[^()\\$`]+/y, escape: /\\([\\$`])/y, end: /[()]/y };

export const literal = (text: string, quoted = true): WordPart => ({ type: "text", text, quoted });

/** Empty when no word starts here. */
export function parseWord(cursor: Cursor): Word {
  return parseParts(cursor, BARE);
}

export function parseHeredocBody(cursor: Cursor): Word {
  return parseParts(cursor, HEREDOC);
}

function parseParts(cursor: Cursor, context: Context): Word {
  const { quoted, ordinary, escape, end } = context;
  const parts: Word = [];
  while (!atEnd(cursor) && !(end && peek(cursor, end))) {
    let match;
    if ((match = take(cursor, ordinary))) parts.push(literal(match[0], quoted));
    else if (take(cursor, /\\\n/y)) continue;
    else if ((match = take(cursor, escape))) parts.push(literal(match[1]));
    else if (!quoted && peek(cursor, /\$?['"]/y)) {
      for (const part of parseQuotes(cursor)) parts.push(part);
    } else {parts.push(
        nested(cursor, () => parseExpansion(cursor, quoted)) ?? literal(advance(cursor, 1), quoted),
      );}
  }
  return parts;
}

function parseQuotes(cursor: Cursor): Word {
  const { line } = cursor;
  if (take(cursor, /\$?"/y)) return [literal(""), ...parseUpTo(cursor, DOUBLE_QUOTED, '"')];
  const match = take(cursor, /'([^']*)'|\$'((?:[^'\\]|\\.)*)'/sy) ??
    unfinished(cursor, line, "the closing '");
  return [literal(match[1] ?? unescape(match[2], "format"))];
}

function parseUpTo(cursor: Cursor, context: Context, closer: string): Word {
  const { line } = cursor;
  const parts = parseParts(cursor, context);
  if (advance(cursor, 1) !== closer) unfinished(cursor, line, `the closing ${closer}`);
  return parts;
}

function parseExpansion(cursor: Cursor, quoted: boolean): WordPart | undefined {
  const { line } = cursor;
  if (take(cursor, /\$\(\(/y)) return { type: "arithmetic", expression: parseArithmetic(cursor), quoted };
  if (take(cursor, /\$\(/y)) return { type: "command", body: parseSubstitution(cursor), quoted };
  if (take(cursor, /\$\{/y)) return parseBraced(cursor, quoted);
  if (peek(cursor, /`/y)) {
    const [, text] = take(cursor, /`((?:[^`\\]|\\.)*)`/sy) ?? unfinished(cursor, line, "the closing `");
    const body = cursor.parseScript(within(cursor, text.replace(/\\([\\$`])/g, "$1"), line));
    return { type: "command", body, quoted };
  }
  const name = take(cursor, /\$([A-Za-z_]\w*|[\d?!#@*$-])/y)?.[1];
  return name === undefined ? undefined : { type: "variable", name, quoted };
}

/** Heredocs that wait outside do not start at a newline inside. */
function parseSubstitution(cursor: Cursor): Script {
  const waiting = cursor.heredocs.splice(0);
  const body = cursor.parseScript(cursor, ")");
  cursor.heredocs.unshift(...waiting);
  return body;
}

function parseBraced(cursor: Cursor, quoted: boolean): WordPart {
  const measured = take(cursor, /#([A-Za-z_]\w*)\}/y);
  if (measured) return { type: "variable", name: measured[1], operator: "length", quoted };
  const [, name, operator] = take(cursor, /([A-Za-z_]\w*|\d+|[?!#])(?:(?=\})|(:?[-=+?]|##?|%%?))/y) ??
    unsupported(cursor, "this form of ${...}");
  return { type: "variable", name, operator, operand: parseUpTo(cursor, OPERAND, "}"), quoted };
}

function parseArithmetic(cursor: Cursor): Word {
  const { line } = cursor;
  const parts: Word = [];
  for (let open = 0;;) {
    for (const part of parseParts(cursor, ARITHMETIC)) parts.push(part);
    if (open === 0 && take(cursor, /\)\)/y)) return parts;
    if (atEnd(cursor)) unfinished(cursor, line, "the closing ))");
    const bracket = advance(cursor, 1);
    open += bracket === "(" ? 1 : -1;
    parts.push(literal(bracket));
  }
}
