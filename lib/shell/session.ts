/** The shell's front door: a session that has every command, and scripts run in it. */
import type { Files } from "../kubectl/framework/command.ts";
import { KUBECTL_COMMANDS } from "../kubectl/kubectl.ts";
import type { World } from "../world/world.ts";
import { BUILTINS } from "./builtins/builtins.ts";
import { hintsFor } from "./hints.ts";
import { sessionWith } from "./interpreter.ts";
import { memoryFiles } from "./memory_files.ts";
import { PODLAB_COMMANDS } from "./podlab/podlab.ts";
import type { Programs, Session } from "./programs.ts";

export { isComplete, runScript } from "./interpreter.ts";

export const PROGRAMS: Programs = {
  kubectl: KUBECTL_COMMANDS,
  podlab: PODLAB_COMMANDS,
  builtins: BUILTINS,
  hints: hintsFor,
};

export function createSession(world: World, files: Files = memoryFiles()): Session {
  return sessionWith(PROGRAMS, world, files);
}
