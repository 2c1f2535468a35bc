/** Reads JSON with the runtime's own parser, after one pass that finds where things stand. */
import type { Fields } from "../base/records.ts";
import { withCommas } from "../base/text.ts";
import { MAX_JSON_COLLECTIONS, MAX_NESTING, requireFewDocuments } from "./limits.ts";
import { errorAt, type Source, type Span } from "./source.ts";

interface JsonObject {
  span: Span;
  /** The objects in its `items`. */
  items: Span[];
  /** How many keys are written, at any depth. */
  keys: number;
}

const [QUOTE, COLON, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'":\\[]{}'].map((
  char,
) => char.charCodeAt(0));

/** The object that the text starts with, after any blanks, if its brackets match. It may still be no JSON. */
export function scanObject(source: Source): JsonObject | undefined {
  const { text } = source;
  const opening = /\s*\{/y;
  if (!opening.test(text)) return undefined;
  const start = opening.lastIndex - 1;
  const items: Span[] = [];
  let [depth, keys, collections, itemStart, inItems] = [0, 0, 0, 0, false];
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < QUOTE) continue;
    if (code === QUOTE) {
      if (depth === 1) inItems = text.startsWith('"items"', at);
      while (++at < text.length && text.charCodeAt(at) !== QUOTE) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === COLON) keys++;
    else if (code === OPEN_OBJECT || code === OPEN_LIST) {
      if (++depth === 3) itemStart = at;
      if (++collections > MAX_JSON_COLLECTIONS) {
        const most = withCommas(MAX_JSON_COLLECTIONS);
        throw errorAt(source, at, `Cannot parse JSON: it has more than ${most} objects and arrays`);
      }
      if (depth > MAX_NESTING) {
        throw errorAt(source, at, `Cannot parse JSON: it is nested more than ${MAX_NESTING} deep`);
      }
    } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
      if (depth === 3 && inItems) requireFewDocuments(items.push([itemStart, at + 1]), source, at);
      if (--depth === 0) return { span: [start, at + 1], items, keys };
    }
  }
  return undefined;
}

/** Undefined when the text is no JSON or repeats a key: the YAML reader says where. */
export function parseObject(text: string, { span, keys }: JsonObject): unknown {
  try {
    const value: unknown = JSON.parse(text.slice(...span));
    return countKeys(value) === keys ? value : undefined;
  } catch {
    return undefined;
  }
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  let count = 0;
  if (Array.isArray(value)) { for (const item of value) count += countKeys(item); }
  else for (const key in value) count += 1 + countKeys((value as Fields)[key]);
  return count;
}
