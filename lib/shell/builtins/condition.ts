/** `test` and `[`. */
import { type Files, UsageError } from "../../kubectl/framework/command.ts";
import { readIfThere } from "../../kubectl/framework/files.ts";
import { isSpecial } from "../../kubectl/framework/walk.ts";
import type { Shell } from "../programs.ts";
import { wholeNumber } from "./builtin.ts";

const MAX_WORDS = 1000;

const difference = (a: string, b: string): number => wholeNumber(a) - wholeNumber(b);

const BINARY = new Map<string, (a: string, b: string) => boolean>([
  ["=", (a, b) => a === b],
  ["==", (a, b) => a === b],
  ["!=", (a, b) => a !== b],
  ["<", (a, b) => a < b],
  [">", (a, b) => a > b],
  ["-eq", (a, b) => difference(a, b) === 0],
  ["-ne", (a, b) => difference(a, b) !== 0],
  ["-lt", (a, b) => difference(a, b) < 0],
  ["-le", (a, b) => difference(a, b) <= 0],
  ["-gt", (a, b) => difference(a, b) > 0],
  ["-ge", (a, b) => difference(a, b) >= 0],
]);

const UNARY = new Map<string, (word: string, files: Files) => boolean>([
  ["-n", (word) => word !== ""],
  ["-z", (word) => word === ""],
  ["-d", (path, files) => files.list(path) !== undefined],
  ["-e", (path, files) => files.list(path) !== undefined || readIfThere(files, path) !== undefined],
  ["-f", (path, files) => !isSpecial(files, path) && readIfThere(files, path) !== undefined],
  ["-s", (path, files) => Boolean(readIfThere(files, path))],
]);

export function test(words: string[], { session }: Shell): number {
  if (words.length > MAX_WORDS) throw new UsageError("too many arguments");
  return holds(words, session.files) ? 0 : 1;
}

export function bracket(words: string[], shell: Shell): number {
  if (words.at(-1) !== "]") throw new UsageError("missing `]'");
  return test(words.slice(0, -1), shell);
}

function holds(words: string[], files: Files): boolean {
  const [first = "", second, third] = words;
  if (words.length <= 1) return first !== "";
  if (words.length === 3 && BINARY.has(second)) return BINARY.get(second)!(first, third);
  for (const joiner of ["-o", "-a"]) {
    const at = words.indexOf(joiner, 1);
    if (at < 0 || at === words.length - 1) continue;
    const sides = [words.slice(0, at), words.slice(at + 1)].map((side) => holds(side, files));
    return joiner === "-o" ? sides.includes(true) : !sides.includes(false);
  }
  if (first === "!") return !holds(words.slice(1), files);
  if (words.length === 2 && UNARY.has(first)) return UNARY.get(first)!(second, files);
  throw new UsageError(`expected one of ${[...UNARY.keys(), ...BINARY.keys()].join(" ")} with its operands`);
}
