/** `podlab shell` */
import { InputError, PodlabError } from "../base/errors.ts";
import { plural } from "../base/text.ts";
import { UsageError } from "../kubectl/framework/command.ts";
import { complete } from "../shell/complete.ts";
import type { Session } from "../shell/programs.ts";
import { lastStatus } from "../shell/script/state.ts";
import { isComplete, runScript } from "../shell/session.ts";
import { forkWorld, rewindWorld, type World } from "../world/world.ts";
import { catchesInterrupts, Interrupted, throwIfInterrupted } from "./interrupt.ts";
import { type Keyboard, openKeyboard } from "./keyboard.ts";
import { openSession } from "./session.ts";
import type { Invocation, Terminal } from "./terminal.ts";

const EXIT_SYNTAX_ERROR = 2;
const EXIT_INTERRUPTED = 130;

const CANCELLED = "Cancelled. The cluster and its clock are as they were before this command.";

export function run(invocation: Invocation): Promise<number> {
  const { args, terminal } = invocation;
  if (args.length > 0) throw new UsageError('podlab shell takes no file; "podlab run FILE" runs a script');
  const session = openSession(invocation);
  const keyboard = openKeyboard(terminal);
  if (keyboard.isInteractive) {
    const nodes = plural(session.world.store.list("Node").length, "node");
    terminal.out(`A simulated cluster of ${nodes}. Try "kubectl get nodes", or "help". Ctrl-D leaves.\n`);
  }
  return converse(session, keyboard, terminal);
}

/** Runs commands until `exit` or the end of input. Returns the last one's exit code. */
export async function converse(session: Session, keyboard: Keyboard, terminal: Terminal): Promise<number> {
  keyboard.complete = (line) => complete(session, line);
  let hasLeft = false;
  const leaving = { ...terminal, leave: () => hasLeft = true };
  for (let text; !hasLeft && (text = await readCommand(keyboard, "podlab$ ")) !== undefined;) {
    if (text.trim() === "quit") hasLeft = true;
    else if (text.trim() !== "") runTyped(session, text, leaving);
  }
  return lastStatus(session);
}

/**
 * Reads on while a quote, heredoc or pipe is open. Gives "" for Ctrl-C, which drops what was typed, and
 * undefined at the end of input.
 */
export async function readCommand(keyboard: Keyboard, prompt: string): Promise<string | undefined> {
  let text = "";
  do {
    const line = await keyboard.ask(text ? "> " : prompt);
    if (line === undefined) return text || undefined;
    if (line === null) return "";
    text += `${line}\n`;
  } while (!isComplete(text));
  return text;
}

/** Gives the exit code, which is also left in `$?`. */
export function runTyped(session: Session, text: string, terminal: Terminal): number {
  const failed = (message: string, status: number): number => {
    terminal.err(`${message}\n`);
    session.variables.set("?", String(status));
    return status;
  };
  try {
    return cancellably(session.world, terminal, () => runScript(session, text, terminal));
  } catch (error) {
    if (error instanceof Interrupted) return failed(`\n${CANCELLED}`, EXIT_INTERRUPTED);
    if (!(error instanceof PodlabError)) throw error;
    return failed(`error: ${error instanceof InputError ? error.detail : error.message}`, EXIT_SYNTAX_ERROR);
  }
}

/** Undoes work that Ctrl-C ends. Left half done, a huge scale-up would only resume with the next command. */
function cancellably(world: World, terminal: Terminal, work: () => number): number {
  if (!catchesInterrupts()) return work();
  const before = forkWorld(world);
  const { progress } = world.hooks;
  world.hooks.progress = (steps) => (throwIfInterrupted(), terminal.progress?.(steps));
  // One controller's turn, or one command's requests, can be many writes.
  world.watchers.add(throwIfInterrupted);
  try {
    const status = work();
    throwIfInterrupted();
    return status;
  } catch (error) {
    if (error instanceof Interrupted) rewindWorld(world, before);
    throw error;
  } finally {
    world.watchers.delete(throwIfInterrupted);
    world.hooks.progress = progress;
  }
}
