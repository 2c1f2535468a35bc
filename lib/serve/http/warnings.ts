/** `Warning` headers. Their text often quotes the user's. */
import { escapeControls } from "../../base/text.ts";

/** As in the API server: past this many characters in all, each warning is cut short, and the last are dropped. */
const MOST_IN_ALL = 4096;
const MOST_IN_EACH = 256;

export function warningHeaders(texts: string[]): string[] {
  const safe = texts.map((text) => escapeControls(text.slice(0, MOST_IN_ALL + 1)).replace(/[\n\t]/g, " "));
  if (safe.join("").length <= MOST_IN_ALL) return safe.map(headerOf);
  let spent = 0;
  return safe.map((text) => text.slice(0, MOST_IN_EACH)).filter(({ length }) =>
    (spent += length) <= MOST_IN_ALL
  )
    .map(headerOf);
}

/** A header holds bytes, which clients read as UTF-8. */
function headerOf(text: string): string {
  const bytes = new TextEncoder().encode(text.replace(/["\\]/g, "\\$&"));
  return `299 - "${String.fromCharCode(...bytes)}"`;
}
