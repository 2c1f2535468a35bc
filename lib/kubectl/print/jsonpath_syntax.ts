/** Reads kubectl's JSONPath templates: text, with expressions in braces. */
import { InputError } from "../../base/errors.ts";

/** A template that cannot be read, or that does not fit the data. */
export class JsonPathError extends InputError {
  override name = "JsonPathError";
}

/** Turns one list of values into the next. */
export type Step =
  | { type: "literal"; value: string | number | boolean }
  | { type: "field"; name: string }
  | { type: "children" | "descendants" }
  | { type: "index"; index: number }
  | { type: "slice"; start?: number; end?: number; stride?: number }
  | { type: "union"; paths: Path[] }
  | { type: "filter"; left: Path; operator?: string; right: Path };

export type Path = Step[];

/** Prints the values of `path`; or, with a `body`, runs that on each of them. */
interface Action {
  path: Path;
  body?: Template;
}

export type Template = Action[];

export const MAX_TEMPLATE_LENGTH = 10_000;
const MAX_NESTING = 20;

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/ys;
const FIELD = /\.(?:[^\s.,[\]$@{}\\]|\\.)*/ys;
const NUMBER = /[+-]?\d+(?:\.\d+)?/y;
const WORD = /[\p{L}\d_]+/uy;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", a: "\x07", b: "\b", f: "\f", v: "\v" };

function fail(why: string): never {
  throw new JsonPathError(why);
}

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** Where the first of `wanted` stands, outside quotes and inner brackets; -1 when none does. */
function findOutside(text: string, from: number, wanted: string): number {
  for (let at = from, depth = 0; at < text.length; at++) {
    const char = text[at];
    if (wanted.includes(char) && (depth === 0 || char === "}")) return at;
    if (char === "\\") at++;
    else if (char === "[") depth++;
    else if (char === "]") depth--;
    else if (char === '"' || char === "'") {
      at += (matchAt(QUOTED, text, at) ?? fail("unterminated quoted string")).length - 1;
    }
  }
  return -1;
}

/** Throws a JsonPathError. A `range` with no `end` runs to the end of the template. */
export function parseTemplate(text: string): Template {
  if (text.length > MAX_TEMPLATE_LENGTH) {
    fail(`the template is longer than ${MAX_TEMPLATE_LENGTH} characters`);
  }
  const open: Template[] = [[]];
  for (let at = 0; at < text.length;) {
    const current = open.at(-1)!;
    const brace = text.indexOf("{", at);
    if (brace !== at) {
      const value = text.slice(at, brace < 0 ? undefined : brace);
      current.push({ path: [{ type: "literal", value }] });
      at += value.length;
      continue;
    }
    const close = findOutside(text, at, "}");
    if (close < 0) fail("unclosed action");
    const source = text.slice(at + 1, close).trim();
    at = close + 1;
    if (source === "end") {
      open.pop();
      if (open.length === 0) fail("not in range, nothing to end");
    } else if (/^range\b/.test(source)) {
      const body: Template = [];
      current.push({ path: parsePath(source.slice("range".length), 0), body });
      if (open.push(body) > MAX_NESTING) fail(`ranges nest deeper than ${MAX_NESTING}`);
    } else current.push({ path: parsePath(source, 0) });
  }
  return open[0];
}

/** One path, as `--sort-by` and custom columns take it: the braces and the first dot are optional. */
export function parseRelaxedPath(text: string): Path {
  const [, braced, bare] = /^(?:\{\.?([^{}]+)\}|\.?([^{}]+))$/.exec(text) ??
    fail(
      "unexpected path string, expected a 'name1.name2' or '.name1.name2' or '{name1.name2}' or '{.name1.name2}'",
    );
  return parseTemplate(`{.${braced ?? bare}}`)[0].path;
}

function parsePath(text: string, depth: number): Path {
  if (depth > MAX_NESTING) fail(`brackets nest deeper than ${MAX_NESTING}`);
  const path: Path = [];
  for (let at = 0; at < text.length;) {
    const [length, steps] = readStep(text, at, depth);
    path.push(...steps);
    at += length;
  }
  return path;
}

function readStep(text: string, at: number, depth: number): [length: number, steps: Path] {
  const char = text[at];
  if (" @$".includes(char)) return [1, []];
  if (text.startsWith("..", at)) {
    if (text.startsWith("..", at + 2)) fail("invalid multiple recursive descent");
    // The second dot also starts the name that follows, if one does.
    return [matchAt(WORD, text, at + 2) ? 1 : 2, [{ type: "descendants" }]];
  }
  if (char === "[") {
    const close = findOutside(text, at + 1, "]");
    if (close < 0) fail(text[at + 1] === "?" ? "unterminated filter" : "unterminated array");
    return [close + 1 - at, parseBrackets(text.slice(at + 1, close), depth + 1)];
  }
  const field = matchAt(FIELD, text, at);
  if (field === ".*") return [2, [{ type: "children" }]];
  if (field) return [field.length, [{ type: "field", name: field.slice(1).replaceAll("\\", "") }]];
  const [source, value] = readLiteral(text, at);
  return [source.length, [{ type: "literal", value }]];
}

function readLiteral(text: string, at: number): [source: string, value: string | number | boolean] {
  const quoted = matchAt(QUOTED, text, at);
  if (quoted) return [quoted, unquote(quoted)];
  const number = matchAt(NUMBER, text, at);
  if (number) return [number, Number(number)];
  const word = matchAt(WORD, text, at);
  if (word === "true" || word === "false") return [word, word === "true"];
  if (word) fail(`unrecognized identifier ${word}`);
  const code = text.charCodeAt(at).toString(16).toUpperCase().padStart(4, "0");
  return fail(`unrecognized character in action: U+${code} '${text[at]}'`);
}

function unquote(quoted: string): string {
  return quoted.slice(1, -1).replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|.)/gs, (_, escape: string) => {
    if (escape.length > 1) return String.fromCharCode(parseInt(escape.slice(1), 16));
    if (`\\"'`.includes(escape)) return escape;
    return ESCAPES[escape] ?? fail(`unquote string ${quoted} error invalid syntax`);
  });
}

function parseBrackets(inside: string, depth: number): Path {
  if (inside.startsWith("?(")) return [parseFilter(inside, depth)];
  if (inside.includes(",")) {
    return [{ type: "union", paths: inside.split(",").map((part) => parseBrackets(part.trim(), depth)) }];
  }
  // As in kubectl, a dot in a quoted name still needs its backslash.
  if (/^'[^']*'$/.test(inside)) return parsePath(`.${inside.slice(1, -1)}`, depth);
  if (inside === "*") return [{ type: "slice" }];
  if (!/^(-?\d+)?(:(-?\d+)?){0,2}$/.test(inside)) fail(`invalid array index ${inside}`);
  if (!inside.includes(":")) return [{ type: "index", index: Number(inside) }];
  const [start, end, stride] = inside.split(":").map((part) => part === "" ? undefined : Number(part));
  return [{ type: "slice", start, end, stride }];
}

function parseFilter(inside: string, depth: number): Step {
  if (!inside.endsWith(")")) fail("unterminated filter");
  const test = inside.slice(2, -1);
  const at = findOutside(test, 0, "!<>=");
  if (at < 0) return { type: "filter", left: parsePath(test, depth), right: [] };
  const operator = matchAt(/[!<>=]+/y, test, at)!;
  const [left, right] = [test.slice(0, at), test.slice(at + operator.length)];
  return { type: "filter", left: parsePath(left, depth), operator, right: parsePath(right, depth) };
}
