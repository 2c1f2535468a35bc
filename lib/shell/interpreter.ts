/** Runs scripts. It imports none of their commands, so that a web page can fetch only those it uses. */
import { connect } from "../cluster/connect.ts";
import { escaping, type Files, type Io, UsageError } from "../kubectl/framework/command.ts";
import { dispatch } from "../kubectl/framework/dispatch.ts";
import { UNSUPPORTED } from "../kubectl/unsupported.ts";
import type { World } from "../world/world.ts";
import { numberJobs } from "./builtins/jobs.ts";
import type { Programs, Session, Streams } from "./programs.ts";
import { isUnfinished, parse } from "../manifest/script/parse.ts";
import { run } from "./script/run.ts";

export function sessionWith(programs: Programs, world: World, files: Files): Session {
  return {
    programs,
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
  const { input, out, err } = streams;
  if (name === "kubectl" || name === "podlab") {
    const { programs, world } = session;
    const io = {
      stdin: input.text,
      stdinOrigin: input.origin,
      out,
      err,
      background,
      progress: world.hooks.progress,
    };
    const context = { session, client: connect(world), seed: world.seed, io };
    const status = name === "kubectl"
      ? dispatch(name, programs.kubectl, { ...context, hints: programs.hints?.(world) }, words, UNSUPPORTED)
      : dispatch(name, programs.podlab, { ...context, world, io: escaping(io) }, words);
    if (background) numberJobs(session);
    return status;
  }
  const builtin = session.programs.builtins.get(name);
  if (builtin && background) throw new UsageError("& is supported only after kubectl and podlab");
  return builtin && (builtin(words, { session, input, out, err }) ?? 0);
}
