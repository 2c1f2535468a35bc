/** Finds the line of a field. It parses the text again, so that reading need keep no positions. */
import { InputError, orFault } from "../base/errors.ts";
import { readEvents } from "./events.ts";
import { EVENT_ID, getScalarValue } from "./library.ts";
import { lineAt, type Source } from "./source.ts";

interface Place {
  offset: number;
  /** By key or by index. */
  children?: Map<string, Place>;
}

/** Gives the line of a path such as `spec.containers[0].resources.limits[cpu]`, or of its nearest ancestor. */
export function locator(given: Source): (path: string) => number {
  let mapped: { root: Place; source: Source } | undefined;
  return (path) => {
    mapped ??= mapPlaces(given);
    return lineAt(mapped.source, descend(mapped.root, path).offset);
  };
}

function mapPlaces(given: Source): { root: Place; source: Source } {
  const read = orFault(() => readEvents(given));
  // Some JSON is not YAML, and then the first line has to do.
  if (read instanceof InputError) return { root: { offset: 0 }, source: given };
  const { events, source } = read;
  let next = 1;
  const visit = (fallback: number): Place => {
    const event = events[next++];
    if (event?.type === EVENT_ID.SCALAR) {
      return { offset: event.valueStart < 0 ? fallback : event.valueStart };
    }
    if (event?.type === EVENT_ID.ALIAS) return { offset: event.anchorStart };
    if (event?.type !== EVENT_ID.MAPPING && event?.type !== EVENT_ID.SEQUENCE) return { offset: fallback };
    const children = new Map<string, Place>();
    for (let child; (child = events[next]).type !== EVENT_ID.POP;) {
      const place = visit(event.start);
      if (event.type === EVENT_ID.SEQUENCE) children.set(String(children.size), place);
      else {
        const key = child.type === EVENT_ID.SCALAR ? getScalarValue(source.text, child) : "";
        children.set(key, { ...visit(place.offset), offset: place.offset });
      }
    }
    next++;
    return { offset: event.start, children };
  };
  return { root: visit(0), source };
}

/** Keys may hold dots themselves, so the longest key that the path starts with is taken. */
function descend(place: Place, path: string): Place {
  const rest = path.replace(/^\]?[.[]?/, "");
  for (let end = rest.length; end > 0; end--) {
    const child = (end === rest.length || ".[]".includes(rest[end])) &&
      place.children?.get(rest.slice(0, end));
    if (child) return descend(child, rest.slice(end));
  }
  return place;
}
