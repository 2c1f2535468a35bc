/**
 * Go's regular expressions. A RegExp can take exponential time where Go's takes linear, so RegExps
 * judge single characters only, and the search here tries each state once at each position.
 */
import { lack, spend } from "./values.ts";

/** Matches at `at`, if `test` is absent or holds, and goes on to each of `next` in turn. With none, it is the end. */
interface State {
  test?: RegExp;
  next: State[];
}
/** A part of a pattern: given what follows it, its first state. */
type Part = (next: State) => State;

const TOKEN =
  /\(\?(?::|P?<\w+>)|(?:[*+?]|\{\d+(?:,\d*)?\})\??|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\\x[\da-f]{2}|\\.|./gisu;
const REPEAT = /^(?:([*+?])|\{(\d+)(,(\d*))?\})(\?)?$/;
const CLASSES: Record<string, string> = {
  "[:alpha:]": "A-Za-z",
  "[:alnum:]": "A-Za-z0-9",
  "[:digit:]": "0-9",
  "[:lower:]": "a-z",
  "[:upper:]": "A-Z",
  "[:xdigit:]": "0-9A-Fa-f",
  "[:space:]": "\\t-\\r ",
  "\\s": "\\t\\n\\f\\r ",
};
const ATOMS: Record<string, string> = {
  ".": "[^\\n]",
  "\\A": "^",
  "\\z": "$",
  "\\s": "[\\t\\n\\f\\r ]",
  "\\S": "[^\\t\\n\\f\\r ]",
};

function compile(pattern: string): State {
  const unread = (): never => lack(`it has the regular expression ${JSON.stringify(pattern)}`);
  const flags = pattern.startsWith("(?i)") ? "iuy" : "uy";
  const tokens = [...pattern.replace(/^\(\?i\)/, "").match(TOKEN) ?? []].reverse();

  function choice(): Part {
    const branches: Part[][] = [[]];
    while (tokens.length > 0 && tokens.at(-1) !== ")") {
      const token = tokens.pop()!;
      if (token === "|") branches.push([]);
      else branches.at(-1)!.push(repeated(token.startsWith("(") ? group() : atom(token)));
    }
    return (next) => ({ next: branches.map((parts) => parts.reduceRight((rest, part) => part(rest), next)) });
  }
  function group(): Part {
    const inner = choice();
    return tokens.pop() === ")" ? inner : unread();
  }
  function atom(token: string): Part {
    if (REPEAT.test(token) || token === "[") unread();
    const source = ATOMS[token] ?? token.replace(/\[:\w+:\]|\\.|^[{}\]]$/gs, (piece) => {
      if (piece in CLASSES) return CLASSES[piece];
      if (/^\\[dDwWbBfnrtvx]$/.test(piece)) return piece;
      return /^\\?[ -/:-@[-`{-~]$/.test(piece) ? `\\x${piece.at(-1)!.charCodeAt(0).toString(16)}` : unread();
    }).replace(/(\\[dw])-/g, "$1\\x2d");
    try {
      const test = new RegExp(source, flags);
      return (next) => (spend(1), { test, next: [next] });
    } catch {
      return unread();
    }
  }
  function repeated(part: Part): Part {
    const [token, sign, from, comma, to, lazy] = REPEAT.exec(tokens.at(-1) ?? "") ?? [];
    if (token === undefined) return part;
    tokens.pop();
    const least = sign ? Number(sign === "+") : Number(from);
    const most = sign === "?" ? 1 : sign || to === "" ? Infinity : Number(comma ? to : from);
    if (least > most || least > 1000 || (most > 1000 && most < Infinity)) unread();
    const either = (more: State, enough: State) => lazy ? [enough, more] : [more, enough];
    return (next) => {
      spend(least + 1);
      let first: State = { next: [next] };
      if (most === Infinity) first.next = either(part(first), next);
      else for (let i = least; i < most; i++) first = { next: either(part(first), next) };
      for (let i = 0; i < least; i++) first = part(first);
      return first;
    };
  }
  const whole = choice();
  return tokens.length > 0 ? unread() : whole({ next: [] });
}

const compiled = new Map<string, State>();

/** The start and end of the first match at or after `from`. */
function search(first: State, text: string, from: number): [number, number] | undefined {
  const tried = new Map<number, Set<State>>();
  for (let start = from; start <= text.length; start += text.codePointAt(start)! > 0xffff ? 2 : 1) {
    const stack: [State, number][] = [[first, start]];
    while (stack.length > 0) {
      const [state, at] = stack.pop()!;
      const here = tried.get(at) ?? new Set();
      if (here.has(state)) continue;
      tried.set(at, here.add(state));
      spend(1);
      if (state.next.length === 0) return [start, at];
      if (state.test) state.test.lastIndex = at;
      if (state.test?.test(text) === false) continue;
      for (const next of state.next.toReversed()) stack.push([next, state.test?.lastIndex ?? at]);
    }
  }
}

/** Up to `most` matches that do not overlap; all if `most` is negative. */
export function findMatches(text: string, pattern: string, most: number): string[] {
  if (compiled.size > 1000) compiled.clear();
  if (!compiled.has(pattern)) compiled.set(pattern, compile(pattern));
  const found: string[] = [];
  for (let from = 0, lastEnd = -1; found.length !== most;) {
    const match = search(compiled.get(pattern)!, text, from);
    if (match === undefined) break;
    const [start, end] = match;
    if (end > lastEnd) found.push(text.slice(start, end));
    lastEnd = end;
    from = end > start ? end : end + (text.codePointAt(end)! > 0xffff ? 2 : 1);
  }
  return found;
}
