/** How kubectl quotes and folds a string in YAML. */
import { resolveScalar } from "./scalars.ts";

/** A line is folded at the first space past this column. */
const WIDTH = 80;

const UNPRINTABLE = /[^\n\x20-\x7e\u00a0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const NEEDS_QUOTES = /^([ #,[\]{}&*!|>'"%@`]|[-?]( |$)|---|\.\.\.)|:( |$)| #| $/;
const DATE =
  /^\d{4}-\d\d?-\d\d?([Tt]\d\d?:\d\d?:\d\d?(\.\d+)?(Z|[-+]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(\.\d+)?)?$/;
const BASE_60 = /^[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?$/;

const ESCAPED = '\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029';
const ESCAPE_LETTERS = '0abtnvfre"\\NLP';

/** The string as written from `column`, with any further lines at `indent`. */
export function formatString(text: string, column: number, indent: number): string {
  const isAmbiguous = resolveScalar(text) !== text || DATE.test(text) || BASE_60.test(text);
  const isMultiline = text.includes("\n");
  if (isAmbiguous || UNPRINTABLE.test(text) || (isMultiline && / (\n|$)/.test(text))) {
    return fold(`"${[...text].map(escape).join("")}"`, column, indent, /(?<!^"| ) (?!"$)/);
  }
  if (isMultiline) return literal(text, indent);
  if (!NEEDS_QUOTES.test(text)) return fold(text, column, indent, /(?<! ) (?! )/);
  return fold(`'${text.replaceAll("'", "''")}'`, column, indent, /(?<!^'| ) (?! |'$)/);
}

function escape(char: string): string {
  if (ESCAPED.includes(char)) return `\\${ESCAPE_LETTERS[ESCAPED.indexOf(char)]}`;
  if (!UNPRINTABLE.test(char)) return char;
  const code = char.codePointAt(0)!;
  const [letter, length] = code <= 0xff ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
  return `\\${letter}${code.toString(16).toUpperCase().padStart(length, "0")}`;
}

function fold(text: string, column: number, indent: number, breakable: RegExp): string {
  if (column + text.length <= WIDTH) return text;
  let [folded, ...words] = text.split(breakable);
  column += folded.length;
  for (const word of words) {
    const breaks = column > WIDTH;
    // A space that starts a line would be read as indentation.
    const kept = breaks && word.startsWith(" ") ? `\\${word}` : word;
    folded += (breaks ? "\n" + " ".repeat(indent) : " ") + kept;
    column = (breaks ? indent : column + 1) + kept.length;
  }
  return folded;
}

function literal(text: string, indent: number): string {
  const chomping = !text.endsWith("\n") ? "-" : text === "\n" || text.endsWith("\n\n") ? "+" : "";
  const lines = text.replace(/\n$/, "").split("\n").map((line) => line && " ".repeat(indent) + line);
  return `|${/^[ \n]/.test(text) ? "2" : ""}${chomping}\n${lines.join("\n")}`;
}
