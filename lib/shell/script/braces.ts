/** Brace expansion: `{a,b}`, `{1..5}`, `{01..10..3}` and `{a..e}`. */
import { InputError } from "../../base/errors.ts";
import { MAX_SEQUENCE } from "./limits.ts";
import { literal } from "../../manifest/script/parse_word.ts";
import type { Word, WordPart } from "../../manifest/script/syntax.ts";

const MAX_BRACES = 100;

const bareText = (part: WordPart): string | undefined =>
  part.type === "text" && !part.quoted ? part.text : undefined;

export function expandBraces(word: Word): Word[] {
  if (!word.some((part) => bareText(part)?.includes("{"))) return [word];
  const pieces = word.flatMap((part) =>
    bareText(part)?.split(/([{,}])/).filter(Boolean).map((text) => literal(text, false)) ?? [part]
  );
  if (pieces.filter((part) => bareText(part) === "{").length > MAX_BRACES) {
    throw new InputError(`a word holds more than ${MAX_BRACES} unquoted braces`);
  }
  return expand(pieces);
}

function checkCount(count: number): void {
  if (count > MAX_SEQUENCE) throw new InputError(`braces expand to more than ${MAX_SEQUENCE} words`);
}

function expand(word: Word): Word[] {
  for (let open = 0; open < word.length; open++) {
    const group = bareText(word[open]) === "{" ? groupAt(word, open) : undefined;
    if (!group) continue;
    const [choices, tails] = [group.choices.flatMap(expand), expand(word.slice(group.close + 1))];
    checkCount(choices.length * tails.length);
    return choices.flatMap((choice) => tails.map((tail) => [...word.slice(0, open), ...choice, ...tail]));
  }
  return [word];
}

/** Undefined when the brace is an ordinary character. */
function groupAt(word: Word, open: number): { choices: Word[]; close: number } | undefined {
  const choices: Word[] = [[]];
  for (let at = open + 1, depth = 0; at < word.length; at++) {
    const text = bareText(word[at]);
    if (text === "}" && depth === 0) {
      if (choices.length > 1) return { choices, close: at };
      const items = at === open + 2 ? sequence(bareText(word[open + 1]) ?? "") : undefined;
      return items && { choices: items.map((item) => [literal(item)]), close: at };
    }
    if (text === "," && depth === 0) choices.push([]);
    else choices.at(-1)!.push(word[at]);
    depth += text === "{" ? 1 : text === "}" ? -1 : 0;
  }
  return undefined;
}

function sequence(text: string): string[] | undefined {
  const numbers = /^(-?\d{1,15})\.\.(-?\d{1,15})(?:\.\.-?(\d{1,15}))?$/.exec(text);
  const match = numbers ?? /^([a-z])\.\.([a-z])(?:\.\.-?(\d{1,15}))?$/i.exec(text);
  if (!match) return undefined;
  const ends = match.slice(1, 3);
  const [first, last] = ends.map((end) => numbers ? Number(end) : end.charCodeAt(0));
  const step = (Number(match[3]) || 1) * (last < first ? -1 : 1);
  const length = Math.floor((last - first) / step) + 1;
  checkCount(length);
  const width = ends.some((end) => /^-?0\d/.test(end)) ? Math.max(ends[0].length, ends[1].length) : 0;
  return Array.from({ length }, (_, index) => first + index * step).map((value) =>
    numbers ? padNumber(String(value), width) : String.fromCharCode(value)
  );
}

/** Pads with zeros after any sign. */
export function padNumber(text: string, width: number): string {
  return text.replace(/^[-+]?/, (sign) => sign + "0".repeat(Math.max(0, width - text.length)));
}
