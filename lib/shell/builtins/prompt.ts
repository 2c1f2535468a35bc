/** Commands for finding one's way at a prompt: help, ls and clear. */
import { formatTable } from "../../base/table.ts";
import { escapeForLog } from "../../base/log_text.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import { readIfThere } from "../../kubectl/framework/files.ts";
import type { Shell } from "../programs.ts";
import { parseOptions, writeLines } from "./builtin.ts";

const FIRST_STEPS = [
  ["kubectl get pods", "list the pods"],
  ["kubectl --help", "list the kubectl commands"],
  ["podlab why pod/NAME", "explain a pod's state"],
  ["podlab --help", "list the podlab commands"],
  ["sleep 60", "let 60 virtual seconds pass"],
  ["ls, cat FILE", "list the files, show one"],
  ["clear", "clear the screen"],
  ["help COMMAND", "show a command's usage"],
];

const KEYS = "Tab completes a word. Up and Down recall earlier commands. Ctrl-C cancels.";

export interface Usage {
  /** What follows the command's name. */
  takes: string;
  does: string;
}

export function help(usages: ReadonlyMap<string, Usage>, topics: string[], shell: Shell): void {
  if (topics.length > 0) return writeLines(shell, topics.map((topic) => usageOf(usages, topic)));
  const names = [...usages.keys()].filter((name) => /^\w/.test(name)).join(" ");
  shell.out(`${formatTable(FIRST_STEPS)}\nPipes, variables, loops and heredocs work as in bash, with:\n`);
  shell.out(`${names.replace(/(.{1,72})(?: |$)/g, "  $1\n")}\n${KEYS}\n`);
}

function usageOf(usages: ReadonlyMap<string, Usage>, name: string): string {
  if (name === "kubectl" || name === "podlab") return `"${name} --help" lists the ${name} commands.`;
  const usage = usages.get(name);
  if (!usage) throw new UsageError(`there is no command "${name}"; "help" lists them`);
  return `${`${name} ${usage.takes}`.trimEnd()}\n  ${usage.does}`;
}

/** Prints a name to a line, as ls does into a pipe. Files have no owner or date here, so -l adds nothing. */
export function ls(words: string[], shell: Shell): number {
  const { args, flags } = parseOptions(words, "a/all A/almost-all F/classify l 1");
  const { files } = shell.session;
  const showsHidden = flags.boolean("all") || flags.boolean("almost-all");
  const [plain, folders] = [[] as string[], [] as string[][]];
  let status = 0;
  for (const path of args.length > 0 ? args.toSorted() : ["."]) {
    const names = files.list(path)?.filter((name) => showsHidden || !name.startsWith("."))
      .map((name) => flags.boolean("classify") && files.list(`${path}/${name}`) ? `${name}/` : name);
    if (names) folders.push(args.length > 1 ? [`${path}:`, ...names] : names);
    else if (readIfThere(files, path) !== undefined) plain.push(path);
    else {
      shell.err(escapeForLog(`ls: cannot access '${path}': No such file or directory\n`));
      status = 2;
    }
  }
  const groups = plain.length > 0 ? [plain, ...folders] : folders;
  writeLines(shell, groups.flatMap((group, index) => index > 0 ? ["", ...group] : group));
  return status;
}

export function clear(words: string[], shell: Shell): void {
  if (words.length > 0) throw new UsageError("usage: clear");
  shell.clear?.();
}
