/** A command line as the list of things that its process has to do. */
import type { Container } from "../../api/types.ts";
import { InputError } from "../../base/errors.ts";
import { entry } from "../../base/records.ts";
import { parse } from "../../manifest/script/parse.ts";
import { literal } from "../../manifest/script/parse_word.ts";
import type { Pipeline, Script, Word } from "../../manifest/script/syntax.ts";

export type Task =
  /** A tested command's failure does not end a script under `set -e`. */
  | { type: "run"; pipeline: Pipeline; isBackground?: boolean; isTested?: boolean }
  | { type: "branch"; onSuccess: Task[]; onFailure: Task[] }
  /** The end of a turn of a loop, with the time and the count of file changes at its start. */
  | { type: "again"; loop: Task; since: number; changes: number }
  | { type: "unknown" };

const SHELLS = ["sh", "bash", "ash", "dash"];

const baseName = (word = ""): string => word.slice(word.lastIndexOf("/") + 1);

/** `/bin/echo` is the known command, but `/app/echo` is a program of the image's own. */
export function programName(word = ""): string {
  const name = baseName(word);
  return /^(\/(usr\/(local\/)?)?s?bin|\/busybox)\/[^/]+$/.test(word) || name.startsWith("stress")
    ? name
    : word;
}

export function tasksOf(script: Script, isCondition = false): Task[] {
  return script.flatMap(({ pipelines, background }) =>
    pipelines.map((pipeline, i): Task => ({
      type: "run",
      pipeline,
      isBackground: background,
      isTested: isCondition || pipeline.negated || i < pipelines.length - 1,
    }))
  );
}

export function simpleTask(words: Word[], assignments: { name: string; value: Word }[] = []): Task {
  const stage = { type: "simple" as const, words, assignments, redirects: [], line: 1 };
  return { type: "run", pipeline: { negated: false, stages: [stage] } };
}

/** A script that our parser cannot read may be fine for a real shell. */
export function scriptTasks(text: string): Task[] {
  try {
    return tasksOf(parse(text));
  } catch (error) {
    if (error instanceof InputError) return [{ type: "unknown" }];
    throw error;
  }
}

const parsed = new WeakMap<string[], Task[]>();

/** Replicas share their command, and so its tasks. */
export function commandTasks(command: string[]): Task[] {
  return entry(parsed, command, () => {
    const script = command.findIndex((word, i) => i > 0 && !/^-[a-z]+$/.test(word));
    const options = command.slice(1, Math.max(1, script)).join("");
    if (!SHELLS.includes(baseName(command[0])) || !options.includes("c")) {
      return [command.length > 0 ? simpleTask(command.map((word) => [literal(word)])) : { type: "unknown" }];
    }
    return scriptTasks(`${options.includes("e") ? "set -e\n" : ""}${command[script]}`);
  });
}

/** These images have no entry point, or one that runs its arguments. */
const BARE_IMAGE =
  /(^|\/)(alpine|amazonlinux|bash|busybox|centos|debian|fedora|nginx|rockylinux|ubuntu)([:@]|$)/;

/** Unlike `test`, `wait` or `echo`, these are hardly a subcommand of an entry point. */
const SURELY_A_PROGRAM = /^(\/.*|(ba|a|da)?sh|sleep|stress(-ng)?|dd|tail)$/;

const commands = new WeakMap<Container, string[]>();

/** Empty for a container that runs what its image says. An image named after stress is taken to start it. */
export function commandOf(container: Container): string[] {
  return entry(commands, container, () => {
    const { command, args = [], image = "" } = container;
    if (command) return [...command, ...args];
    const stress = args[0]?.startsWith("-") && /(?:^|\/)(stress(?:-ng)?)(?:[:@]|$)/.exec(image);
    if (stress) return [stress[1], ...args];
    const isCommand = args.length === 0 || BARE_IMAGE.test(image) || SURELY_A_PROGRAM.test(args[0]);
    return isCommand ? args : ["entrypoint", ...args];
  });
}
