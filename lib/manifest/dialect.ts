/**
 * Where kubectl's YAML departs from the standard that the YAML library keeps. What only kubectl reads is
 * mended, and what only the library reads gets a warning. No warning quotes the text, which may be a Secret.
 */
import { InputError } from "../base/errors.ts";
import { COLLECTION_STYLE, type Event, EVENT_ID, SCALAR_STYLE, type ScalarEvent } from "./library.ts";
import { MAX_NESTING } from "./limits.ts";
import { resolveScalar } from "./scalars.ts";
import { countLines, lineAt, type Source } from "./source.ts";

/** Podlab reads on, but kubectl would refuse the text, or read something else. */
export class DialectWarning extends InputError {}

const WORDS = {
  tab: "refuses a tab in the indentation, even of a blank line or a comment; use spaces",
  question: "ends an unquoted value at a ? inside [ ] or { }; put the value in quotes",
  colon: "refuses a : inside [ ] or { } that starts a value or touches a bracket; add quotes or a space",
  key: "refuses a key that is not on one line with its colon, or is longer than 1024 characters",
  slash: "refuses the escape \\/ in YAML; write /",
  surrogate: "refuses an escaped surrogate pair in YAML; write the character, or \\U and eight digits",
  control: "refuses a control character, even in quotes or a comment; remove it",
  separator: "takes an invisible Unicode line separator here for a line break; remove it",
  anchor: "refuses an anchor whose name has more than letters, digits, - and _",
  tag: "refuses a value that is not of the type that its !! tag names",
  directive: "refuses a %YAML or %TAG line; remove it",
  marker: "refuses anything but a comment after --- on its line",
  mark: "refuses a byte order mark here; remove it",
  end: "ignores all from ... to the next ---; write --- between documents",
};

type Fault = keyof typeof WORDS;

function warningAt(source: Source, offset: number, fault: Fault): DialectWarning {
  return new DialectWarning(`kubectl ${WORDS[fault]}`, { file: source.file, line: lineAt(source, offset) });
}

/** Matches quoted text too, so as to pass over it. */
const TAB_BY_PUNCTUATION = /"(?:[^"\\]|\\.)*"|'[^']*'|(?<=[,:[\]{}"'])[ \t]+|(?<![ \t])[ \t]+(?=[,:\]}])/g;

/** The text in a form that the library reads as kubectl reads the original, on the same lines, if there is one. */
export function mendAt(text: string, at: number, reason: string): string | undefined {
  const splice = (from: number, to: number, put: string): string =>
    text.slice(0, from) + put + text.slice(to);
  const start = at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
  const lead = text.slice(start, at);
  if (/deficient indentation/.test(reason)) {
    if (/\S/.test(lead)) {
      const spaced = lead.replace(TAB_BY_PUNCTUATION, (found) => /^[ \t]/.test(found) ? " " : found);
      return spaced === lead ? undefined : splice(start, at, spaced);
    }
    // Brackets and quotes may go on at any indentation.
    if (at >= text.length || lead.length > 2 * MAX_NESTING) return undefined;
    return splice(start, start, " ".repeat(lead.length + 16));
  }
  // A block's | or > may stand right under its key.
  if (/^[|>]/.test(text[at] ?? "") && /^ *$/.test(lead) && lead.length === columnOfLastKey(text, start)) {
    return splice(at, at, " ");
  }
  if (/unknown escape/.test(reason)) return text[at] === "'" ? splice(at - 1, at, "") : undefined;
  // A comment needs no space before it, and a lone dash may be a value in brackets.
  if (text[at] === "#" && /\S/.test(text[at - 1] ?? "")) return splice(at, at, " ");
  if (!/missed comma/.test(reason) || !/^[-:][,\]}]/.test(text.slice(at, at + 2))) return undefined;
  return splice(at, at + 1, text[at] === "-" ? '"-"' : LAST_COLON);
}

/** A noncharacter. It stands in for the colon of `[a:, b]`, which to kubectl is part of the value. */
const LAST_COLON = "\ufdd0";

/** Like `mendAt`, for text that the library has read, but otherwise than kubectl does. */
export function mendReading(text: string, events: Event[]): string | undefined {
  if (!/:[,\]}]/.test(text)) return undefined;
  const colons = new Set(events.flatMap((event) => {
    if (event.type !== EVENT_ID.SCALAR || event.style !== SCALAR_STYLE.PLAIN || event.valueStart < 0) {
      return [];
    }
    const after = matchAt(/\s*:(?=[,\]}])/y, text, event.valueEnd);
    return after ? [event.valueEnd + after.length - 1] : [];
  }));
  return colons.size > 0 ? text.replace(/:/g, (colon, at) => colons.has(at) ? LAST_COLON : colon) : undefined;
}

/** The value of a scalar in mended text. */
export function unmended(value: string): string {
  return value.endsWith(LAST_COLON) ? `${value.slice(0, -1)}:` : value;
}

function columnOfLastKey(text: string, before: number): number | undefined {
  const lines = text.slice(Math.max(0, before - 2000), before).split("\n");
  return /^([ -]*)[^#]*:\s*(#.*)?$/.exec(lines.findLast((line) => CONTENT.test(line)) ?? "")?.[1].length;
}

/** A line that ends one part of a file: `---`, `...` or a directive. */
export interface Marker {
  text: string;
  /** What follows, up to the next marker. */
  part: Source;
}

const CONTENT = /^[ \t]*[^\s#]/m;

/** kubectl cuts a file at `---` lines before it parses anything, and reads one document of each piece. */
export function markerWarnings(first: Source, markers: Marker[]): DialectWarning[] {
  const warnings = new Map<Fault, DialectWarning>();
  // Whether kubectl's present piece has any text, and whether its one document has ended.
  let [hasText, hasEnded] = [first.text !== "", false];
  for (const { text, part } of markers) {
    const warn = (fault: Fault, offset = 0): void =>
      void (warnings.has(fault) || warnings.set(fault, warningAt(part, offset, fault)));
    const [rest] = /^.*\n?/.exec(part.text)!;
    if (text.startsWith("\ufeff") && hasText) warn("mark");
    if (text.includes("%") && !hasEnded) warn("directive");
    if (text.startsWith("---") && CONTENT.test(rest)) warn("marker");
    if (text.endsWith("---")) hasEnded = false;
    else if (text.endsWith("...")) hasEnded = true;
    if (hasEnded && CONTENT.test(part.text)) warn("end");
    // A `---` with nothing before it stays in the piece, so a mark after it is not at the start.
    hasText = !(hasText && text === "---");
    if (hasText && part.text[rest.length] === "\ufeff") warn("mark", rest.length);
    hasText ||= part.text.length > rest.length;
  }
  return [...warnings.values()];
}

/** Only a file that starts as JSON is read as JSON. This finds what might make later JSON bad YAML. */
export const UNSAFE_JSON = /\\\/|\\u[dD][89a-fA-F]|[\t\x7f-\x9f]/;

// deno-lint-ignore no-control-regex
const ODD_CHARACTER = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]/g;
const LONGEST_KEY = 1024;

interface Walk {
  text: string;
  /** The lines as they were, if the text has been mended, and how far lines have been counted in `text`. */
  original?: { lines: string[]; offset: number; line: number };
  hasTabs: boolean;
  /** The column of the innermost block collection. */
  indent: number;
  /** How deep in brackets the text is at `scanned`, the end of the last scalar. */
  depth: number;
  scanned: number;
  /** The first offset of each kind of fault. */
  faults: Map<Fault, number>;
}

/** One warning for each kind of fault in a document. `source` is `given` as it was mended and parsed. */
export function dialectWarnings(given: Source, source: Source, events: Event[]): DialectWarning[] {
  const { text } = source;
  const walk: Walk = {
    text,
    original: text === given.text ? undefined : { lines: given.text.split("\n"), offset: 0, line: 0 },
    hasTabs: text.includes("\t"),
    indent: -1,
    depth: 0,
    scanned: 0,
    faults: new Map(),
  };
  const outer: { indent: number; inBrackets: boolean }[] = [];
  let inBrackets = false;
  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      ({ indent: walk.indent, inBrackets } = outer.pop() ?? { indent: -1, inBrackets: false });
      continue;
    }
    if (event.anchorStart >= 0 && /[^\w-]/.test(text.slice(event.anchorStart, event.anchorEnd))) {
      note(walk, "anchor", event.anchorStart);
    }
    if (event.type === EVENT_ID.SCALAR) {
      if (event.valueStart >= 0) inspectScalar(walk, event, inBrackets);
    } else if (event.type !== EVENT_ID.ALIAS) {
      outer.push({ indent: walk.indent, inBrackets });
      inBrackets ||= event.style === COLLECTION_STYLE.FLOW;
      if (walk.hasTabs && !inBrackets) walk.indent = columnOf(text, event.start);
    }
  }
  if (walk.hasTabs) findTabsBetween(walk, text.length);
  const dashes = text.startsWith("---") ? 0 : text.indexOf("\n---") + 1 || -1;
  if (dashes >= 0) note(walk, "marker", dashes);
  for (const { 0: odd, index } of text.matchAll(ODD_CHARACTER)) {
    const isSeparator = "\x85\u2028\u2029".includes(odd);
    if (odd < "\u2028" || !isSeparator || !isQuoted(events, index)) {
      note(walk, isSeparator ? "separator" : "control", index);
    }
    break;
  }
  return [...walk.faults].map(([fault, offset]) => warningAt(source, offset, fault));
}

function note({ faults }: Walk, fault: Fault, offset: number): void {
  if (!faults.has(fault)) faults.set(fault, offset);
}

function columnOf(text: string, offset: number): number {
  return offset === 0 ? 0 : offset - text.lastIndexOf("\n", offset - 1) - 1;
}

function hasQuotes({ style }: ScalarEvent): boolean {
  return style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED;
}

function isQuoted(events: Event[], offset: number): boolean {
  return events.some((event) =>
    event.type === EVENT_ID.SCALAR && hasQuotes(event) && event.valueStart <= offset &&
    offset < event.valueEnd
  );
}

const TAGGED: Record<string, (value: unknown) => boolean> = {
  "!!int": Number.isInteger,
  "!!float": (value) => typeof value === "number",
  "!!bool": (value) => typeof value === "boolean",
  "!!null": (value) => value === null,
};

function inspectScalar(walk: Walk, event: ScalarEvent, inBrackets: boolean): void {
  const { text } = walk;
  const { valueStart: start, valueEnd, style, tagStart, tagEnd } = event;
  if (walk.hasTabs) findTabs(walk, event);
  const isBare = inBrackets && style === SCALAR_STYLE.PLAIN;
  if (
    !inBrackets && style !== SCALAR_STYLE.DOUBLE_QUOTED && tagStart < 0 && valueEnd - start <= LONGEST_KEY
  ) return;
  const written = text.slice(start, valueEnd);
  const end = valueEnd + Number(hasQuotes(event));
  if (isBare && written.includes("?")) note(walk, "question", start + written.indexOf("?"));
  if (isBare && (`:${LAST_COLON}`.includes(written[0]) || matchAt(/\s*:[[{]/y, text, end))) {
    note(walk, "colon", start);
  }
  if (inBrackets || written.length > LONGEST_KEY) {
    const colon = matchAt(/(?:\s|#.*\n)*:/y, text, end);
    if (colon && ((written + colon).includes("\n") || written.length > LONGEST_KEY)) note(walk, "key", start);
  }
  if (style === SCALAR_STYLE.DOUBLE_QUOTED && written.includes("\\")) {
    for (
      const { 1: slash, 2: half, index } of written.matchAll(/\\(?:(\/)|((?:u|U0000)[dD][89a-fA-F])|[^])/g)
    ) {
      if (slash || half) note(walk, slash ? "slash" : "surrogate", start + index);
    }
  }
  if (tagStart >= 0 && TAGGED[text.slice(tagStart, tagEnd)]?.(resolveScalar(written)) === false) {
    note(walk, "tag", start);
  }
}

function matchAt(sticky: RegExp, text: string, offset: number): string {
  sticky.lastIndex = offset;
  return sticky.exec(text)?.[0] ?? "";
}

/** In the scalar, and in what stands between it and the one before. */
function findTabs(walk: Walk, event: ScalarEvent): void {
  const { text } = walk;
  const { valueStart: start, valueEnd: end } = event;
  const before = text.slice(walk.scanned, start);
  findTabsBetween(walk, start);
  walk.scanned = end;
  if (event.style === SCALAR_STYLE.PLAIN) {
    // An unquoted value takes in the blanks after it, and there a tab may stand to the right of its key.
    walk.scanned += matchAt(/[ \t\n]*/y, text, end).length;
    for (const { 0: lead, index } of text.slice(start, walk.scanned).matchAll(/\n *\t/g)) {
      if (walk.faults.has("tab")) break;
      const tab = start + index + lead.length - 1;
      if (originalColumn(walk, tab) <= walk.indent) note(walk, "tab", tab);
    }
  } else if (!hasQuotes(event) && !/[|>][+-]?\d[^\n]*\n$/.test(before.slice(-200))) {
    // Unless its header gives the indentation, a block's first line sets it.
    const blank = matchAt(/[ \n]*/y, text, start);
    if (text[start + blank.length] === "\t") note(walk, "tab", start + blank.length);
  }
}

/** Of a line's first tab. Mending may have indented the line. */
function originalColumn(walk: Walk, tab: number): number {
  const { text, original } = walk;
  if (!original) return columnOf(text, tab);
  original.line += countLines(text, original.offset, tab);
  original.offset = tab;
  return original.lines[original.line].indexOf("\t");
}

/** Outside brackets, no tab may stand where a key could start: in the indentation, or after a dash. */
function findTabsBetween(walk: Walk, end: number): void {
  const { text, scanned } = walk;
  for (const { 0: token, index } of text.slice(scanned, end).matchAll(/#.*|[[\]{}]|\t[ \t]*/g)) {
    if ("[{".includes(token)) walk.depth++;
    else if ("]}".includes(token)) walk.depth--;
    else if (token[0] === "\t" && walk.depth === 0) {
      const tab = scanned + index;
      if (/^(?: *[-?:](?= |$))* *$/.test(text.slice(tab - columnOf(text, tab), tab))) note(walk, "tab", tab);
    }
  }
}
