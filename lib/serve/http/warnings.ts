/** `Warning` headers. Their text often quotes the user's. */
import { unicodeEscape } from "../../base/text.ts";

/** As in the API server: past this many characters in all, each warning is cut short, and the last are dropped. */
const MOST_IN_ALL = 4096;
const MOST_IN_EACH = 256;

/** Runtimes differ in how they send a header that is not ASCII, so all else is escaped, as controls must be. */
export function warningHeaders(texts: string[]): string[] {
  const safe = texts.map((text) => text.slice(0, MOST_IN_ALL + 1).replace(/[^ -~]/g, unicodeEscape));
  let spent = 0;
  const kept = safe.join("").length <= MOST_IN_ALL
    ? safe
    : safe.map((text) => text.slice(0, MOST_IN_EACH)).filter(({ length }) =>
      (spent += length) <= MOST_IN_ALL
    );
  return kept.map((text) => `299 - ${JSON.stringify(text)}`);
}
