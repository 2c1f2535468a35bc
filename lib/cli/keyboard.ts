/** Lines from the user. At a terminal they come with editing, history and completion; from a pipe, plain. */
import process from "node:process";
import { createInterface } from "node:readline";
import { InputError } from "../base/errors.ts";
import { MAX_TYPED_LINE } from "../shell/script/limits.ts";
import type { Terminal } from "./terminal.ts";

export interface Keyboard {
  /** Whether a person is typing. Prompts are shown only then. */
  isInteractive: boolean;
  /** The next line, null for Ctrl-C, or undefined at the end of input. */
  ask(prompt: string): Promise<string | null | undefined>;
  /** The words that could stand in the place of a line's last word. */
  complete(line: string): string[];
}

const HISTORY_SIZE = 1000;
const NEWLINE = 10;

export function openKeyboard(terminal: Terminal): Keyboard {
  const isInteractive = Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
  const typed: (string | null)[] = [];
  let hasEnded = false;
  let arrival = Promise.withResolvers<void>();
  const receive = (line: string | null): void => (typed.push(line), arrival.resolve());

  const editor = createInterface({
    input: process.stdin,
    output: isInteractive ? process.stdout : undefined,
    terminal: isInteractive,
    historySize: HISTORY_SIZE,
    crlfDelay: Infinity,
    completer: (line: string) => [keyboard.complete(line), /\S*$/.exec(line)![0]],
  });
  let unended = 0;
  process.stdin.on("data", (chunk: Uint8Array) => {
    unended = chunk.includes(NEWLINE) ? 0 : unended + chunk.length;
    if (unended <= MAX_TYPED_LINE) return;
    process.stdin.destroy();
    arrival.reject(new InputError(`a line is longer than ${MAX_TYPED_LINE >> 20} MiB`, { file: "stdin" }));
  });
  editor.on("line", receive);
  editor.on("close", () => (hasEnded = true, arrival.resolve()));
  editor.on("SIGINT", () => {
    editor.write(null, { ctrl: true, name: "e" });
    editor.write(null, { ctrl: true, name: "u" });
    terminal.out("^C\n");
    receive(null);
  });

  const keyboard: Keyboard = {
    isInteractive,
    complete: () => [],
    async ask(prompt) {
      // The prompt redraws its line, which would erase output such as a JSONPath's that has no newline.
      if (isInteractive) terminal.endLine();
      terminal.rest();
      if (typed.length === 0 && !hasEnded) {
        arrival = Promise.withResolvers();
        editor.setPrompt(prompt);
        if (isInteractive) {
          process.stdin.setRawMode(true);
          editor.prompt(true);
        }
        await arrival.promise;
      }
      // In raw mode Ctrl-C is a key, which nobody would read until the command had ended.
      if (isInteractive) process.stdin.setRawMode(false);
      terminal.work();
      return typed.shift();
    },
  };
  return keyboard;
}
