/** The sessions of the command line. */
import { createContext, Script } from "node:vm";
import { createWorld } from "../cluster/bootstrap.ts";
import { escaping, type Files, UsageError } from "../kubectl/framework/command.ts";
import { clusterOptions } from "../shell/podlab/cluster_options.ts";
import type { Session } from "../shell/programs.ts";
import { MATCHING_SECONDS } from "../shell/script/limits.ts";
import { createSession } from "../shell/session.ts";
import type { World } from "../world/world.ts";
import { disk } from "./disk.ts";
import { remarkLines } from "./scheduler_remarks.ts";
import type { Invocation } from "./terminal.ts";

/** Patterns get a time limit. */
export function guardedSession(world: World, files: Files): Session {
  return { ...createSession(world, files), limitMatching };
}

export function openSession({ flags, namespace, terminal }: Invocation): Session {
  const world = createWorld({ ...clusterOptions(flags, disk), progress: terminal.progress });
  escaping(terminal).err(remarkLines(world));
  return { ...guardedSession(world, disk), namespace };
}

const CHARACTERS_PER_EXTRA_MILLISECOND = 1000;

let sandbox: { script: Script; context: Record<string, unknown> } | undefined;

/** Ends a regular expression that backtracks without end, which only the runtime can do. */
function limitMatching<T>(characters: number, match: () => T): T {
  const { script, context } = sandbox ??= { script: new Script("match()"), context: createContext() };
  const timeout = MATCHING_SECONDS * 1000 + Math.floor(characters / CHARACTERS_PER_EXTRA_MILLISECOND);
  try {
    return script.runInContext(Object.assign(context, { match }), { timeout });
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new UsageError(
      "the pattern takes too long to match; a repeat inside a repeat, as in (a+)+, does that",
    );
  }
}
