/** Runs a parsed script, as bash would. */
import { formatPosition, InputError, PodlabError } from "../../base/errors.ts";
import { escapeForLog } from "../../base/log_text.ts";
import { type Io, UsageError } from "../../kubectl/framework/command.ts";
import type { Session, Streams } from "../programs.ts";
import { append, expandText, expandWords, type Scope } from "./expand.ts";
import { MAX_LOOP_TURNS } from "./limits.ts";
import { applyRedirect } from "./redirect.ts";
import { Exit, hasOption, lastStatus, Leave, LoopJump, setOption } from "./state.ts";
import type {
  CompoundCommand,
  Pipeline,
  Script,
  SimpleCommand,
  Stage,
  Statement,
} from "../../manifest/script/syntax.ts";

/** Runs one command, and gives its exit code. Undefined means that there is no such command. */
type Execute = (
  session: Session,
  words: string[],
  streams: Streams,
  background: boolean,
) => number | undefined;

interface Frame extends Streams {
  session: Session;
  execute: Execute;
  file?: string;
  /** Shared by the whole run. */
  budget: { turns: number };
  /** In a condition, a failure is an answer, and `set -e` lets it be. */
  isTested: boolean;
  loops: number;
  background: boolean;
}

/** Ends the whole run, through any subshell. */
class Runaway extends Exit {}

const NOT_FOUND = 127;

export function run(session: Session, script: Script, io: Io, execute: Execute, file?: string): number {
  const streams: Streams = {
    input: { text: io.stdin, origin: io.stdinOrigin },
    out: (text, colour) => io.out(text, colour),
    err: (text) => io.err(text),
    clear: () => io.clear?.(),
  };
  const budget = { turns: 0 };
  try {
    runBlock(
      { ...streams, session, execute, file, budget, isTested: false, loops: 0, background: false },
      script,
    );
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
    session.variables.set("?", String(error.status));
    if (error instanceof Leave) io.leave?.();
  }
  return lastStatus(session);
}

function report({ err, file }: Frame, line: number, message: string): void {
  err(`${escapeForLog(`${formatPosition({ file, line })}: ${message}`)}\n`);
}

function runBlock(frame: Frame, script: Script): number {
  return script.reduce((_, statement) => runStatement(frame, statement), 0);
}

function runStatement(frame: Frame, { pipelines, background }: Statement): number {
  const { session } = frame;
  let status = 0;
  for (const pipeline of pipelines) {
    if (pipeline.after === (status === 0 ? "||" : "&&")) continue;
    const isTested = frame.isTested || pipeline.negated || pipeline !== pipelines.at(-1);
    const result = runPipeline({ ...frame, isTested, background }, pipeline);
    status = background ? 0 : pipeline.negated ? Number(result === 0) : result;
    session.variables.set("?", String(status));
    if (status !== 0 && !isTested && answersForItself(pipeline) && hasOption(session, "errexit")) {
      throw new Exit(status);
    }
  }
  return status;
}

/** A block's status is that of a command inside it, which `set -e` has judged already. */
function answersForItself({ stages }: Pipeline): boolean {
  const [stage] = stages;
  return stages.length > 1 || stage.type === "simple" || (stage.type === "group" && stage.subshell);
}

/** Stages run one after another, each on the whole output of the one before. */
function runPipeline(frame: Frame, { stages }: Pipeline): number {
  if (stages.length === 1) return runStage(frame, stages[0]);
  let { input } = frame;
  const statuses = stages.map((stage) => {
    const pipe = { text: "" };
    const out = stage === stages.at(-1)
      ? frame.out
      : (text: string): void => void (pipe.text = append(pipe.text, text));
    const status = inSubshell({ ...frame, input, out }, (inner) => runStage(inner, stage));
    input = pipe;
    return status;
  });
  return hasOption(frame.session, "pipefail") ? statuses.findLast(Boolean) ?? 0 : statuses.at(-1)!;
}

/** The cluster and the files are shared, but variables and `exit` stay inside. */
function inSubshell(frame: Frame, work: (frame: Frame) => number): number {
  const { session } = frame;
  const outer = session.variables;
  session.variables = new Map(outer);
  try {
    return work(frame);
  } catch (error) {
    if (error instanceof LoopJump) return 0;
    if (error instanceof Exit && !(error instanceof Runaway)) return error.status;
    throw error;
  } finally {
    session.variables = outer;
  }
}

/** `status` is that of the latest substitution. */
function scopeOf(frame: Frame): Scope & { status: number } {
  const { session } = frame;
  return {
    session,
    status: 0,
    capture(body: Script): string {
      let output = "";
      const out = (text: string): void => void (output = append(output, text));
      this.status = inSubshell({ ...frame, out }, (inner) => {
        setOption(session, "errexit", false);
        return runBlock(inner, body);
      });
      return output;
    },
  };
}

function runStage(outer: Frame, stage: Stage): number {
  const frame = { ...outer };
  const scope = scopeOf(outer);
  const closers: (() => void)[] = [];
  try {
    const words = stage.type === "simple" ? expandWords(scope, protectExports(stage)) : [];
    try {
      for (const redirect of stage.redirects) applyRedirect(scope, frame, redirect, frame.file, closers);
      if (stage.type !== "simple") return runCompound(frame, stage);
      if (words.length > 0) return withAssignments(scope, stage, () => runCommand(frame, words, stage.line));
      assign(scope, stage);
      return scope.status;
    } finally {
      for (const close of closers) close();
    }
  } catch (error) {
    if (error instanceof Exit && error.message !== undefined) {
      report(outer, stage.line, error.message);
      throw error instanceof Runaway ? new Runaway(error.status) : new Exit(error.status);
    }
    if (!(error instanceof InputError || error instanceof UsageError)) throw error;
    report(outer, stage.line, error.message);
    return 1;
  }
}

/** The value in `export A=$B` is not split, as in any assignment. */
function protectExports({ words }: SimpleCommand): SimpleCommand["words"] {
  const [first] = words[0] ?? [];
  if (first?.type !== "text" || first.text !== "export") return words;
  return words.map((word) => word.map((part) => ({ ...part, quoted: true })));
}

function assign(scope: Scope, { assignments }: SimpleCommand): void {
  for (const { name, value } of assignments) scope.session.variables.set(name, expandText(scope, value));
}

/** Assignments before a command last only as long as it does. */
function withAssignments(scope: Scope, command: SimpleCommand, work: () => number): number {
  const { variables } = scope.session;
  const before = command.assignments.map(({ name }) => ({ name, value: variables.get(name) }));
  try {
    assign(scope, command);
    return work();
  } finally {
    for (const { name, value } of before) {
      value === undefined ? variables.delete(name) : variables.set(name, value);
    }
  }
}

function runCommand(frame: Frame, words: string[], line: number): number {
  const [name] = words;
  try {
    const status = frame.execute(frame.session, words, frame, frame.background);
    if (status === undefined) {
      report(frame, line, `${name}: this command is not supported; Podlab starts no process`);
    }
    return status ?? NOT_FOUND;
  } catch (error) {
    if (error instanceof LoopJump) {
      if (frame.loops > 0) throw new LoopJump(error.kind, Math.min(error.levels, frame.loops));
      report(frame, line, `${name}: only meaningful in a loop`);
      return 0;
    }
    if (!(error instanceof PodlabError)) throw error;
    report(frame, line, `${name}: ${error.message}`);
    return error instanceof UsageError ? 2 : 1;
  }
}

function runCompound(frame: Frame, command: CompoundCommand): number {
  const holds = (condition: Script): boolean => runBlock({ ...frame, isTested: true }, condition) === 0;
  switch (command.type) {
    case "group":
      return command.subshell
        ? inSubshell(frame, (inner) => runBlock(inner, command.body))
        : runBlock(frame, command.body);
    case "if":
      return runBlock(
        frame,
        command.branches.find(({ condition }) => holds(condition))?.body ?? command.otherwise,
      );
    case "while":
      return runLoop(frame, command.body, () => holds(command.condition) !== command.until);
    case "for": {
      const values = expandWords(scopeOf(frame), command.words).values();
      return runLoop(frame, command.body, () => {
        const { value, done } = values.next();
        if (!done) frame.session.variables.set(command.name, value);
        return !done;
      });
    }
  }
}

function runLoop(frame: Frame, body: Script, goesOn: () => boolean): number {
  let status = 0;
  while (goesOn()) {
    if (++frame.budget.turns > MAX_LOOP_TURNS) {
      throw new Runaway(2, `stopped: the script's loops have turned ${MAX_LOOP_TURNS} times`);
    }
    frame.session.world.hooks.progress?.(1);
    try {
      status = runBlock({ ...frame, loops: frame.loops + 1 }, body);
    } catch (error) {
      if (!(error instanceof LoopJump)) throw error;
      if (error.levels > 1) throw new LoopJump(error.kind, error.levels - 1);
      status = 0;
      if (error.kind === "break") break;
    }
  }
  return status;
}
