/** Builds values from YAML as kubectl does. */
import { fromBase64 } from "../base/text.ts";
import type { InputError } from "../base/errors.ts";
import { clone, type Fields, isRecord, setOwn } from "../base/records.ts";
import { withCommas } from "../base/text.ts";
import { explainSyntaxError, requireIndentation, slipIn } from "./causes.ts";
import { dialectWarnings, unmended } from "./dialect.ts";
import { normalizeText } from "./encoding.ts";
import { readEvents } from "./events.ts";
import { type Event, EVENT_ID, getScalarValue, SCALAR_STYLE, type ScalarEvent } from "./library.ts";
import { MAX_ALIASED_VALUES, MAX_ERRORS, MAX_NESTING, MAX_YAML_ENTRIES } from "./limits.ts";
import { resolveScalar, type Scalar } from "./scalars.ts";
import { countLines, errorAt, type Source } from "./source.ts";

/** What the aliases of a file have stood for so far. */
export interface AliasBudget {
  spent: number;
}

interface Builder {
  source: Source;
  events: Event[];
  next: number;
  /** The latest offset seen, for errors. */
  offset: number;
  /** Values built so far, counting those that aliases stand for. */
  count: number;
  anchors: Map<string, { value: unknown; size: number }>;
  budget: AliasBudget;
  warnings: InputError[];
}

/** Reads one value, such as a patch. Empty text is null. */
export function parseYaml(text: string): unknown {
  return readYaml({ text: normalizeText(text), line: 1 }, { spent: 0 }).value;
}

/** Reads the first document of `given`. */
export function readYaml(given: Source, budget: AliasBudget): { value: unknown; warnings: InputError[] } {
  requireFewEntries(given);
  requireIndentation(given);
  const { events, source } = readEvents(given);
  const warnings: InputError[] = dialectWarnings(given, source, events);
  if (events.length < 3) return { value: null, warnings };
  const builder = { source, events, next: 1, offset: 0, count: 0, anchors: new Map(), budget, warnings };
  return { value: build(builder, 0), warnings };
}

/** Counts alone, since parsing too much would fill the memory first. */
function requireFewEntries(source: Source): void {
  if (source.text.length <= MAX_YAML_ENTRIES) return;
  const separator = /[,\n]/g;
  for (let entries = 0; entries <= MAX_YAML_ENTRIES; entries++) if (!separator.test(source.text)) return;
  const detail = `one document has more than ${withCommas(MAX_YAML_ENTRIES)} lines and commas`;
  throw errorAt(source, separator.lastIndex - 1, `Cannot parse YAML: ${detail}`);
}

function fail({ source, offset }: Builder, detail: string): never {
  throw errorAt(source, offset, `Cannot parse YAML: ${detail}`);
}

function build(builder: Builder, depth: number): unknown {
  const event = builder.events[builder.next++];
  if (event.type === EVENT_ID.DOCUMENT || event.type === EVENT_ID.POP) return null;
  const anchor = event.anchorStart < 0 ? "" : builder.source.text.slice(event.anchorStart, event.anchorEnd);
  if (event.type === EVENT_ID.ALIAS) {
    builder.offset = event.anchorStart;
    return expandAlias(builder, anchor, depth);
  }
  const before = builder.count++;
  const value = event.type === EVENT_ID.SCALAR
    ? buildScalar(builder, event)
    : event.type === EVENT_ID.MAPPING
    ? buildMapping(builder, depth + 1)
    : buildSequence(builder, depth + 1);
  if (anchor) builder.anchors.set(anchor, { value, size: builder.count - before });
  return value;
}

function expandAlias(builder: Builder, name: string, depth: number): unknown {
  const { value, size } = builder.anchors.get(name) ??
    fail(builder, "an alias names no finished anchor before it; a value that starts with * needs quotes");
  builder.count += size;
  if ((builder.budget.spent += size) > MAX_ALIASED_VALUES) {
    fail(builder, `its aliases stand for more than ${MAX_ALIASED_VALUES} values`);
  }
  if (depth + depthOf(value) > MAX_NESTING) fail(builder, `it is nested more than ${MAX_NESTING} deep`);
  return clone(value);
}

function depthOf(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return 1 + Object.values(value).reduce((deepest: number, child) => Math.max(deepest, depthOf(child)), 0);
}

function buildScalar(builder: Builder, event: ScalarEvent): Scalar {
  const { text } = builder.source;
  if (event.valueStart >= 0) builder.offset = event.valueStart;
  const written = unmended(getScalarValue(text, event));
  const slip = !written.includes("\n") && slipIn(written, event.style === SCALAR_STYLE.PLAIN);
  if (slip && !builder.warnings.some(({ detail }) => detail === slip)) warn(builder, slip);
  const tag = event.tagStart < 0 ? "" : text.slice(event.tagStart, event.tagEnd);
  if (tag === "!!binary") return decodeBinary(builder, written);
  const isResolved = tag ? /^!!(int|float|bool|null)$/.test(tag) : event.style === SCALAR_STYLE.PLAIN;
  const value = isResolved ? resolveScalar(written) : written;
  if (typeof value === "number" && !Number.isFinite(value)) fail(builder, "JSON has no .inf or .nan");
  return value;
}

function decodeBinary(builder: Builder, base64: string): string {
  try {
    return fromBase64(base64);
  } catch {
    return fail(builder, "a !!binary value is not base64");
  }
}

function closes(builder: Builder): boolean {
  const isEnd = builder.events[builder.next].type === EVENT_ID.POP;
  if (isEnd) builder.next++;
  return isEnd;
}

function buildSequence(builder: Builder, depth: number): unknown[] {
  const items: unknown[] = [];
  while (!closes(builder)) items.push(build(builder, depth));
  return items;
}

function buildMapping(builder: Builder, depth: number): Fields {
  const fields: Fields = {};
  let merged: Set<string> | undefined;
  while (!closes(builder)) {
    const event = builder.events[builder.next];
    const key = buildKey(builder, depth);
    if (key === "<<" && event.type === EVENT_ID.SCALAR && event.style === SCALAR_STYLE.PLAIN) {
      merge(builder, fields, build(builder, depth), merged ??= new Set());
      continue;
    }
    if (Object.hasOwn(fields, key) && !merged?.delete(key)) warnOfDuplicate(builder, key);
    setOwn(fields, key, build(builder, depth));
  }
  return fields;
}

function buildKey(builder: Builder, depth: number): string {
  const key = build(builder, depth);
  if (typeof key !== "object") return String(key);
  const { source, offset } = builder;
  throw explainSyntaxError(source, countLines(source.text, 0, offset), "a key must be text or a number");
}

/** As in kubectl, though not in the standard, `<<` overrides the keys that stand above it. */
function merge(builder: Builder, fields: Fields, value: unknown, merged: Set<string>): void {
  for (const mapping of Array.isArray(value) ? value.toReversed() : [value]) {
    if (!isRecord(mapping)) fail(builder, "<< needs a mapping or a list of mappings");
    for (const key of Object.keys(mapping)) {
      setOwn(fields, key, mapping[key]);
      merged.add(key);
    }
  }
}

function warnOfDuplicate(builder: Builder, key: string): void {
  const advice = key === "apiVersion" ? "; is a --- missing between two objects?" : "";
  warn(builder, `the key ${JSON.stringify(key)} is given twice, and only the last one counts${advice}`);
}

function warn({ source, offset, warnings }: Builder, message: string): void {
  if (warnings.length < MAX_ERRORS) warnings.push(errorAt(source, offset, message));
}
