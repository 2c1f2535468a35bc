/** The list of the manual's pages, which stands beside each of them. */
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { escapeMarkup } from "../../lib/view/markup.ts";
import { ROOT } from "../command.ts";
import { titleOf } from "./markdown.ts";
import { linkFrom, MANUAL, sitePath } from "./paths.ts";

const FOLDERS = { Guides: "docs/guides", Reference: "docs/reference", Design: "docs/design" };

export interface Part {
  name: string;
  pages: { source: string; title: string }[];
}

/** A folder's pages are in the order that the start page first links to them, and any others come last. */
export function readContents(): Part[] {
  const start = Deno.readTextFileSync(ROOT + MANUAL);
  const rank = (source: string): number =>
    (start.indexOf(`(${posix.relative(posix.dirname(MANUAL), source)}`) + 1) || start.length;
  return Object.entries(FOLDERS).filter(([, folder]) => existsSync(ROOT + folder)).map(([name, folder]) => ({
    name,
    pages: Array.from(Deno.readDirSync(ROOT + folder), ({ name }) => `${folder}/${name}`)
      .filter((source) => source.endsWith(".md")).sort().sort((a, b) => rank(a) - rank(b))
      .map((source) => ({ source, title: titleOf(Deno.readTextFileSync(ROOT + source)) ?? source })),
  }));
}

export function contentsHtml(parts: Part[], path: string): string {
  const link = ({ source, title }: Part["pages"][number]): string => {
    const target = sitePath(source);
    const current = target === path ? ' aria-current="page"' : "";
    return `<a href="${linkFrom(path, target)}"${current}>${escapeMarkup(title.replaceAll("`", ""))}</a>`;
  };
  const lists = parts.map(({ name, pages }) =>
    `<h2>${name}</h2>\n<ul>${pages.map((page) => `<li>${link(page)}</li>`).join("\n")}</ul>`
  );
  const start = link({ source: MANUAL, title: "Start here" });
  return `<nav id="contents" aria-label="The manual">\n${start}\n${lists.join("\n")}\n</nav>`;
}
