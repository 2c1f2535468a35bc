/** Ends a regular expression that backtracks without end, which only the runtime can do. */
import { createContext, Script } from "node:vm";
import { UsageError } from "../kubectl/framework/command.ts";
import { MATCHING_SECONDS } from "../shell/script/limits.ts";

const CHARACTERS_PER_EXTRA_MILLISECOND = 1000;

let sandbox: { script: Script; context: Record<string, unknown> } | undefined;

export function limitMatching<T>(characters: number, match: () => T): T {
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
