/** YAML text as a flat list of events. */
import { explainSyntaxError } from "./causes.ts";
import { mendAt, mendReading } from "./dialect.ts";
import { type Event, parseEvents, YAMLException } from "./library.ts";
import { MAX_NESTING } from "./limits.ts";
import type { Source } from "./source.ts";

/** Bounds the characters parsed again for one document. */
const MAX_REPARSED = 50_000_000;

/** Offsets in the events are into the returned source, whose lines are those of the one given. */
export function readEvents(given: Source): { events: Event[]; source: Source } {
  for (let source = given, reparsed = 0;; reparsed += source.text.length + 1000) {
    try {
      const events = parseEvents(source.text, { maxDepth: MAX_NESTING });
      const text = mendReading(source.text, events);
      if (!text) return { events, source };
      source = { ...source, text };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const { position = 0, line = 0 } = error.mark ?? {};
      const text = mendAt(source.text, position, error.reason);
      if (!text || reparsed > MAX_REPARSED) throw explainSyntaxError(given, line, error.reason);
      source = { ...source, text };
    }
  }
}
