/** Rows of text in columns, padded as kubectl pads them. */
import { escapeControls } from "./text.ts";

const MIN_WIDTH = 6;
const PADDING = 3;
const PLAIN = /^[ -~]*$/;

/** Counts code points, as kubectl does. */
export function textWidth(text: string): number {
  return PLAIN.test(text) ? text.length : [...text].length;
}

export function padTo(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - textWidth(text)));
}

/** A cell ends at its first line break, and cannot move the cursor. */
function safeCell(text: string): string {
  if (PLAIN.test(text)) return text;
  const end = text.search(/[\n\r\f]/);
  return escapeControls(end < 0 ? text : `${text.slice(0, end)}...`).replaceAll("\t", " ");
}

/** Every line ends in a newline. `widths` only grows, so that a watch can line up with its earlier rows. */
export function formatTable(rows: string[][], widths: number[] = []): string {
  const cells = rows.map((row) => row.map(safeCell));
  for (const row of cells) {
    row.forEach((cell, i) => widths[i] = Math.max(widths[i] ?? MIN_WIDTH, textWidth(cell) + PADDING));
  }
  return cells.map((row) =>
    `${row.map((cell, i) => i < row.length - 1 ? padTo(cell, widths[i]) : cell).join("")}\n`
  ).join("");
}

/** The same as lines, with no space at their ends. */
export function tableLines(rows: string[][]): string[] {
  return formatTable(rows).trimEnd().split("\n").map((line) => line.trimEnd());
}
