/** Every command that a script has besides kubectl and podlab. */
import type { Builtin } from "../programs.ts";
import { bracket, test } from "./condition.ts";
import { exit, exportVariables, jump, read, set, sleep, unset } from "./control.ts";
import { grep } from "./grep.ts";
import { kill, wait } from "./jobs.ts";
import { echo, printf, seq } from "./print.ts";
import { sed } from "./sed.ts";
import { sort, uniq } from "./sort.ts";
import { cat, cut, head, tail, tr, wc } from "./text.ts";

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(Object.entries<Builtin>({
  ":": () => 0,
  "[": bracket,
  break: jump("break"),
  cat,
  continue: jump("continue"),
  cut,
  echo,
  exit,
  export: exportVariables,
  false: () => 1,
  grep,
  head,
  kill,
  printf,
  read,
  sed,
  seq,
  set,
  sleep,
  sort,
  tail,
  test,
  tr,
  true: () => 0,
  uniq,
  unset,
  wait,
  wc,
}));
