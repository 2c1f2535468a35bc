/** Every command that a script has besides kubectl and podlab. */
import type { Builtin } from "../programs.ts";
import { bracket, test } from "./condition.ts";
import { exit, exportVariables, jump, read, set, sleep, unset } from "./control.ts";
import { grep } from "./grep.ts";
import { kill, wait } from "./jobs.ts";
import { echo, printf, seq } from "./print.ts";
import { clear, help, ls, type Usage } from "./prompt.ts";
import { sed } from "./sed.ts";
import { sort, uniq } from "./sort.ts";
import { cat, cut, head, tail, tr, wc } from "./text.ts";

const COMMANDS: Record<string, [run: Builtin, takes: string, does: string]> = {
  ":": [() => 0, "", "Does nothing, and succeeds."],
  "[": [bracket, "CONDITION ]", "Is the same as test."],
  break: [jump("break"), "[N]", "Leaves a loop."],
  cat: [cat, "[FILE]...", "Prints files."],
  clear: [clear, "", "Clears the screen."],
  continue: [jump("continue"), "[N]", "Starts a loop's next turn."],
  cut: [cut, "-f LIST [-d CHARACTER] [FILE]...", "Prints some fields of each line."],
  echo: [echo, "[-ne] [WORD]...", "Prints its words."],
  exit: [exit, "[CODE]", "Ends the script or the shell."],
  export: [exportVariables, "NAME=VALUE...", "Sets variables."],
  false: [() => 1, "", "Fails."],
  grep: [grep, "[-EFPivwxcnoq] [-A N] [-B N] PATTERN [FILE]...", "Prints the lines that match."],
  head: [head, "[-n N] [FILE]...", "Prints the first lines."],
  help: [
    (words, shell) => help(USAGES, words, shell),
    "[COMMAND]...",
    "Lists the commands, or shows one's usage.",
  ],
  kill: [kill, "%JOB", "Ends a watch that runs in the background."],
  ls: [ls, "[-aF] [PATH]...", "Lists files."],
  printf: [printf, "FORMAT [ARGUMENT]...", "Prints its arguments in a format."],
  read: [read, "[-r] [NAME]...", "Reads a line into variables."],
  sed: [sed, "[-nEi] SCRIPT [FILE]...", "Edits lines with s///, p, d and q."],
  seq: [seq, "[FIRST [STEP]] LAST", "Prints numbers."],
  set: [set, "[-eu] [-o pipefail]", "Makes a failure end the script."],
  sleep: [sleep, "NUMBER[s|m|h|d]...", "Lets virtual time pass in the cluster."],
  sort: [sort, "[-nVrfu] [-k KEY] [FILE]...", "Sorts lines."],
  tail: [tail, "[-n N] [FILE]...", "Prints the last lines."],
  test: [test, "CONDITION", "Compares words or numbers, or looks for a file."],
  tr: [tr, "[-ds] SET [SET]", "Replaces or deletes characters."],
  true: [() => 0, "", "Succeeds."],
  uniq: [uniq, "[-c] [FILE]", "Drops or counts repeated lines."],
  unset: [unset, "NAME...", "Removes variables."],
  wait: [wait, "[%JOB]", "Waits for background commands."],
  wc: [wc, "[-lwc] [FILE]...", "Counts lines, words and bytes."],
};

const USAGES: ReadonlyMap<string, Usage> = new Map(
  Object.entries(COMMANDS).map(([name, [, takes, does]]) => [name, { takes, does }]),
);

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries(COMMANDS).map(([name, [run]]) => [name, run]),
);
