/** The real file system and stdin, with failures put in words. */
import { InputError } from "../base/errors.ts";
import type { Files } from "../kubectl/framework/command.ts";
import { decodeText } from "../manifest/encoding.ts";
import { MAX_TEXT_LENGTH } from "../manifest/limits.ts";
import { causeOf, codeOf, host, isNotPermitted, patiently } from "./host.ts";
import type { Reader } from "./host_types.ts";
import type { Terminal } from "./terminal.ts";

export const disk: Files = {
  read: (path) => explaining("read", path, () => readFile(path)),
  write: (path, text) => explaining("write", path, () => host.writeTextFileSync(path, text)),
  list(path) {
    return explaining("read", path, () => {
      try {
        return Array.from(host.readDirSync(path), ({ name }) => name).sort();
      } catch (error) {
        if (codeOf(error) === "ENOTDIR" || codeOf(error) === "ENOENT") return undefined;
        throw error;
      }
    });
  },
  stat(path) {
    const { isFile, isDirectory, dev, ino } = explaining("read", path, () => host.statSync(path));
    // Some file systems have no such number, or one too large to be exact. The walk's bounds hold even then.
    const identity = ino && Number.isSafeInteger(ino) ? `${dev}:${ino}` : path;
    return { type: isFile ? "file" : isDirectory ? "folder" : "special", identity };
  },
};

const CHUNK_BYTES = 1 << 16;

export function readStdin(terminal: Terminal): string {
  if (host.stdin.isTerminal()) terminal.rest();
  const text = explaining("read", "stdin", () => readToEnd(host.stdin));
  terminal.work();
  return text;
}

function readFile(path: string): string {
  const file = host.openSync(path);
  try {
    const { size, isCharDevice, isBlockDevice } = file.statSync();
    // /dev/null is an empty file, and /dev/stdin may be a keyboard.
    if ((isCharDevice || isBlockDevice) && !file.isTerminal() && file.readSync(new Uint8Array(1)) !== null) {
      throw new TypeError("it is a device, not a file");
    }
    requireReadable(size);
    return readToEnd(file, size);
  } finally {
    file.close();
  }
}

/** A pipe or a device has no size to ask for, and may have no end. */
function readToEnd(source: Reader, expected = 0): string {
  let bytes = new Uint8Array(expected + CHUNK_BYTES);
  let length = 0;
  for (let count; (count = patiently(() => source.readSync(bytes.subarray(length)))) !== null;) {
    requireReadable(length += count);
    if (length < bytes.length) continue;
    const larger = new Uint8Array(Math.min(8 * length, MAX_TEXT_LENGTH + 1));
    larger.set(bytes);
    bytes = larger;
  }
  return decodeText(bytes.subarray(0, length));
}

function requireReadable(size: number): void {
  if (size > MAX_TEXT_LENGTH) throw new RangeError(`it is larger than ${MAX_TEXT_LENGTH >> 20} MiB`);
}

function explaining<T>(verb: "read" | "write", path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const cause = isNotPermitted(error) ? `Deno needs --allow-${verb}` : causeOf(error);
    throw new InputError(`cannot ${verb} it: ${cause}`, { file: path });
  }
}
