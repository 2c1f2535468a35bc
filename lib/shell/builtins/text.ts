/** The small text tools: cat, head, tail, wc, cut and tr. */
import { sum } from "../../base/numbers.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import type { Shell } from "../programs.ts";
import { parseOptions, readEach, readLines, takeInput, wholeNumber, writeLines } from "./builtin.ts";
import { unescape } from "../../manifest/script/escapes.ts";
import { expandClasses } from "./regex.ts";

export function cat(words: string[], shell: Shell): void {
  for (const { text } of readEach(shell, parseOptions(words, "").args)) shell.out(text);
}

export function head(words: string[], shell: Shell): void {
  printPart(words, shell, (items, count) => items.slice(0, count === "-0" ? undefined : wholeNumber(count)));
}

export function tail(words: string[], shell: Shell): void {
  printPart(words, shell, (items, count) => {
    const size = Math.abs(wholeNumber(count));
    return items.slice(Math.max(0, count.startsWith("+") ? size - 1 : items.length - size));
  });
}

function printPart(words: string[], shell: Shell, pick: (items: string[], count: string) => string[]): void {
  const spelledOut = words.map((word, index) => index === 0 ? word.replace(/^-(?=\d+$)/, "-n") : word);
  const { args, flags } = parseOptions(spelledOut, "n/lines: c/bytes:");
  readEach(shell, args).forEach(({ path, text }, index) => {
    if (args.length > 1) shell.out(`${index > 0 ? "\n" : ""}==> ${path} <==\n`);
    const items = flags.has("bytes") ? [...text] : text.split(/(?<=\n)/);
    shell.out(pick(items, flags.string("bytes") ?? flags.string("lines") ?? "10").join(""));
  });
}

const countBytes = (text: string): number => new TextEncoder().encode(text).length;

const COUNTERS: [name: string, count: (text: string) => number][] = [
  ["lines", (text) => text.split("\n").length - 1],
  ["words", (text) => text.match(/\S+/g)?.length ?? 0],
  ["bytes", countBytes],
];

export function wc(words: string[], shell: Shell): void {
  const { args, flags } = parseOptions(words, "l/lines w/words c/bytes");
  const asked = COUNTERS.filter(([name]) => flags.boolean(name));
  const counters = asked.length > 0 ? asked : COUNTERS;
  const inputs = readEach(shell, args);
  const all = inputs.map(({ text }) => text).join("");
  const isAlone = counters.length === 1 && inputs.length === 1;
  const width = isAlone ? 0 : args.length === 0 ? 7 : String(countBytes(all)).length;
  const rows = inputs.map(({ path, text }) => ({ path, counts: counters.map(([, count]) => count(text)) }));
  const totals = counters.map((_, at) => sum(rows, ({ counts }) => counts[at]));
  if (rows.length > 1) rows.push({ path: "total", counts: totals });
  for (const { path, counts } of rows) {
    const label = args.length > 0 ? ` ${path}` : "";
    shell.out(`${counts.map((count) => String(count).padStart(width)).join(" ")}${label}\n`);
  }
}

export function cut(words: string[], shell: Shell): void {
  const { args, flags } = parseOptions(words, "d/delimiter: f/fields: c/characters: s/only-delimited");
  const list = flags.string("fields") ?? flags.string("characters") ?? "";
  const ranges = list.split(",").map((range) => {
    const match = /^(?!-?$)([1-9]\d*)?(-?)([1-9]\d*)?$/.exec(range);
    if (!match) throw new UsageError("-f or -c needs a list such as 1,3-5");
    return [Number(match[1] ?? 1), match[2] ? Number(match[3] ?? Infinity) : Number(match[1])];
  });
  const delimiter = flags.has("fields") ? flags.string("delimiter") ?? "\t" : "";
  const isWanted = (_: string, index: number): boolean =>
    ranges.some(([low, high]) => index + 1 >= low && index < high);
  const lines = readLines(shell, args).flatMap((line) => {
    if (line.includes(delimiter)) return [line.split(delimiter).filter(isWanted).join(delimiter)];
    return flags.boolean("only-delimited") ? [] : [line];
  });
  writeLines(shell, lines);
}

export function tr(words: string[], shell: Shell): void {
  const { args, flags } = parseOptions(words, "d/delete s/squeeze-repeats c/complement");
  const [deletes, squeezes] = [flags.boolean("delete"), flags.boolean("squeeze-repeats")];
  const [from, to] = args.map(expandSet);
  if (!from || args.length > 2 || (!deletes && !squeezes && !to?.length)) {
    throw new UsageError("usage: tr [-cds] SET1 [SET2]");
  }
  const isChosen = (char: string): boolean => from.includes(char) !== flags.boolean("complement");
  let [output, previous] = ["", ""];
  for (const given of takeInput(shell)) {
    if (deletes && isChosen(given)) continue;
    const char = to?.length && isChosen(given) ? to[from.lastIndexOf(given)] ?? to.at(-1) : given;
    if (!squeezes || char !== previous || !(to ? to.includes(char) : isChosen(char))) output += char;
    previous = char;
  }
  shell.out(output);
}

function expandSet(set: string): string[] {
  const range = (_: string, low: string, high: string): string => {
    const [first, last] = [low.charCodeAt(0), high.charCodeAt(0)];
    if (last < first) throw new UsageError(`the range ${low}-${high} is in reverse order`);
    return Array.from({ length: last - first + 1 }, (_, index) => String.fromCharCode(first + index)).join(
      "",
    );
  };
  return [...unescape(expandClasses(set), "format").replace(/(.)-(.)/gs, range)];
}
