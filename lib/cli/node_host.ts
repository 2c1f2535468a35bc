/** The host on Node.js. */
import * as fs from "node:fs";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";
import type { Host, Output, Reader, Status } from "./host_types.ts";

// Importing node:process would open the standard streams, which makes pipes non-blocking.
const { process } = globalThis;

/** Words a failure as Deno does. */
function system<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    const { code, errno = 0, message } = error as NodeJS.ErrnoException;
    const words = code === "EISDIR" ? "is a directory" : getSystemErrorMap().get(errno)?.[1];
    throw Object.assign(new Error(words ?? message), { code });
  }
}

function statusOf(stats: fs.Stats): Status {
  const { size, dev, ino } = stats;
  return {
    size,
    dev,
    ino,
    isFile: stats.isFile(),
    isDirectory: stats.isDirectory(),
    isCharDevice: stats.isCharacterDevice(),
    isBlockDevice: stats.isBlockDevice(),
  };
}

function reader(descriptor: number): Reader {
  return {
    readSync: (bytes) => system(() => fs.readSync(descriptor, bytes)) || null,
    isTerminal: () => isatty(descriptor),
  };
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
  stdin: reader(0),
  stdout: output(1),
  stderr: output(2),
  cwd: () => process.cwd(),
  exit: (code) => process.exit(code),
  openSync(path) {
    const descriptor = system(() => fs.openSync(path, "r"));
    return {
      ...reader(descriptor),
      statSync: () => statusOf(fs.fstatSync(descriptor)),
      close: () => fs.closeSync(descriptor),
    };
  },
  statSync: (path) => statusOf(system(() => fs.statSync(path))),
  readDirSync: (path) => system(() => fs.readdirSync(path)).map((name) => ({ name })),
  writeTextFileSync: (path, text) => system(() => fs.writeFileSync(path, text)),
};
