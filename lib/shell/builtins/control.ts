/** Commands that act on the shell itself, and on the clock. */
import { sum } from "../../base/numbers.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import { sleep as letTimePass } from "../../world/loop.ts";
import type { Builtin, Shell } from "../programs.ts";
import { separatorOf } from "../script/expand.ts";
import { lastStatus, Leave, LoopJump, setOption, type ShellOption } from "../script/state.ts";
import { parseOptions, wholeNumber } from "./builtin.ts";

const SECONDS: Record<string, number> = { "": 1, s: 1, m: 60, h: 3600, d: 86_400 };

export function sleep(words: string[], { session }: Shell): void {
  if (words.length === 0) throw new UsageError("missing operand");
  const seconds = sum(words, (word) => {
    const match = /^(\d+(?:\.\d*)?|\.\d+)([smhd]?)$/.exec(word);
    if (!match) throw new UsageError(`invalid time interval '${word}'`);
    return Number(match[1]) * SECONDS[match[2]];
  });
  letTimePass(session.world, seconds);
}

export function exit([status]: string[], { session }: Shell): never {
  throw new Leave(status === undefined ? lastStatus(session) : wholeNumber(status) & 0xff);
}

export function jump(kind: LoopJump["kind"]): Builtin {
  return ([levels = "1"]) => {
    throw new LoopJump(kind, Math.max(1, wholeNumber(levels)));
  };
}

function checkName(name: string): string {
  if (!/^[A-Za-z_]\w*$/.test(name)) throw new UsageError(`\`${name}': not a valid identifier`);
  return name;
}

/** No process is ever started, so exporting is only assigning. */
export function exportVariables(words: string[], { session }: Shell): void {
  for (const word of words) {
    const [name, ...value] = word.split("=");
    checkName(name);
    if (value.length > 0) session.variables.set(name, value.join("="));
  }
}

export function unset(words: string[], { session }: Shell): void {
  for (const name of words) session.variables.delete(checkName(name));
}

const OPTIONS = new Map<string, ShellOption>([
  ["e", "errexit"],
  ["errexit", "errexit"],
  ["u", "nounset"],
  ["nounset", "nounset"],
  ["pipefail", "pipefail"],
]);

export function set(words: string[], { session }: Shell): void {
  const rest = [...words];
  do {
    const [, sign, letters = "?"] = /^([-+])(.+)/.exec(rest.shift() ?? "") ?? [];
    for (const letter of letters) {
      const option = OPTIONS.get(letter === "o" ? rest.shift() ?? "" : letter);
      if (!option) throw new UsageError("only -e, -u and -o pipefail are supported");
      setOption(session, option, sign === "-");
    }
  } while (rest.length > 0);
}

/** Takes one line of input. The last variable gets what is left of it. */
export function read(words: string[], { session, input }: Shell): number {
  const { args, flags } = parseOptions(words, "r");
  const text = input.text ?? "";
  const end = text.indexOf("\n");
  input.text &&= end < 0 ? "" : text.slice(end + 1);
  let line = end < 0 ? text : text.slice(0, end);
  if (!flags.boolean("r")) line = line.replace(/\\(.)/g, "$1");
  const separator = separatorOf(session);
  if (args.length === 0) session.variables.set("REPLY", line);
  else if (separator.test(" ")) line = line.trim();
  args.forEach((name, index) => {
    const match = index < args.length - 1 ? separator.exec(line) : null;
    session.variables.set(checkName(name), line.slice(0, match?.index));
    line = match ? line.slice(match.index + match[0].length) : "";
  });
  return end < 0 ? 1 : 0;
}
