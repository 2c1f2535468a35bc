/** Text to objects: YAML or JSON, any number of documents, with Lists flattened. */
import type { KubeObject } from "../api/types.ts";
import type { Origin } from "../api/write_options.ts";
import { throwAll } from "../base/error_lines.ts";
import { InputError, orFault, type Position } from "../base/errors.ts";
import { type Fields, isRecord } from "../base/records.ts";
import { findCause, mended, SlipError } from "./causes.ts";
import { UNSAFE_JSON } from "./dialect.ts";
import { normalizeText } from "./encoding.ts";
import { parseObject, scanObject } from "./json.ts";
import { MAX_ERRORS, MAX_TEXT_LENGTH } from "./limits.ts";
import { plainBlockReader } from "./plain_blocks.ts";
import { locator } from "./positions.ts";
import { countLines, cut, type Source } from "./source.ts";
import { splitDocuments, splitList } from "./split.ts";
import { type AliasBudget, readYaml } from "./yaml.ts";

/** Past so many errors, a document is not read again for those that its first one hides. */
const MOST_ERRORS_MENDED = 20;

/** One object as it was written: a mapping with an apiVersion and a kind, not yet checked any further. */
export interface Document {
  value: unknown;
  file?: string;
  line: number;
  /** The line of a field, by the API server's path, or of its nearest ancestor. */
  lineOf(path: string): number;
  fieldOf?: Origin["fieldOf"];
  warnings: InputError[];
}

export interface Manifests {
  documents: Document[];
  errors: InputError[];
}

/** A parsed value that may be a List, or no object at all. */
interface Part extends Document {
  source: Source;
  /** Where a List's items stand, when that is known without parsing again. */
  items?: Part[];
}

/** `line` is the line of the file that `text` starts on. */
export function readDocuments(text: string, { file, line = 1 }: Position = {}): Manifests {
  if (text.length > MAX_TEXT_LENGTH) {
    const error = new InputError(`Cannot read more than ${MAX_TEXT_LENGTH >> 20} MiB at once`, { file });
    return { documents: [], errors: [error] };
  }
  const split = orFault(() => splitDocuments({ text: normalizeText(text), file, line }));
  if (split instanceof InputError) return { documents: [], errors: [split] };
  const result: Manifests = { documents: [], errors: [] };
  const strays = split.warnings;
  const budget = { spent: 0 };
  for (const source of split.parts) {
    if (result.errors.length >= MAX_ERRORS) break;
    const known = result.errors.length;
    strays.push(...readInto(result, source, budget, source === split.parts[0]));
    const fault = result.errors[known];
    if (fault && known < MOST_ERRORS_MENDED) result.errors.push(...hiddenSlips(source, fault));
  }
  // What is amiss between the documents goes with the first of them.
  result.documents[0]?.warnings.push(...strays.slice(0, MAX_ERRORS));
  return result;
}

/** Gives the warnings that belong to no document. */
function readInto(result: Manifests, source: Source, budget: AliasBudget, isFirst = true): InputError[] {
  const strays: InputError[] = [];
  const error = orFault(() => {
    for (const part of readParts(source, budget, isFirst)) {
      if (part.value === null) strays.push(...part.warnings);
      else collect(part, result);
    }
  });
  if (error) result.errors.push(error);
  return strays;
}

/** A parser stops at the first slip. This mends each kind in turn, to find the other kinds behind it. */
function hiddenSlips(source: Source, first: InputError): InputError[] {
  const found = [first];
  for (let text = source.text; (text = mended(text, found.at(-1)!) ?? "");) {
    const result: Manifests = { documents: [], errors: [] };
    readInto(result, { ...source, text }, { spent: 0 });
    // Any other error may come from the mending.
    const next = result.errors.find((error) => error instanceof SlipError);
    if (!next || found.some(({ detail }) => detail === next.detail)) break;
    found.push(next);
  }
  return found.slice(1);
}

/** For a caller that takes only a text with no fault in it. */
export function parseManifests(text: string): KubeObject[] {
  const { documents, errors } = readDocuments(text);
  throwAll(errors);
  return documents.map(({ value }) => value as KubeObject);
}

/** JSON objects for as long as there are any, and the rest as YAML. */
function* readParts(source: Source, budget: AliasBudget, isFirst: boolean): Generator<Part> {
  let rest = source;
  for (let object; (object = scanObject(rest));) {
    const value = isFirst || !UNSAFE_JSON.test(rest.text.slice(0, object.span[1]))
      ? parseObject(rest.text, object)
      : undefined;
    const [whole, after] = cut(rest, [object.span, [object.span[1], rest.text.length]]);
    if (value === undefined && !/^\s*\{/.test(after.text)) break;
    const part = value === undefined ? yamlPart(whole, budget) : partOf(whole, value);
    const items = itemsOf(value);
    if (items?.length === object.items.length) {
      part.items = cut(rest, object.items).map((item, index) => partOf(item, items[index]));
    }
    yield part;
    rest = after;
  }
  // Between JSON objects, any blanks will do.
  if (isFirst && rest !== source && !/\S/.test(rest.text)) return;
  const list = splitList(rest);
  const part = list && orFault(() => listPart(list, budget));
  yield !part || part instanceof InputError ? yamlPart(rest, budget) : part;
}

function partOf(source: Source, value: unknown, warnings: InputError[] = [], prefix = ""): Part {
  const { text, file } = source;
  const line = source.line + countLines(text, 0, Math.max(0, text.search(/^[ \t]*[^\s#]/m)));
  const locate = locator(source);
  return { source, value, file, line, warnings, lineOf: (path) => locate(prefix + path) };
}

function yamlPart(source: Source, budget: AliasBudget): Part {
  const { value, warnings } = readYaml(source, budget);
  return partOf(source, value, warnings);
}

/** Reads a dump item by item. Throws or gives undefined when it must be read whole, as with shared anchors. */
function listPart(list: { head: Source; items: Source[] }, budget: AliasBudget): Part | undefined {
  const head = yamlPart(list.head, budget);
  if (!isRecord(head.value) || head.value.items !== null || head.warnings.length > 0) return undefined;
  const readPlain = plainBlockReader();
  const items = list.items.map((item) => {
    const plain = readPlain(item.text);
    const { value, warnings } = plain ? { value: plain, warnings: [] } : readYaml(item, budget);
    return partOf(item, (value as unknown[])[0], warnings, "[0].");
  });
  const value = { ...head.value, items: items.map((item) => item.value) };
  return itemsOf(value) && { ...head, value, items };
}

/** A List's items, or undefined for anything else. */
function itemsOf(value: unknown): unknown[] | undefined {
  if (!isRecord(value) || typeof value.kind !== "string" || !value.kind.endsWith("List")) return undefined;
  if (Array.isArray(value.items)) return value.items;
  return value.items === null || (value.kind === "List" && value.items === undefined) ? [] : undefined;
}

function itemPart(list: Part, value: unknown, index: number): Part {
  const lineOf = (path: string): number => list.lineOf(`items[${index}].${path}`);
  return {
    source: list.source,
    value,
    file: list.file,
    get line(): number {
      return lineOf("");
    },
    lineOf,
    warnings: index === 0 ? list.warnings : [],
  };
}

function collect(part: Part, result: Manifests): void {
  if (result.errors.length >= MAX_ERRORS) return;
  const items = itemsOf(part.value);
  if (!items) {
    const problem = problemOf(part.value);
    if (problem === undefined) result.documents.push(part);
    else result.errors.push(explain(part, problem));
    return;
  }
  for (const item of part.items ?? items.map((value, index) => itemPart(part, value, index))) {
    inheritKind(item.value, part.value as Fields);
    collect(item, result);
  }
}

/** The API server leaves the kind out of a PodList's items. */
function inheritKind(item: unknown, { apiVersion, kind }: Fields): void {
  if (kind === "List" || !isRecord(item) || item.kind !== undefined || item.apiVersion !== undefined) return;
  Object.assign(item, { apiVersion, kind: String(kind).slice(0, -"List".length) });
}

function problemOf(value: unknown): string | undefined {
  if (!isRecord(value)) {
    const found = Array.isArray(value) ? "a list" : "a single value";
    return `invalid object to validate: expected a mapping with apiVersion and kind, found ${found}`;
  }
  const problems = ["apiVersion", "kind"].flatMap((key) =>
    !value[key] ? [`${key} not set`] : typeof value[key] === "string" ? [] : [`${key} isn't string type`]
  );
  return problems.length > 1 ? `[${problems.join(", ")}]` : problems[0];
}

/** How many lines are searched for a pasted character that hid the apiVersion or the kind. */
const REACH = 20;

function explain({ source, file, line }: Part, problem: string): InputError {
  return findCause(source, line - source.line, REACH) ??
    new InputError(`error validating data: ${problem}`, { file, line });
}
