/** Lines from the user. At a terminal they come with editing, history and completion; from a pipe, plain. */
import process from "node:process";
import { createInterface, type Interface } from "node:readline";
import { InputError } from "../base/errors.ts";
import { MAX_TYPED_LINE } from "../shell/script/limits.ts";
import { host } from "./host.ts";
import { catchInterrupts, takeInterrupt } from "./interrupt.ts";
import type { Terminal } from "./terminal.ts";

/** A line, null for Ctrl-C, or undefined for Ctrl-D and at the end of input. */
type Typed = string | null | undefined;

export interface Keyboard {
  /** Whether a person is typing. Prompts are shown only then. */
  isInteractive: boolean;
  ask(prompt: string): Promise<Typed>;
  /** The words that could stand in the place of a line's last word. */
  complete(line: string): string[];
}

const HISTORY_SIZE = 1000;
const NEWLINE = 10;

export function openKeyboard(terminal: Terminal): Keyboard {
  const isInteractive = host.stdin.isTerminal() && host.stdout.isTerminal();
  const listening = isInteractive && catchInterrupts();
  const typed: Typed[] = [];
  let history: string[] = [];
  let hasEnded = false;
  let arrival: { resolve(): void; reject(error: Error): void } | undefined;
  const receive = (line: Typed): void => (typed.push(line), arrival?.resolve());

  const openEditor = (): Interface => {
    const opened = createInterface({
      input: process.stdin,
      output: isInteractive ? process.stdout : undefined,
      terminal: isInteractive,
      history,
      historySize: HISTORY_SIZE,
      crlfDelay: Infinity,
      completer: (line: string) => [withSpace(keyboard.complete(line)), /[^\s|;&(]*$/.exec(line)![0]],
    });
    return opened.on("line", receive).on("history", (lines) => history = lines).on("SIGINT", () => {
      opened.write(null, { ctrl: true, name: "e" });
      opened.write(null, { ctrl: true, name: "u" });
      terminal.out("^C\n");
      receive(null);
    }).on("close", () => {
      // Ctrl-D closes the editor, but a terminal can be asked again.
      hasEnded = !isInteractive || process.stdin.readableEnded;
      if (isInteractive && !hasEnded) terminal.out("\n");
      editor = undefined;
      receive(undefined);
    });
  };
  let editor: Interface | undefined = openEditor();

  let unended = 0;
  process.stdin.on("data", (chunk: Uint8Array) => {
    unended = isInteractive || chunk.includes(NEWLINE) ? 0 : unended + chunk.length;
    if (unended <= MAX_TYPED_LINE) return;
    process.stdin.destroy();
    arrival?.reject(new InputError(`a line is longer than ${MAX_TYPED_LINE >> 20} MiB`, { file: "stdin" }));
  });

  const keyboard: Keyboard = {
    isInteractive,
    complete: () => [],
    async ask(prompt) {
      // The prompt redraws its line, which would erase output such as a JSONPath's that has no newline.
      if (isInteractive) terminal.endLine();
      terminal.rest();
      await listening;
      // The rest of a paste must not run after its command was cancelled.
      if (takeInterrupt()) typed.length = 0;
      if (typed.length === 0 && !hasEnded) {
        const arrived = new Promise<void>((resolve, reject) => arrival = { resolve, reject });
        editor ??= openEditor();
        editor.setPrompt(prompt);
        if (isInteractive) {
          process.stdin.setRawMode(true);
          editor.prompt(true);
        }
        await arrived;
      }
      // In raw mode Ctrl-C is a key, which nobody would read until the command had ended.
      if (isInteractive && !hasEnded) process.stdin.setRawMode(false);
      terminal.work();
      return typed.shift();
    },
  };
  return keyboard;
}

/** A word that is the only choice, and is whole, is followed by the next. */
function withSpace(words: string[]): string[] {
  return words.length === 1 && !/[/=]$/.test(words[0]) ? [`${words[0]} `] : words;
}
