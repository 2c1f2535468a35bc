/** Names the likely cause of unreadable YAML. It never quotes the text, which may be a Secret. */
import { InputError, type Position } from "../base/errors.ts";
import { MAX_NESTING } from "./limits.ts";
import { countLines, errorAt, type Source } from "./source.ts";
import { findUnclosed } from "./unclosed.ts";

const HELM = "this looks like an unrendered Helm template; render it first with `helm template`";
const ODD_SPACE = "there is a non-breaking space, as web pages have; replace it with a plain space";
const CURLY_QUOTES = "there are curly quotes, as web pages have; use \" or '";

/** What is amiss with a key or a one-line value that is sound YAML, but hardly what was meant. */
export function slipIn(scalar: string, isPlain: boolean): string | undefined {
  if (scalar.includes("{{") && /\{\{-? ?\.(Values|Release|Chart)\./.test(scalar)) return HELM;
  if (!isPlain || !/[\u00a0-\u3000]/.test(scalar)) return undefined;
  if (/(^|:)[\u00a0\u2000-\u200b\u202f]|[\u00a0\u2000-\u200b\u202f]$/.test(scalar)) return ODD_SPACE;
  return /^[\u2018\u201c\u201d].*[\u2019\u201d]$/.test(scalar) ? CURLY_QUOTES : undefined;
}

interface Cause {
  /** Matches a line that has it. */
  pattern: RegExp;
  words: string;
  /** What to replace throughout, to see what else is wrong. */
  mend?: [RegExp, string];
}

const CAUSES: Cause[] = [
  { pattern: /^\s*(- )?\s*([\w./-]+:\s+)?\{\{/, words: HELM },
  {
    pattern: /^[ -]*\t\s*\S/,
    words: "a tab is used for indentation; YAML allows only spaces",
    mend: [/\t/g, "  "],
  },
  {
    pattern: /^[ -]*([\w./-]+:)?[\u00a0\u2000-\u200b\u202f\u3000]/,
    words: ODD_SPACE,
    mend: [/[\u00a0\u2000-\u200b\u202f\u3000]/g, " "],
  },
  {
    pattern: /(^|[:,[{-])\s{0,80}[\u2018\u2019\u201c\u201d]/,
    words: CURLY_QUOTES,
    mend: [/[\u2018\u2019\u201c\u201d]/g, '"'],
  },
  {
    pattern: /^ *[\u2013\u2014] /,
    words: "a list entry starts with a long dash, as web pages have; use -",
    mend: [/[\u2013\u2014]/g, "-"],
  },
  { pattern: /^```/, words: "this is a Markdown fence; remove the line", mend: [/^```.*/gm, ""] },
  {
    pattern: /^\s*\/\//,
    words: "neither JSON nor YAML has // comments; remove the line",
    mend: [/^[ \t]*\/\/.*/gm, ""],
  },
];

/** Unreadable text whose likely cause is known. */
export class SlipError extends InputError {
  constructor(readonly slip: Cause, position: Position) {
    super(`Cannot parse YAML: ${slip.words}`, position);
  }
}

/** Longer text was not pasted by hand, and is too slow to read again. */
const LONGEST_MENDED = 100_000;

/** The text without the kind of slip that `error` names, on the same lines. */
export function mended(text: string, error: InputError): string | undefined {
  const mend = error instanceof SlipError && error.slip.mend;
  return mend && text.length <= LONGEST_MENDED ? text.replace(...mend) : undefined;
}

const FLATTENED =
  /^(?:metadata|spec): *\n(?=(?:name|generateName|namespace|labels|annotations|replicas|selector|template|containers):)/m;

/** With no line indented, the text may still be sound YAML, and would earn an error for each field. */
export function requireIndentation(source: Source): void {
  const found = /^[ \t]+\S/m.test(source.text) ? null : FLATTENED.exec(source.text);
  if (!found) return;
  const cause = "the indentation is lost, as in text from a web page or a PDF: no line is indented";
  throw errorAt(source, found.index + found[0].length, `Cannot parse YAML: ${cause}`);
}

/** The suspect line nearest to the one at index `near`, as an error. */
export function findCause({ text, file, line }: Source, near: number, reach: number): InputError | undefined {
  const lines = text.split("\n", near + reach + 1);
  for (let distance = 0; distance <= Math.min(reach, lines.length); distance++) {
    for (const index of [near - distance, near + distance]) {
      const start = (lines[index] ?? "").slice(0, 200);
      const found = !/^\s*#/.test(start) && CAUSES.find(({ pattern }) => pattern.test(start));
      if (found) return new SlipError(found, { file, line: line + index });
    }
  }
  return undefined;
}

/** A parser notices a fault a little before or after the line that holds it. */
const REACH = 2;

/** `index` counts the source's lines from 0, and `reason` is the parser's. */
export function explainSyntaxError(source: Source, index: number, reason: string): InputError {
  return (isTooDeep(reason) ? undefined : explainUnclosed(source, index)) ??
    findCause(source, index, REACH) ??
    new InputError(`Cannot parse YAML: ${reword(reason)}`, { file: source.file, line: source.line + index });
}

/** What opens after the line at `index` is not what the parser met. */
function explainUnclosed(source: Source, index: number): InputError | undefined {
  const found = findUnclosed(source.text);
  if (!found) return undefined;
  const opening = countLines(source.text, 0, found.offset);
  if (opening > index) return undefined;
  const isJson = /^\s*\{\s*"/.test(source.text);
  return (isJson ? undefined : findCause(source, opening, 0)) ??
    errorAt(source, found.offset, `Cannot parse ${isJson ? "JSON" : "YAML"}: ${found.words}`);
}

function isTooDeep(reason: string): boolean {
  return reason.includes("maxDepth");
}

function reword(reason: string): string {
  if (isTooDeep(reason)) return `it is nested more than ${MAX_NESTING} deep`;
  if (/deficient indentation/.test(reason)) return "a quote or bracket is never closed";
  if (/\b(tag|alias|anchor|directive)\b/.test(reason)) {
    return "a value that starts with !, &, * or % needs quotes";
  }
  if (/bad indentation of a mapping/.test(reason)) {
    return 'a key is not in line with the others, or a value that holds ": " needs quotes';
  }
  return reason;
}
