/** A load over time, read from a CSV file. */
import { parseQuantity, toUnits } from "../api/quantity.ts";
import { InputError, orFault } from "../base/errors.ts";
import { entry, equal } from "../base/records.ts";
import { quoteStart } from "../base/text.ts";
import { goDuration, parseGoDuration } from "../base/time.ts";
import { type DecimalMark, decimalMarkOf, DELIMITERS, plainNumber, readRows, type Row } from "./csv.ts";
import { normalizeText } from "./encoding.ts";
import { type Column, isHeader, isUnitsRow, type LoadResource, readHeader } from "./load_columns.ts";

/** From `time`, in seconds after the start, the load is `amount` millicores or bytes. */
export interface Step {
  time: number;
  amount: number;
}

/** Each resource's steps, earliest first. */
export type LoadCurve = Map<LoadResource, Step[]>;

/** A quantity as a load: millicores, which may be fractional, or bytes. */
export function parseLoad(resource: LoadResource, text: string): number {
  const quantity = parseQuantity(text);
  const quoted = quoteStart(text);
  if (!/^[+-]?\.?\d/.test(text)) throw new InputError(`Cannot parse quantity ${quoted}: it has no number`);
  if (quantity.nanos < 0n) throw new InputError(`${quoted} is negative`);
  if (resource === "pids" && !/^\d+k?$/.test(text)) throw new InputError(`${quoted} is no whole number`);
  if (resource !== "cpu" && text.endsWith("m")) {
    throw new InputError(
      `${quoted} counts thousandths of a byte: write ${text.slice(0, -1)}Mi for mebibytes`,
    );
  }
  const amount = resource === "cpu" ? Number(quantity.nanos) / 1e6 : toUnits(quantity);
  if (amount > Number.MAX_SAFE_INTEGER) throw new InputError(`${quoted} is too large`);
  return amount;
}

interface CurveOptions {
  file?: string;
  warn?(message: string): void;
}

/** A row's amounts hold until the next row's. An empty cell changes nothing. */
export function parseCurve(text: string, { file, warn = () => {} }: CurveOptions = {}): LoadCurve {
  const at = <T>({ line }: Row, read: () => T, what = ""): T => {
    const result = orFault(read);
    if (result instanceof InputError) throw new InputError(what + result.detail, { file, line });
    return result;
  };
  // NFKC turns the full-width digits and brackets of East Asian keyboards into plain ones.
  const { header, rows, delimiter } = findTable(normalizeText(text).normalize("NFKC"), file);
  const units = rows.length > 0 && isUnitsRow(header.cells, rows[0].cells) ? rows.shift()!.cells : [];
  const columns = at(header, () => readHeader(header.cells, warn, units));
  const clock = columns.find(({ holds }) => holds === "time")!;
  const mark = usualMark(rows, columns, delimiter);

  const curve: LoadCurve = new Map();
  let previous = -1;
  for (const row of rows) {
    const read = (column: Column, parse: (text: string) => number): number =>
      at(row, () => parse(withUnit(plainNumber(row.cells[column.index], mark), column)), `${column.title}: `);
    at(row, () => requireShape(row, header, columns));
    const time = previous = read(clock, (text) => parseLaterTime(text, previous));
    for (const column of columns) {
      const { holds, index } = column;
      if (holds === "time" || row.cells[index] === "") continue;
      const amount = read(column, (text) => parseCell(holds, text));
      entry(curve, holds, (): Step[] => []).push({ time, amount });
    }
  }
  if (curve.size > 0) return curve;
  throw new InputError("no row below the header holds a load", { file, line: header.line });
}

/** Or a Markdown fence. A spreadsheet's `#REF!` or `#N/A` is a faulty cell, and no comment. */
const COMMENT = /^#(?![A-Z/0]+[!?]?$|#+$)|^```/;

const isData = (cell: string): boolean => /^\d[\d.,:]*\w{0,2}$/.test(cell);

/** Whatever stands above the header is a title, unless it looks like data. */
function findTable(text: string, file?: string): { header: Row; rows: Row[]; delimiter: string } {
  for (const delimiter of DELIMITERS) {
    const all = readRows(text, delimiter);
    const start = all.findIndex(({ cells }) => isHeader(cells));
    if (start < 0) continue;
    const stray = all.slice(0, start).find(({ cells }) => cells.filter(isData).length > 1);
    if (stray) throw new InputError("this row stands above the header", { file, line: stray.line });
    const header = all[start];
    const isRow = ({ cells }: Row): boolean => !COMMENT.test(cells[0]) && !equal(cells, header.cells);
    return { header, rows: all.slice(start).filter(isRow), delimiter };
  }
  throw new InputError(
    'no header: a row must name "time" and any of "cpu", "memory" and "ephemeral-storage", as in time,cpu',
    { file, line: 1 },
  );
}

/** How to read `1,500` and `1.500`: as the file's other numbers do, if they agree. */
function usualMark(rows: Row[], columns: Column[], delimiter: string): DecimalMark | undefined {
  const numbers = rows.flatMap(({ cells }) => columns.map(({ index }) => cells[index] ?? ""));
  const marks = new Set(numbers.flatMap((cell) => decimalMarkOf(cell) ?? []));
  if (marks.size > 0) return marks.size === 1 ? [...marks][0] : undefined;
  // Semicolons come from the countries that group digits with points.
  return delimiter === ";" || numbers.some((cell) => cell.includes(",")) ? undefined : ".";
}

function requireShape({ cells }: Row, header: Row, columns: Column[]): void {
  const isLong = cells.findLastIndex(Boolean) > header.cells.findLastIndex(Boolean);
  if (!isLong && cells.length > columns.at(-1)!.index) return;
  const advice = isLong ? "; a number that holds the separator needs quotes" : "";
  throw new InputError(`the header has ${header.cells.length} cells, and this row ${cells.length}${advice}`);
}

const BARE_NUMBER = /^[+-]?[\d.]+$/;
const WITH_EXPONENT = /^[+-]?[\d.]+e[+-]?\d\d?$/i;

function withUnit(text: string, { suffix = "" }: Column): string {
  // A quantity has an exponent or a suffix, never both.
  if (suffix && WITH_EXPONENT.test(text) && Number(text) > 0) return Number(text).toFixed(12) + suffix;
  return BARE_NUMBER.test(text) ? text + suffix : text;
}

function parseCell(resource: LoadResource, text: string): number {
  const amount = parseLoad(resource, text);
  if (resource === "cpu" || resource === "pids") return amount;
  if (amount === 0 || amount >= 2 ** 16 || !BARE_NUMBER.test(text)) return amount;
  throw new InputError(`${text} would be bytes: write a unit, as in ${text}Mi`);
}

function parseLaterTime(text: string, previous: number): number {
  const time = parseTime(text);
  if (time > previous) return time;
  throw new InputError(`${goDuration(time)} does not come after the row before, at ${goDuration(previous)}`);
}

function parseTime(text: string): number {
  if (text === "") throw new InputError("the cell is empty");
  const quoted = quoteStart(text);
  if (/^-[\d.]/.test(text)) throw new InputError(`${quoted} is negative`);
  if (/^\d{1,6}:\d\d$/.test(text)) {
    throw new InputError(
      `${quoted} is ambiguous: write ${text}:00 for hours, or 0:${text.padStart(5, "0")} for minutes`,
    );
  }
  const [, hours, minutes, rest] = /^(\d{1,6}):([0-5]?\d):([0-5]\d(?:\.\d+)?)$/.exec(text) ?? [];
  const duration = hours
    ? `${hours}h${minutes}m${rest}s`
    : text.replace(/min$/, "m").replace(/^[\d.]+$/, "$&s");
  const seconds = WITH_EXPONENT.test(text) && Number(text) >= 0 ? Number(text) : parseGoDuration(duration);
  if (seconds !== undefined) return seconds;
  throw new InputError(`${quoted} is no time since the start, such as 90, 90s, 5m or 1:30:00`);
}
