/** Refuses text that holds too much, by counting alone: parsing it would fill the memory first. */
import { withCommas } from "../base/text.ts";
import { MAX_DOCUMENTS, MAX_YAML_ENTRIES } from "./limits.ts";
import { errorAt, type Source } from "./source.ts";

const [COMMA, NEWLINE] = [",", "\n"].map((char) => char.charCodeAt(0));

/** `at` is where the last of them stands. */
export function requireFewDocuments(count: number, source: Source, at: number): void {
  if (count <= MAX_DOCUMENTS) return;
  throw errorAt(source, at, `Cannot read more than ${withCommas(MAX_DOCUMENTS)} documents or items at once`);
}

export function requireFewEntries(source: Source): void {
  const { text } = source;
  if (text.length <= MAX_YAML_ENTRIES) return;
  for (let at = 0, entries = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if ((code === COMMA || code === NEWLINE) && ++entries > MAX_YAML_ENTRIES) {
      throw errorAt(
        source,
        at,
        `Cannot parse YAML: one document has more than ${withCommas(MAX_YAML_ENTRIES)} lines and commas`,
      );
    }
  }
}
