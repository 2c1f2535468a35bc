/** `podlab shell` */
import { InputError, PodlabError } from "../base/errors.ts";
import { plural } from "../base/text.ts";
import { UsageError } from "../kubectl/framework/command.ts";
import { complete } from "../shell/complete.ts";
import type { Session } from "../shell/programs.ts";
import { isComplete, runScript } from "../shell/session.ts";
import { type Keyboard, openKeyboard } from "./keyboard.ts";
import { openSession } from "./session.ts";
import type { Invocation, Terminal } from "./terminal.ts";

const EXIT = /^\s*(?:exit|quit)(?:\s+(\d+))?\s*$/;
const EXIT_SYNTAX_ERROR = 2;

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

/** Runs commands until the input ends. Returns the last one's exit code. */
export async function converse(session: Session, keyboard: Keyboard, terminal: Terminal): Promise<number> {
  keyboard.complete = (line) => complete(session, line);
  let code = 0;
  for (let text; (text = await readCommand(keyboard, "podlab$ ")) !== undefined;) {
    const exit = EXIT.exec(text);
    if (exit) return Number(exit[1] ?? code);
    if (text.trim() !== "") code = runTyped(session, text, terminal);
  }
  if (keyboard.isInteractive) terminal.out("\n");
  return code;
}

/** Reads on while a quote, heredoc or pipe is open. Ctrl-C drops what was typed. */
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

export function runTyped(session: Session, text: string, terminal: Terminal): number {
  try {
    return runScript(session, text, terminal);
  } catch (error) {
    if (!(error instanceof PodlabError)) throw error;
    terminal.err(`error: ${error instanceof InputError ? error.detail : error.message}\n`);
    return EXIT_SYNTAX_ERROR;
  }
}
