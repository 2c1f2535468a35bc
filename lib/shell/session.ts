/** The shell's front door: a session, and scripts run in it. */
import { connect } from "../cluster/connect.ts";
import { type Files, type Io, UsageError } from "../kubectl/framework/command.ts";
import { dispatch } from "../kubectl/framework/dispatch.ts";
import { KUBECTL_COMMANDS } from "../kubectl/kubectl.ts";
import { UNSUPPORTED } from "../kubectl/unsupported.ts";
import type { World } from "../world/world.ts";
import { BUILTINS } from "./builtins/builtins.ts";
import { numberJobs } from "./builtins/jobs.ts";
import { hintsFor } from "./hints.ts";
import { memoryFiles } from "./memory_files.ts";
import { claimPage } from "./podlab/failure_page.ts";
import { PODLAB_COMMANDS } from "./podlab/podlab.ts";
import type { Session, Streams } from "./programs.ts";
import { isUnfinished, parse } from "../manifest/script/parse.ts";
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
 * anything runs.
 */
export function runScript(session: Session, text: string, io: Io, file?: string): number {
  return run(session, parse(text, file), io, execute, file);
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
  const { input, out, err, clear } = streams;
  if (name === "kubectl" || name === "podlab") {
    const { world } = session;
    const failPage = name === "podlab" ? claimPage(session.files, words) : undefined;
    let errors = "";
    const io = {
      stdin: input.text,
      stdinOrigin: input.origin,
      out,
      err: failPage ? (text: string) => (errors += text, err(text)) : err,
      background,
      progress: world.hooks.progress,
    };
    const context = { session, client: connect(world), seed: world.seed, io };
    const status = name === "kubectl"
      ? dispatch(name, KUBECTL_COMMANDS, { ...context, hints: hintsFor(world) }, words, UNSUPPORTED)
      : dispatch(name, PODLAB_COMMANDS, { ...context, world }, words);
    if (errors) failPage?.(errors);
    if (background) numberJobs(session);
    return status;
  }
  const builtin = BUILTINS.get(name);
  if (builtin && background) throw new UsageError("& is supported only after kubectl and podlab");
  return builtin && (builtin(words, { session, input, out, err, clear }) ?? 0);
}
