/** Where each of the repository's files stands in the site. */
import { posix } from "node:path";

export const HOME = "lessons/README.md";
export const MANUAL = "docs/README.md";

export function isImage(source: string): boolean {
  return /\.(svg|png)$/.test(source);
}

export function sitePath(source: string): string {
  if (source === HOME) return "index.html";
  return isImage(source) ? source : `${source.replace(/\.md$/, "")}.html`;
}

/** Links are relative, so that the site works under any prefix. */
export function linkFrom(page: string, target: string): string {
  return posix.relative(posix.dirname(page), target);
}

/** The anchor that code hosts give a heading, since links are written for them. */
export function anchorOf(heading: string): string {
  return heading.toLowerCase().replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");
}
