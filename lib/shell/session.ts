/** The shell's front door: a session, and scripts run in it. */
import type { World } from "../cluster/world.ts";
import { BUILTINS } from "./builtins/builtins.ts";
import { numberJobs } from "./builtins/jobs.ts";
import { type Files, type Io, type Session, UsageError } from "./command.ts";
import { runKubectl } from "./kubectl/kubectl.ts";
import { memoryFiles } from "./memory_files.ts";
import { runPodlab } from "./podlab/podlab.ts";
import { isUnfinished, parse } from "./script/parse.ts";
import type { Streams } from "./script/redirect.ts";
import { run } from "./script/run.ts";

export function createSession(world: World, files: Files = memoryFiles()): Session {
  return {
    world,
    files,
    variables: new Map(),
    namespace: "default",
    jobs: [],
    limitMatching: (_, match) => match(),
  };
}

/**
 * Gives the last exit code. The whole text is parsed first, so a syntax error throws an InputError before
 * anything runs. `line` is the line of `file` that the text starts on.
 */
export function runScript(session: Session, text: string, io: Io, file?: string, line = 1): number {
  return run(session, parse(text, { file, line }), io, execute, file);
}

/** False while a quote, a heredoc, a block or a continuation is open. A script that is wrong is complete. */
export function isComplete(text: string): boolean {
  return !isUnfinished(text);
}

function execute(
  session: Session,
  [name, ...words]: string[],
  streams: Streams,
  background: boolean,
): number | undefined {
  const { input, out, err } = streams;
  if (name === "kubectl" || name === "podlab") {
    const io = {
      stdin: input.text,
      stdinOrigin: input.origin,
      out,
      err,
      background,
      progress: session.world.hooks.progress,
    };
    const status = (name === "kubectl" ? runKubectl : runPodlab)(session, words, io);
    if (background) numberJobs(session);
    return status;
  }
  const builtin = BUILTINS.get(name);
  if (builtin && background) throw new UsageError("& is supported only after kubectl and podlab");
  return builtin && (builtin(words, { session, input, out, err }) ?? 0);
}
