/** How much a reader downloads, in gzipped bytes. */
import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { gzipSync } from "node:zlib";
import { sum } from "../../lib/base/numbers.ts";

/** For all that any page fetches to open. */
export const BUDGET = 200_000;
export const ENGINE = "worker.js";
export const EDITOR = "codemirror.js";

export function gzippedSize(folder: string, paths: Iterable<string>): number {
  return sum(paths, (path) => gzipSync(Deno.readFileSync(`${folder}/${path}`)).length);
}

/** The page with its styles, scripts and pictures, hidden ones too, and the editor if it has a file to edit. */
export function fetchedToOpen(folder: string, page: string): Set<string> {
  const html = Deno.readTextFileSync(`${folder}/${page}`);
  const links = html.matchAll(/<(?:link|script|img)\b[^>]*? (?:href|src)="([^":]+)"/g);
  const editor = html.includes('class="file"') ? [EDITOR] : [];
  return new Set([
    page,
    ...editor,
    ...Array.from(links, ([, link]) => posix.join(posix.dirname(page), link)),
  ]);
}

export function heaviestPage(folder: string): { page: string; size: number } {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".html"))
    .map((page) => ({ page, size: gzippedSize(folder, fetchedToOpen(folder, page)) }))
    .reduce((heaviest, each) => each.size > heaviest.size ? each : heaviest);
}
