/** `podlab` inside a script: what kubectl cannot say. */
import type { Command, Io, Session } from "../command.ts";
import { dispatch } from "../dispatch.ts";
import { whyCommand } from "./why.ts";

export const PODLAB_COMMANDS: Command[] = [whyCommand];

export function runPodlab(session: Session, words: string[], io: Io): number {
  return dispatch("podlab", PODLAB_COMMANDS, session, words, io);
}
