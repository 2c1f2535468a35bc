/** A process as data, and how it goes on until it has to wait. */
import { InputError } from "../../base/errors.ts";
import { literal } from "../../manifest/script/parse_word.ts";
import type { CompoundCommand, Redirect, SimpleCommand } from "../../manifest/script/syntax.ts";
import type { Usage } from "../load.ts";
import { type Box, LONGEST_TEXT, resolvePath, textFile } from "./box.ts";
import { type Outcome, outcomeOf, SPINNING } from "./commands.ts";
import { commandTasks, programName, scriptTasks, simpleTask, type Task, tasksOf } from "./tasks.ts";
import { fieldsOf, textOf } from "./words.ts";

export interface Process {
  state:
    | { type: "ready" | "ended" }
    /** In `wait`, until the others have ended. */
    | { type: "waiting" }
    | { type: "busy"; name: string; until: number; demand?: Usage }
    /** In a loop whose turns are all alike, until a file appears or goes. */
    | { type: "looping"; changes: number; demand?: Usage }
    /** It came to something that Podlab does not know, and runs on for good. */
    | { type: "unknown"; fault?: string };
  todo: readonly Task[];
  /** Of its latest command. */
  code: number;
  directory: string;
  variables: ReadonlyMap<string, string | undefined>;
  exitsOnError?: boolean;
  /** Started from outside the container, or by a process that was. */
  isExec?: boolean;
  /** Started by `kubectl exec`, not by a hook. */
  isByHand?: boolean;
  /** What its trap does on SIGTERM. */
  onTerm?: Task[];
}

/** What a process did beside changing files. */
export interface Effects {
  print(text: string, stream: "out" | "err"): void;
  spawn(process: Process): void;
}

const MOST_TASKS_AT_ONCE = 10_000;
const UNKNOWN = { state: { type: "unknown" }, todo: [] } as const;

export function newProcess(command: string[], directory = "/"): Process {
  return { state: { type: "ready" }, todo: commandTasks(command), code: 0, directory, variables: new Map() };
}

/** When it can go on. `isAlone` says that no other process of its container is left. */
export function wakeTime({ state }: Process, changes: number, isAlone: boolean): number {
  if (state.type === "busy") return state.until;
  const isFree = state.type === "ready" || (state.type === "waiting" && isAlone) ||
    (state.type === "looping" && state.changes !== changes);
  return isFree ? -Infinity : Infinity;
}

/** A shell runs its trap once the command at hand is over, and PID 1 ignores a signal that it has no trap for. */
export function signalled(process: Process): Process {
  const { state, onTerm, todo } = process;
  if (!onTerm?.length) return process;
  return { ...process, todo: [...onTerm, ...todo], state: state.type === "busy" ? state : { type: "ready" } };
}

/** Does all that takes no time. */
export function resume(process: Process, box: Box, effects: Effects): Process {
  let next: Process = { ...process, state: { type: "ready" } };
  for (let count = 0; next.state.type === "ready"; count++) {
    const [task, ...todo] = next.todo;
    if (task === undefined) return { ...next, state: { type: "ended" } };
    next = { ...next, todo };
    next = { ...next, ...count < MOST_TASKS_AT_ONCE && perform(task, next, box, effects) || UNKNOWN };
  }
  return next;
}

/** Undefined for what Podlab does not know. */
type Change = Partial<Process> | undefined;

function perform(task: Task, process: Process, box: Box, effects: Effects): Change {
  const { todo, code } = process;
  if (task.type === "unknown") return;
  if (task.type === "branch") return { code: 0, todo: [...code ? task.onFailure : task.onSuccess, ...todo] };
  if (task.type === "again") {
    const demand = task.since === box.now ? SPINNING.demand : undefined;
    const isStuck = task.changes === box.changes();
    return {
      todo: [task.loop, ...todo],
      ...isStuck && { state: { type: "looping", changes: task.changes, demand } },
    };
  }
  const { after, negated, stages: [stage, ...piped] } = task.pipeline;
  if (after && (after === "&&") !== (code === 0)) return {};
  if (piped.length > 0) return;
  if (task.isBackground) {
    effects.spawn({ ...process, todo: [{ ...task, isBackground: false }], onTerm: undefined });
    return { code: 0 };
  }
  if (stage.type !== "simple") {
    const loop: Task = { ...task, pipeline: { ...task.pipeline, after: undefined } };
    const tasks = !negated && stage.redirects.length === 0 && unfold(stage, loop, process, box);
    return tasks ? { todo: [...tasks, ...todo] } : undefined;
  }
  const change = runSimple(stage, process, box, effects);
  if (change?.code === undefined) return change;
  if (negated) return { ...change, code: change.code ? 0 : 1 };
  return change.code && process.exitsOnError && !task.isTested ? { ...change, todo: [] } : change;
}

function unfold(command: CompoundCommand, loop: Task, process: Process, box: Box): Task[] | undefined {
  switch (command.type) {
    case "group":
      return command.subshell ? undefined : tasksOf(command.body);
    case "if":
      return command.branches.reduceRight(
        (onFailure, { condition, body }): Task[] => [
          ...tasksOf(condition, true),
          { type: "branch", onSuccess: tasksOf(body), onFailure },
        ],
        tasksOf(command.otherwise),
      );
    case "for":
      return fieldsOf(command.words, lookupIn(process, box))?.flatMap((value) => [
        simpleTask([], [{ name: command.name, value: [literal(value)] }]),
        ...tasksOf(command.body),
      ]);
    case "while": {
      const turn: Task[] = [...tasksOf(command.body), {
        type: "again",
        loop,
        since: box.now,
        changes: box.changes(),
      }];
      const [onSuccess, onFailure] = command.until ? [[], turn] : [turn, []];
      return [...tasksOf(command.condition, true), { type: "branch", onSuccess, onFailure }];
    }
  }
}

function lookupIn({ variables, code }: Process, box: Box): (name: string) => string | undefined {
  return (name) =>
    name === "?" ? String(code) : variables.has(name) ? variables.get(name) : box.variable(name);
}

function runSimple(
  { words, assignments, redirects }: SimpleCommand & { redirects: Redirect[] },
  process: Process,
  box: Box,
  effects: Effects,
): Change {
  const lookup = lookupIn(process, box);
  const fields = fieldsOf(words, lookup);
  if (fields === undefined) return;
  if (fields.length === 0) {
    const values = assignments.map(({ name, value }) => [name, textOf(value, lookup)] as const);
    if (redirects.length > 0 || values.some(([, value]) => value === undefined)) return;
    return { code: 0, variables: new Map([...process.variables, ...values]) };
  }
  const replacesShell = fields[0] === "exec";
  const [program, ...args] = replacesShell || fields[0] === "nohup" ? fields.slice(1) : fields;
  const name = programName(program);
  const builtin = runBuiltin(name, args, process);
  if (builtin) return builtin;
  const here: Box = {
    ...box,
    read: (path) => box.read(resolvePath(process.directory, path)),
    write: (path, file) => box.write(resolvePath(process.directory, path), file),
    room: (path) => box.room(resolvePath(process.directory, path)),
  };
  let outcome: Outcome | undefined;
  try {
    outcome = outcomeOf(name, args, here);
  } catch (error) {
    if (error instanceof InputError) return { todo: [], state: { type: "unknown", fault: error.message } };
    throw error;
  }
  if (!outcome || !deliver(outcome, redirects, lookup, here, effects)) return;
  const { code = 0, seconds = 0, demand } = outcome;
  return {
    code,
    ...seconds > 0 && { state: { type: "busy", name, until: box.now + seconds, demand } },
    ...replacesShell && { todo: [], onTerm: undefined },
  };
}

/** The commands that act on the shell itself. */
function runBuiltin(name: string, args: string[], { code, directory }: Process): Change {
  switch (name) {
    case "exit":
      return /^\d{0,9}$/.test(args.join(" ")) ? { todo: [], code: Number(args[0] ?? code) % 256 } : undefined;
    case "cd":
      return args.length === 1 ? { code: 0, directory: resolvePath(directory, args[0]) } : undefined;
    case "wait":
      return { code: 0, state: { type: "waiting" } };
    case "set": {
      const errors = args.findLast((arg) => /^[-+]\w*e/.test(arg));
      return { code: 0, ...errors && { exitsOnError: errors.startsWith("-") } };
    }
    case "trap":
      if (args.slice(1).some((signal) => /^(EXIT|ERR|0)$/.test(signal))) return;
      return {
        code: 0,
        ...args.slice(1).some((each) => /^((SIG)?TERM|15)$/.test(each)) && { onTerm: scriptTasks(args[0]) },
      };
  }
}

/** Sends a command's output where its redirections say. False for one that Podlab does not know. */
function deliver(
  { out = "", err = "" }: Outcome,
  redirects: Redirect[],
  lookup: (name: string) => string | undefined,
  box: Box,
  effects: Effects,
): boolean {
  const sinks = [1, 2].map((stream) => (text: string) => effects.print(text, stream === 1 ? "out" : "err"));
  for (const { stream, operator, target } of redirects) {
    const path = textOf(target, lookup);
    if (stream === 0 || path === undefined || (operator === ">&" && !/^[12]$/.test(path))) return false;
    if (operator === ">&") sinks[stream - 1] = sinks[Number(path) - 1];
    else if (path === "/dev/null") sinks[stream - 1] = () => {};
    else if (/^\/(dev|proc)\//.test(path)) return false;
    else {
      if (operator === ">") box.write(path, textFile(""));
      sinks[stream - 1] = (text) => {
        const { bytes, text: before } = box.read(path) ?? textFile("");
        const size = bytes + textFile(text).bytes;
        box.write(path, { bytes: size, text: size > LONGEST_TEXT ? undefined : before?.concat(text) });
      };
    }
  }
  sinks[0](out);
  sinks[1](err);
  return true;
}

/** The seconds for which a command is known to run, and whether it is known to fail then. */
export function runThrough(command: string[], box: Box): { seconds: number; hasFailed: boolean } {
  let [process, now] = [newProcess(command), box.now];
  for (let count = 0; count < MOST_TASKS_AT_ONCE && now < Infinity; count++) {
    process = resume(process, { ...box, now }, { print() {}, spawn() {} });
    if (process.state.type !== "busy") break;
    now = process.state.until;
  }
  return { seconds: now - box.now, hasFailed: process.state.type === "ended" && process.code !== 0 };
}
