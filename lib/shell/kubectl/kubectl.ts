/** The `kubectl` of a script. */
import type { Command, Io, Session } from "../command.ts";
import { dispatch } from "../dispatch.ts";
import { applyCommand } from "./apply.ts";
import { createCommand } from "./create.ts";
import { deleteCommand } from "./delete.ts";
import { describeCommand } from "./describe.ts";
import { eventsCommand } from "./events.ts";
import { explainCommand } from "./explain.ts";
import { getCommand } from "./get.ts";
import { infoCommands } from "./info.ts";
import { patchCommand } from "./patch.ts";
import { replaceCommand } from "./replace.ts";
import { UNSUPPORTED } from "./unsupported.ts";
import { waitCommand } from "./wait.ts";

export const KUBECTL_COMMANDS: Command[] = [
  getCommand,
  describeCommand,
  eventsCommand,
  explainCommand,
  waitCommand,
  applyCommand,
  createCommand,
  replaceCommand,
  patchCommand,
  deleteCommand,
  ...infoCommands,
];

/** `words` are those after `kubectl`. Returns the exit code. */
export function runKubectl(session: Session, words: string[], io: Io): number {
  return dispatch("kubectl", KUBECTL_COMMANDS, session, words, io, UNSUPPORTED);
}
