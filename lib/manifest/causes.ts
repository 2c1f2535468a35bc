/** Names the likely cause of unreadable YAML. It never quotes the text, which may be a Secret. */
import { InputError } from "../api/errors.ts";
import { MAX_NESTING } from "./limits.ts";
import type { Source } from "./source.ts";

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

const CAUSES: [pattern: RegExp, cause: string][] = [
  [/^\s*(- )?\s*([\w./-]+:\s+)?\{\{/, HELM],
  [/^[ -]*\t\s*\S/, "a tab is used for indentation; YAML allows only spaces"],
  [
    /^[ -]*([\w./-]+:)?[\u00a0\u2000-\u200b\u202f\u3000]/,
    ODD_SPACE,
  ],
  [/(^|[:,[{-])\s{0,80}[\u2018\u2019\u201c\u201d]/, CURLY_QUOTES],
  [/^ *[\u2013\u2014] /, "a list entry starts with a long dash, as web pages have; use -"],
  [/^```/, "this is a Markdown fence; remove the line"],
  [/^\s*\/\//, "neither JSON nor YAML has // comments; remove the line"],
];

/** The suspect line nearest to the one at index `near`, as an error. */
export function findCause({ text, file, line }: Source, near: number, reach: number): InputError | undefined {
  const lines = text.split("\n", near + reach + 1);
  for (let distance = 0; distance <= Math.min(reach, lines.length); distance++) {
    for (const index of [near - distance, near + distance]) {
      const start = (lines[index] ?? "").slice(0, 200);
      const found = !/^\s*#/.test(start) && CAUSES.find(([pattern]) => pattern.test(start));
      if (found) return new InputError(`Cannot parse YAML: ${found[1]}`, { file, line: line + index });
    }
  }
  return undefined;
}

/** A parser notices a fault a little before or after the line that holds it. */
const REACH = 2;

/** `index` counts the source's lines from 0, and `reason` is the parser's. */
export function explainSyntaxError(source: Source, index: number, reason: string): InputError {
  return findCause(source, index, REACH) ??
    new InputError(`Cannot parse YAML: ${reword(reason)}`, { file: source.file, line: source.line + index });
}

function reword(reason: string): string {
  if (/maxDepth/.test(reason)) return `it is nested more than ${MAX_NESTING} deep`;
  if (/deficient indentation/.test(reason)) return "a quote or bracket is never closed";
  if (/\b(tag|alias|anchor|directive)\b/.test(reason)) {
    return "a value that starts with !, &, * or % needs quotes";
  }
  if (/bad indentation of a mapping/.test(reason)) {
    return 'a key is not in line with the others, or a value that holds ": " needs quotes';
  }
  return reason;
}
