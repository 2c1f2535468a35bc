/** Tables and numbers, as spreadsheets save them. */
// @ts-types="npm:@types/d3-dsv@3"
import { dsvFormat } from "npm:d3-dsv@3";
import { InputError } from "../base/errors.ts";
import { quoteStart } from "../base/text.ts";
import { countLines } from "./source.ts";

export interface Row {
  /** Trimmed, and without their quotes. */
  cells: string[];
  line: number;
}

export const DELIMITERS = [",", ";", "\t", "|"];

/** The rows that hold anything. */
export function readRows(text: string, delimiter: string): Row[] {
  // The library wants no spaces around a quoted cell. A space before any other quote makes that ordinary text.
  const edge = `[${delimiter}\\n]`;
  const opening = new RegExp(`(?<=^|${edge}) *(?:("[^"]*(?:""[^"]*)*") *(?=${edge}|$)|")`, "g");
  let next = 1;
  return dsvFormat(delimiter).parseRows(text.replace(opening, (_, quoted = ' "') => quoted), (cells) => {
    const row = { cells: cells.map((cell) => cell.trim()), line: next };
    next += 1 + countLines(cells.join());
    return row.cells.some(Boolean) ? row : null;
  });
}

export type DecimalMark = "." | ",";

/** In `1,500` the mark may be either kind. */
const EITHER = /^[+-]?[1-9]\d{0,2}[.,]\d{3}(?![\d.,]|[eE][+-]?\d)/;
const GROUPED = { ".": /^[+-]?[1-9]\d{0,2}(,\d{3})+(?![\d,])/, ",": /^[+-]?[1-9]\d{0,2}(\.\d{3})+(?![\d.])/ };

/** Spaces and apostrophes only ever group digits, or stand before a unit. */
const compact = (cell: string): string =>
  cell.replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))|(?<=\d)\s(?=[a-z])/gi, "").replace(/^\u2212/, "-");

/** The decimal mark that a number gives away, if it does. */
export function decimalMarkOf(cell: string): DecimalMark | undefined {
  const number = compact(cell);
  const marks = /^[+-]?[\d.,]*/.exec(number)![0].match(/[.,]/g) as DecimalMark[] | null;
  if (marks === null || EITHER.test(number)) return undefined;
  const last = marks.at(-1)!;
  return marks.length > 1 && marks[0] === last ? (last === "." ? "," : ".") : last;
}

/** Rewrites the number that a cell starts with to have a decimal point and no grouping. */
export function plainNumber(cell: string, usualMark: DecimalMark | undefined): string {
  const number = compact(cell);
  const mark = decimalMarkOf(cell) ?? usualMark;
  if (mark === undefined && EITHER.test(number)) {
    const [whole, decimal] = [number.replace(/[.,]/, ""), number.replace(/[.,](\d{3})/, ".$10")];
    throw new InputError(`${quoteStart(cell)} is ambiguous: write ${whole} or ${decimal}`);
  }
  const ungrouped = number.replace(GROUPED[mark ?? "."], (digits) => digits.replace(/[.,]/g, ""));
  return mark === "," ? ungrouped.replace(",", ".") : ungrouped;
}
