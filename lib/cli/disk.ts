/** The real file system and stdin, with failures put in words. */
import { InputError } from "../api/errors.ts";
import { decodeText } from "../manifest/encoding.ts";
import type { Files } from "../shell/command.ts";

export const disk: Files = {
  read: (path) => explaining("read", path, () => decodeText(Deno.readFileSync(path))),
  write: (path, text) => explaining("write", path, () => Deno.writeTextFileSync(path, text)),
  list(path) {
    return explaining("read", path, () => {
      try {
        return Array.from(Deno.readDirSync(path), ({ name }) => name).sort();
      } catch (error) {
        if (error instanceof Deno.errors.NotADirectory || error instanceof Deno.errors.NotFound) {
          return undefined;
        }
        throw error;
      }
    });
  },
};

export async function readStdin(): Promise<string> {
  const bytes = await new Response(Deno.stdin.readable).bytes();
  return explaining("read", "stdin", () => decodeText(bytes));
}

function explaining<T>(verb: "read" | "write", path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const cause = error instanceof Deno.errors.NotCapable
      ? `Deno needs --allow-${verb}`
      : error.message.replace(/ \(os error \d+\).*/s, "").replace(/^./, (first) => first.toLowerCase());
    throw new InputError(`cannot ${verb} it: ${cause}`, { file: path });
  }
}
