/** How much script a reader downloads, in gzipped bytes. */
import { gzipSync } from "node:zlib";
import { sum } from "../../lib/base/numbers.ts";
import { scriptsIn } from "./scripts.ts";

/** For what any page fetches to open. */
export const SCRIPT_BUDGET = 200_000;

export interface ScriptSizes {
  /** To open a lesson, with its cluster drawn. */
  lesson: number;
  /** To open the playground, which runs a check at once. */
  playground: number;
  /** With every command. */
  all: number;
}

export function gzippedSize(folder: string, names: Iterable<string>): number {
  return sum(names, (name) => gzipSync(Deno.readFileSync(`${folder}/${name}`)).length);
}

export function scriptSizes(folder: string): ScriptSizes {
  const all = scriptsIn(folder);
  const sizeWithImports = (entries: string[]): number => {
    const names = new Set(entries);
    // The loop also visits the names that are added on its way.
    for (const name of names) {
      const code = Deno.readTextFileSync(`${folder}/${name}`);
      for (const [, imported] of code.matchAll(/\b(?:from|import)"\.\/([^"]+)"/g)) names.add(imported);
    }
    return gzippedSize(folder, names);
  };
  const opening = ["page.js", "worker.js"];
  return {
    lesson: sizeWithImports(opening),
    playground: sizeWithImports([...opening, ...all.filter((name) => name.startsWith("playground-"))]),
    all: gzippedSize(folder, all),
  };
}
