/** JSON as the API server reads it, which notices a key that is given twice. */
import { InputError } from "../../base/errors.ts";
import { MAX_NESTING } from "../../manifest/limits.ts";

const MOST_DUPLICATES = 100;

/** `duplicates` are paths. Throws an InputError, in Go's words where they are known. */
export function parseJson(text: string): { value: unknown; duplicates: string[] } {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const isCutShort = /end of JSON/.test(message) ||
      Number(/position (\d+)/.exec(message)?.[1]) >= text.length;
    throw new InputError(isCutShort ? "unexpected end of JSON input" : message);
  }
  return { value, duplicates: duplicatesIn(text) };
}

/** `text` is valid JSON. Nothing that is nested too deep for a recursive function gets past this. */
function duplicatesIn(text: string): string[] {
  const open: { keys?: Set<string>; at: string | number }[] = [];
  const found = new Set<string>();
  let [lastString, repeats] = ["", 0];
  for (let at = 0; at < text.length; at++) {
    const [char, inner] = [text[at], open.at(-1)!];
    if (char === '"') {
      const start = at;
      while (text[++at] !== '"') if (text[at] === "\\") at++;
      lastString = text.slice(start, at + 1);
    } else if (char === "{" || char === "[") {
      if (open.push({ keys: char === "{" ? new Set() : undefined, at: 0 }) > MAX_NESTING) {
        throw new InputError(`exceeded max depth of ${MAX_NESTING}`);
      }
    } else if (char === "}" || char === "]") open.pop();
    else if (char === "," && !inner.keys) inner.at = Number(inner.at) + 1;
    else if (char === ":") {
      const key: string = inner.at = JSON.parse(lastString);
      if (inner.keys!.has(key) && repeats++ < MOST_DUPLICATES) {
        found.add(open.map(({ keys, at }) => keys ? `.${at}` : `[${at}]`).join("").replace(/^\./, ""));
      }
      inner.keys!.add(key);
    }
  }
  return [...found];
}
