/** Takes out of an output what is random or timed, and nothing else. */
import { withAliases } from "./observer.ts";

/** Plain minutes are left alone: `250m` is more likely to be CPU, and no replay lasts long enough to need them. */
const AGE = String.raw`(?:\d+m)?\d+s`;

const MASKS: [RegExp, string][] = [
  [/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g, "<uid>"],
  [/\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/g, "<time>"],
  [/\b\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d [+-]\d{4}/g, "<time>"],
  [/(?<=resourceVersion"?: ?")\d+/g, "<version>"],
  // Pods and Services get theirs from this range. A node's address is given, so it is compared.
  [/\b10(?:\.\d{1,3}){3}\b/g, "<address>"],
  [/(?<=\S\.)[\da-f]{16}\b/g, "<event>"],
  [new RegExp(String.raw`(?<=^|  )${AGE}(?: \(x\d+ over ${AGE}\))?(?=  |$)`, "gm"), "<age>"],
  [new RegExp(String.raw`(?<=\()${AGE}(?= ago\))`, "g"), "<age>"],
];

const GENERATED = /<random>|<hash\d+>/;

/** The lines to compare. Podlab's own hints, which start with `podlab: `, have no counterpart. */
export function maskOutput(command: string, output: string, aliases: ReadonlyMap<string, string>): string[] {
  const plain = output.replace(/^podlab: .*\n/gm, "").replace(/ +$/gm, "");
  const masked = MASKS.reduce(
    (text, [pattern, mask]) => text.replace(pattern, mask),
    withAliases(plain, aliases),
  );
  // A table's columns are as wide as what was masked.
  const lines = (masked === plain ? plain : masked.replace(/(?<=\S) {2,}/g, "  ")).split("\n");
  if (command.includes("--sort-by")) return lines;
  return listsPodsWithoutNames(command, lines) ? lines.sort() : sortGeneratedRows(lines);
}

/** A list of pods is in the order of their names even where it does not show them. */
function listsPodsWithoutNames(command: string, [heading]: string[]): boolean {
  const choosesColumns = /\bget (?:pods?|po) -.*(?:custom-columns|jsonpath|\$)/.test(command);
  return choosesColumns && !/^NAME\b/.test(heading) && !/\| *sort\b/.test(command);
}

function sortGeneratedRows(lines: string[]): string[] {
  const runs: string[][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && GENERATED.test(run[0]) && GENERATED.test(line)) run.push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) => run.sort());
}
