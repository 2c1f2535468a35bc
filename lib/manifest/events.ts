/** YAML text as a flat list of events. The one file that imports the YAML library. */
import { type Event, parseEvents, YAMLException } from "npm:js-yaml@^5.3.0";
import { explainSyntaxError } from "./causes.ts";
import { MAX_NESTING } from "./limits.ts";
import type { Source } from "./source.ts";

export { EVENT_ID, getScalarValue, SCALAR_STYLE } from "npm:js-yaml@^5.3.0";
export type { Event, ScalarEvent } from "npm:js-yaml@^5.3.0";

/** Bounds the characters parsed again for one document. */
const MAX_REPARSED = 50_000_000;

/** Offsets in the events are into the returned source, whose lines are those of the one given. */
export function readEvents(given: Source): { events: Event[]; source: Source } {
  for (let source = given, reparsed = 0;; reparsed += source.text.length + 1000) {
    try {
      return { events: parseEvents(source.text, { maxDepth: MAX_NESTING }), source };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const { position = 0, line = 0 } = error.mark ?? {};
      const text = /deficient indentation/.test(error.reason) && indentLine(source.text, position);
      if (!text || reparsed > MAX_REPARSED) throw explainSyntaxError(given, line, error.reason);
      source = { ...source, text };
    }
  }
}

/** kubectl lets brackets and quotes go on at any indentation, where the standard wants them deeper. */
function indentLine(text: string, position: number): string | undefined {
  const start = text.lastIndexOf("\n", position - 1) + 1;
  if (position >= text.length || position - start > 2 * MAX_NESTING) return undefined;
  return text.slice(0, start) + " ".repeat(position - start + 16) + text.slice(start);
}
