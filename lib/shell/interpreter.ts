/** Runs scripts. It imports none of their commands, so that a web page can fetch only those it uses. */
import {
  escaping,
  type Files,
  type Io,
  type Programs,
  type Session,
  UsageError,
} from "../kubectl/framework/command.ts";
import { dispatch } from "../kubectl/framework/dispatch.ts";
import { UNSUPPORTED } from "../kubectl/unsupported.ts";
import type { World } from "../world/world.ts";
import { numberJobs } from "./builtins/jobs.ts";
import { isUnfinished, parse } from "./script/parse.ts";
import type { Streams } from "./script/redirect.ts";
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
    const io = {
      stdin: input.text,
      stdinOrigin: input.origin,
      out,
      err,
      background,
      progress: session.world.hooks.progress,
    };
    const status = name === "kubectl"
      ? dispatch(name, session, words, io, UNSUPPORTED)
      : dispatch(name, session, words, escaping(io));
    if (background) numberJobs(session);
    return status;
  }
  const builtin = session.programs.builtins.get(name);
  if (builtin && background) throw new UsageError("& is supported only after kubectl and podlab");
  return builtin && (builtin(words, { session, input, out, err }) ?? 0);
}
