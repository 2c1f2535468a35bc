/** The process's standard streams. */
import { escapeControls } from "../api/text.ts";
import type { Io } from "../shell/command.ts";

export interface Terminal extends Io {
  /** Writes out what is buffered. Call it before waiting for the user, and before exiting. */
  flush(): void;
}

type Stream = typeof Deno.stdout;

const BUFFER_LIMIT = 1 << 16;

/** What a shell reports for a process that SIGPIPE ended. */
const EXIT_CLOSED_PIPE = 141;

const encoder = new TextEncoder();

/** Both streams share one buffer, so that their order holds when they go to the same place. */
export function openTerminal(): Terminal {
  let target: Stream = Deno.stdout;
  let buffer = "";
  const flush = (): void => {
    const text = buffer;
    buffer = "";
    // A pipe gets the exact bytes. A screen must not obey escape sequences that came in a manifest.
    if (text) writeAll(target, target.isTerminal() ? escapeControls(text) : text);
  };
  const writeTo = (stream: Stream) => (text: string): void => {
    if (stream !== target) flush();
    target = stream;
    buffer += text;
    if (buffer.length >= BUFFER_LIMIT) flush();
  };
  return { out: writeTo(Deno.stdout), err: writeTo(Deno.stderr), flush };
}

export function writeAll(stream: Stream, text: string): void {
  const bytes = encoder.encode(text);
  try {
    for (let done = 0; done < bytes.length;) done += stream.writeSync(bytes.subarray(done));
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(EXIT_CLOSED_PIPE);
    throw error;
  }
}
