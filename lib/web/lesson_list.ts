/// <reference lib="dom" />
/** Marks the lessons whose challenge is solved, wherever the page links to one. */
import { element, findAll } from "./dom.ts";
import { peek } from "./work/storage.ts";

export function markSolvedLessons(): void {
  for (const mark of findAll(".solved-mark")) mark.remove();
  for (const link of findAll<HTMLAnchorElement>("main a:not(.button)")) {
    const name = /lessons\/(\d[\w-]+)\.html$/.exec(link.href)?.[1];
    if (name && peek(() => localStorage, name)?.isSolved) {
      link.after(element("span", { className: "solved-mark good", textContent: " ✓ Solved" }));
    }
  }
}
