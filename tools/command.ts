/** What the tools share: where the repository is, and how to read flags. */
import { fileURLToPath } from "node:url";
import { parseArgs, type ParseArgsOptionsConfig } from "node:util";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

export function exitWithUsage(problem: string, usage: string): never {
  console.error(`${problem}\n\nUsage: ${usage}`);
  Deno.exit(2);
}

export function readFlags<const T extends ParseArgsOptionsConfig>(
  usage: string,
  options: T,
): ReturnType<typeof parseArgs<{ args: string[]; options: T }>>["values"] {
  try {
    return parseArgs({ args: Deno.args, options }).values;
  } catch (error) {
    return exitWithUsage(error instanceof Error ? error.message : String(error), usage);
  }
}
