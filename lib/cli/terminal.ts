/** The process's standard streams. */
import { type Colour, painted } from "../base/colour.ts";
import { escapeControls } from "../base/text.ts";
import type { Flags, Io } from "../kubectl/framework/command.ts";
import { causeOf, codeOf, host, patiently } from "./host.ts";
import type { Output } from "./host_types.ts";
import { openProgress } from "./progress.ts";

export interface Terminal extends Io {
  /** Writes out what is buffered, and shows no progress. Call it before waiting for the user, and before exiting. */
  rest(): void;
  /** Ends a rest. */
  work(): void;
  /** Ends the last line of output, if it is still open. */
  endLine(): void;
}

/** One use of a subcommand. */
export interface Invocation {
  args: string[];
  flags: Flags;
  namespace: string;
  terminal: Terminal;
}

const BUFFER_LIMIT = 1 << 16;

/**
 * When a non-blocking pipe fills, Deno does not say how much of a write went through. A pipe takes this many
 * bytes whole or not at all.
 */
const BYTES_PER_WRITE = !globalThis.Deno ? Infinity : Deno.build.os === "darwin" ? 512 : 4096;

export const EXIT_BAD_INPUT = 2;

/** What a shell reports for a process that SIGPIPE ended. */
const EXIT_CLOSED_PIPE = 141;

const CLEAR_SCREEN = "\x1b[H\x1b[2J";

const encoder = new TextEncoder();

/** Both streams share one buffer, so that their order holds when they go to the same place. */
export function openTerminal(): Terminal {
  let target: Output = host.stdout;
  let buffer = "";
  let isMidLine = false;
  const progress = host.stderr.isTerminal() ? openProgress() : undefined;
  // Progress would overwrite a line that is still open.
  const work = (): void => isMidLine ? undefined : progress?.start();
  const flush = (): void => {
    progress?.stop();
    const text = buffer;
    buffer = "";
    // A pipe gets the exact bytes. A screen must not obey escape sequences that came in a manifest.
    if (text) writeAll(target, target.isTerminal() ? escapeControls(text) : text);
  };
  const writeTo = (stream: Output) => (text: string, colour?: Colour): void => {
    if (stream !== target) flush();
    target = stream;
    if (colour && !host.noColor && stream.isTerminal()) {
      flush();
      writeAll(stream, painted(escapeControls(text), colour));
    } else buffer += text;
    if (text) isMidLine = !text.endsWith("\n");
    // Someone is watching, and Ctrl-C must not lose what came before it.
    if (progress || buffer.length >= BUFFER_LIMIT) flush();
    work();
  };
  const out = writeTo(host.stdout);
  work();
  return {
    out,
    err: writeTo(host.stderr),
    clear() {
      if (!host.stdout.isTerminal()) return;
      flush();
      writeAll(host.stdout, CLEAR_SCREEN);
      isMidLine = false;
    },
    rest: flush,
    work,
    progress: progress?.count,
    endLine: () => out(isMidLine ? "\n" : ""),
  };
}

/** Ends the process if the stream fails, since nothing that follows could be told. */
function writeAll(stream: Output, text: string): void {
  const bytes = encoder.encode(text);
  try {
    for (let done = 0; done < bytes.length;) {
      done += patiently(() => stream.writeSync(bytes.subarray(done, done + BYTES_PER_WRITE)));
    }
  } catch (error) {
    if (codeOf(error) === "EPIPE" || codeOf(error) === "ECONNRESET") host.exit(EXIT_CLOSED_PIPE);
    if (stream === host.stdout) {
      writeAll(host.stderr, `error: stdout: cannot write it: ${causeOf(error as Error)}\n`);
    }
    host.exit(EXIT_BAD_INPUT);
  }
}
