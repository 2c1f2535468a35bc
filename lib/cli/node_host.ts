/** The host on Node.js. */
import * as fs from "node:fs";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";
import type { Host, Output, Reader } from "./host_types.ts";

// Importing node:process would open the standard streams, which makes pipes non-blocking.
const { process } = globalThis;

const RETRY_MS = 2;
const neverSet = new Int32Array(new SharedArrayBuffer(4));

/** Waits out a descriptor that is non-blocking, and words a failure as Deno does. */
function system<T>(call: () => T): T {
  while (true) {
    try {
      return call();
    } catch (error) {
      const { code, errno = 0, message } = error as NodeJS.ErrnoException;
      const words = code === "EISDIR" ? "is a directory" : getSystemErrorMap().get(errno)?.[1];
      if (code !== "EAGAIN") throw Object.assign(new Error(words ?? message), { code });
      Atomics.wait(neverSet, 0, 0, RETRY_MS);
    }
  }
}

function reader(descriptor: number): Reader {
  return { readSync: (bytes) => system(() => fs.readSync(descriptor, bytes)) || null };
}

function output(descriptor: number): Output {
  return {
    writeSync: (bytes) => system(() => fs.writeSync(descriptor, bytes)),
    isTerminal: () => isatty(descriptor),
  };
}

export const nodeHost: Host = {
  args: process.argv.slice(2),
  noColor: Boolean(process.env.NO_COLOR),
  env: { get: (name) => process.env[name] },
  stdin: { ...reader(0), isTerminal: () => isatty(0) },
  stdout: output(1),
  stderr: output(2),
  cwd: () => process.cwd(),
  exit: (code) => process.exit(code),
  openSync(path) {
    const descriptor = system(() => fs.openSync(path, "r"));
    return {
      ...reader(descriptor),
      statSync: () => fs.fstatSync(descriptor),
      close: () => fs.closeSync(descriptor),
    };
  },
  readDirSync: (path) => system(() => fs.readdirSync(path)).map((name) => ({ name })),
  writeTextFileSync: (path, text) => system(() => fs.writeFileSync(path, text)),
};
