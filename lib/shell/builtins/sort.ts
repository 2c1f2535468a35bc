/** sort, in the C locale, and uniq. */
import { compareText } from "../../base/text.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import type { Shell } from "../programs.ts";
import { parseOptions, readLines, writeLines } from "./builtin.ts";

type Compare = (a: string, b: string) => number;

const SORT_OPTIONS = "n/numeric-sort V/version-sort r/reverse f/ignore-case b/ignore-leading-blanks " +
  "u/unique s/stable k/key: t/field-separator:";

export function sort(words: string[], shell: Shell): void {
  const { args, flags } = parseOptions(words, SORT_OPTIONS);
  const modes = SORT_OPTIONS.split(" ").slice(0, 5).filter((option) => flags.boolean(option.slice(2)))
    .map((option) => option[0]).join("");
  const keys = (flags.has("key") ? flags.list("key") : ["1"])
    .map((key) => compareBy(key, modes, flags.string("field-separator")));
  const byKeys: Compare = (a, b) => keys.reduce((order, compare) => order || compare(a, b), 0);
  const tieBreak = flags.boolean("unique") || flags.boolean("stable") ? 0 : flags.boolean("reverse") ? -1 : 1;
  const lines = readLines(shell, args).sort((a, b) => byKeys(a, b) || tieBreak * compareText(a, b));
  const isRepeat = (line: string, index: number): boolean =>
    index > 0 && byKeys(lines[index - 1], line) === 0;
  writeLines(shell, flags.boolean("unique") ? lines.filter((line, index) => !isRepeat(line, index)) : lines);
}

function compareBy(key: string, defaults: string, separator: string | undefined): Compare {
  const match = /^([1-9]\d*)([nVrfb]*)(?:,([1-9]\d*)([nVrfb]*))?$/.exec(key);
  if (!match) throw new UsageError(`the key ${key} is not supported: use forms such as 2, 2,2 or 2,2nr`);
  const [, first, firstModes, last = Infinity, lastModes = ""] = match;
  const modes = firstModes + lastModes || defaults;
  const textOf = (line: string): string => {
    // Without a separator, a field keeps the blanks before it.
    const fields = line.split(separator ?? /(?<=[^ \t])(?=[ \t])/);
    let text = fields.slice(Number(first) - 1, Number(last)).join(separator ?? "");
    if (modes.includes("b")) text = text.trimStart();
    if (modes.includes("V")) text = text.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
    return modes.includes("f") ? text.toUpperCase() : text;
  };
  const numberOf = (line: string): number => Number(/^\s*-?\d*\.?\d*/.exec(textOf(line))![0]) || 0;
  const sign = modes.includes("r") ? -1 : 1;
  return (a, b) =>
    sign * (modes.includes("n") ? numberOf(a) - numberOf(b) : compareText(textOf(a), textOf(b)));
}

export function uniq(words: string[], shell: Shell): void {
  const { args, flags } = parseOptions(words, "c/count d/repeated u/unique");
  if (args.length > 1) throw new UsageError("an output file is not supported: use >");
  const runs: { line: string; count: number }[] = [];
  for (const line of readLines(shell, args)) {
    if (runs.at(-1)?.line === line) runs.at(-1)!.count++;
    else runs.push({ line, count: 1 });
  }
  const kept = runs.filter(({ count }) => !flags.boolean(count > 1 ? "unique" : "repeated"));
  writeLines(
    shell,
    kept.map(({ line, count }) => flags.boolean("count") ? `${String(count).padStart(7)} ${line}` : line),
  );
}
