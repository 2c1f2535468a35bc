/**
 * A short cut for the YAML that kubectl prints: block collections, and ASCII scalars of one line each.
 * A dump repeats most of its lines, so each is worked out once. All other text is left to the full parser.
 */
import { type Fields, setOwn } from "../base/records.ts";
import { slipIn } from "./causes.ts";
import { MAX_NESTING } from "./limits.ts";
import { resolveScalar, type Scalar } from "./scalars.ts";

/** What a line holds after its indentation and dashes. With no key, it is an item of a sequence. */
interface Line {
  key?: string;
  form: "scalar" | "{}" | "[]" | "nested";
  value: Scalar;
}

interface Cursor {
  text: string;
  /** The next character that is not indentation, and its column: -1 at the end of the text. */
  at: number;
  column: number;
  lines: Map<string, Line>;
}

const [SPACE, DASH] = [..." -"].map((char) => char.charCodeAt(0));
/** YAML allows a key no more characters than this. */
const LONGEST_LINE = 1024;
const MOST_LINES_KEPT = 50_000;

/** Makes a reader, which gives what the full parser would, or else undefined. */
export function plainBlockReader(): (text: string) => unknown {
  const lines = new Map<string, Line>();
  return (text) => {
    if (lines.size > MOST_LINES_KEPT) lines.clear();
    const cursor = { text, at: 0, column: 0, lines };
    enterLine(cursor, 0);
    const value = readValue(cursor, 1);
    return cursor.column < 0 ? value : undefined;
  };
}

function enterLine(cursor: Cursor, start: number): void {
  const { text } = cursor;
  let at = start;
  while (at < text.length && text.charCodeAt(at) === SPACE) at++;
  cursor.at = at;
  cursor.column = start < text.length ? at - start : -1;
}

function isAtItem({ text, at }: Cursor): boolean {
  return at + 1 < text.length && text.charCodeAt(at) === DASH && text.charCodeAt(at + 1) === SPACE;
}

function readValue(cursor: Cursor, depth: number): unknown {
  if (depth >= MAX_NESTING / 2) return undefined;
  if (isAtItem(cursor)) return readSequence(cursor, depth);
  const { column } = cursor;
  const line = takeLine(cursor);
  return line && (line.key === undefined ? inlineValue(line) : readMapping(cursor, line, column, depth));
}

function readSequence(cursor: Cursor, depth: number): unknown[] | undefined {
  const items: unknown[] = [];
  for (const { column } = cursor; cursor.column === column && isAtItem(cursor);) {
    cursor.at += 2;
    cursor.column += 2;
    const item = readValue(cursor, depth + 1);
    if (item === undefined) return undefined;
    items.push(item);
  }
  return items;
}

function readMapping(cursor: Cursor, first: Line, column: number, depth: number): Fields | undefined {
  const fields: Fields = {};
  for (let line: Line | undefined = first;; line = takeLine(cursor)) {
    if (line?.key === undefined || Object.hasOwn(fields, line.key)) return undefined;
    const hasBlock = line.form === "nested" &&
      (cursor.column > column || (cursor.column === column && isAtItem(cursor)));
    const value = hasBlock ? readValue(cursor, depth + 1) : inlineValue(line);
    if (value === undefined) return undefined;
    setOwn<unknown>(fields, line.key, value);
    if (cursor.column !== column) return fields;
  }
}

function inlineValue({ form, value }: Line): unknown {
  return form === "{}" ? {} : form === "[]" ? [] : value;
}

function takeLine(cursor: Cursor): Line | undefined {
  const { text, at, lines } = cursor;
  const end = text.indexOf("\n", at);
  if (end < 0 || end - at > LONGEST_LINE) return undefined;
  enterLine(cursor, end + 1);
  const written = text.slice(at, end);
  const known = lines.get(written);
  if (known) return known;
  const line = parseLine(written);
  if (line) lines.set(written, line);
  return line;
}

function parseLine(written: string): Line | undefined {
  const found = /^([\w.][!-~]*):(?: (?=.)|$)/.exec(written);
  if (!found) return parseInline(undefined, written);
  const key = plainScalar(found[1]);
  if (key === undefined || key === null) return undefined;
  const rest = written.slice(found[0].length);
  return rest === "" ? { key: String(key), form: "nested", value: null } : parseInline(String(key), rest);
}

function parseInline(key: string | undefined, text: string): Line | undefined {
  if (slipIn(text, false)) return undefined;
  if (text === "{}" || text === "[]") return { key, form: text, value: null };
  if (/^(?:"[ !#-[\]-~]*"|'[ -&(-~]*')$/.test(text)) return { key, form: "scalar", value: text.slice(1, -1) };
  const isPlain = /^(?:[\w./]|-+[\w.])[ -~]*$/.test(text) && !/: | #|[: ]$|^\.\.\./.test(text);
  const value = isPlain ? plainScalar(text) : undefined;
  return value === undefined ? undefined : { key, form: "scalar", value };
}

function plainScalar(text: string): Scalar | undefined {
  const value = resolveScalar(text);
  return typeof value === "number" && !Number.isFinite(value) ? undefined : value;
}
