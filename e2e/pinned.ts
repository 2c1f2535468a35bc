/** Files that hold what the code gives now. A test compares them, or after `-- --update` rewrites them. */
import { assertEquals } from "../lib/dev_deps.ts";
import { ROOT } from "./process.ts";

export async function assertCurrent(path: string, text: string, updateTask: string): Promise<void> {
  if (Deno.args.includes("--update")) return await Deno.writeTextFile(ROOT + path, text);
  const pinned = await Deno.readTextFile(ROOT + path);
  assertEquals(text, pinned, `${path} differs. If that is meant, run \`deno task ${updateTask}\`.`);
}
