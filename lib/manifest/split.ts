/** Cuts YAML into parts that can be read one by one, so that one fault hides no other and memory stays low. */
import type { InputError } from "../base/errors.ts";
import { markerWarnings } from "./dialect.ts";
import { requireFewDocuments } from "./limits.ts";
import { cut, type Source, type Span } from "./source.ts";

const MARKER = /(?:^|\n)\ufeff?(?:---|\.\.\.|%(?:YAML|TAG) .*)(?=[ \t\n#]|$)/g;

/** Splits at `---` and `...` lines. Directives such as `%YAML` are left out with the marker that they precede. */
export function splitDocuments(source: Source): { parts: Source[]; warnings: InputError[] } {
  const spans: Span[] = [];
  const markers: string[] = [];
  let start = 0;
  for (const { 0: marker, index } of source.text.matchAll(MARKER)) {
    spans.push([start, index + Number(marker[0] === "\n")]);
    markers.push(marker.replace("\n", ""));
    start = index + marker.length;
    requireFewDocuments(spans.length, source, start);
  }
  const [first, ...others] = cut(source, [...spans, [start, source.text.length]]);
  const warnings = markerWarnings(first, others.map((part, index) => ({ text: markers[index], part })));
  return { parts: [first, ...others.map(withoutMark)], warnings };
}

/** Files that are joined by `---` may each bring a byte order mark. Blanks after the marker are no indentation. */
function withoutMark(part: Source): Source {
  return { ...part, text: part.text.replace(/^[ \t]+/, "").replace(/^(.*\n)\ufeff/, "$1") };
}

/** Takes apart a List as `kubectl get -o yaml` prints it. Each item is a sequence of one. */
export function splitList(source: Source): { head: Source; items: Source[] } | undefined {
  const { text } = source;
  const found = /^items:\n(?=- )/m.exec(text);
  if (!found) return undefined;
  const first = found.index + found[0].length;
  const spans: Span[] = [];
  const unindented = /\n[^ \n#]/g;
  let end = unindented.lastIndex = first;
  while (text.startsWith("- ", end)) {
    const start = end;
    end = unindented.test(text) ? unindented.lastIndex - 1 : text.length;
    spans.push([start, end]);
    requireFewDocuments(spans.length, source, start);
  }
  return { head: { ...source, text: text.slice(0, first) + text.slice(end) }, items: cut(source, spans) };
}
