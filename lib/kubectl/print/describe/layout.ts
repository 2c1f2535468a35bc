/** The layout of `kubectl describe`. A tab ends a cell, and cells line up with those just above and below. */
import type { KubeObject, Labels } from "../../../api/types.ts";
import { LAST_APPLIED } from "../../../api/well_known.ts";
import { sortedEntries } from "../../../base/records.ts";
import { padTo, textWidth } from "../../../base/table.ts";
import { escapeControls } from "../../../base/text.ts";
import { NONE } from "../columns/column.ts";

/** Lines, nested freely. What is not a string or a list is left out, so `test && line` works. */
export type Lines = string | false | undefined | Lines[];

const PADDING = 2;
const LONGEST_ANNOTATION = 140;

function flatten(lines: Lines): string[] {
  return Array.isArray(lines) ? lines.flatMap(flatten) : typeof lines === "string" ? [lines] : [];
}

export function layOut(lines: Lines): string {
  const rows = escapeControls(flatten(lines).join("\n")).split("\n").map((line) => line.split("\t"));
  alignColumn(rows, 0);
  return rows.map((cells) => `${cells.join("")}\n`).join("");
}

/** The same lines with their tabs left in, as `kubectl rollout history` prints a template. */
export function unaligned(lines: Lines): string {
  return `${escapeControls(flatten(lines).join("\n")).replace(/^ +\t/gm, "\t")}\n`;
}

/** Text with more tabs than any table has columns keeps the rest unpadded. */
const MAX_COLUMNS = 32;

function alignColumn(rows: string[][], column: number): void {
  for (let start = 0, end = 0; start < rows.length; start = ++end) {
    while (end < rows.length && rows[end].length > column + 1) end++;
    if (end === start) continue;
    const block = rows.slice(start, end);
    const width = block.reduce((widest, cells) => Math.max(widest, textWidth(cells[column])), 0) + PADDING;
    for (const cells of block) cells[column] = padTo(cells[column], width);
    if (column < MAX_COLUMNS) alignColumn(block, column + 1);
  }
}

export function indent(...lines: Lines[]): string[] {
  return flatten(lines).map((line) => `  ${line}`);
}

export function field(title: string, value: string | number | boolean | undefined): string {
  return `${title}:\t${value ?? ""}`;
}

/** A field that is left out when it has no value. */
export function optional(title: string, value: string | number | boolean | undefined): Lines {
  return value !== undefined && value !== "" && field(title, value);
}

/** One value on each line, the first beside the title. */
export function listField(title: string, values: string[]): string[] {
  return [field(title, values[0] ?? NONE), ...values.slice(1).map((value) => `\t${value}`)];
}

/** Indented lines under a title, or `<none>` beside it. */
export function section(title: string, ...lines: Lines[]): Lines {
  const body = indent(lines);
  return body.length > 0 ? [`${title}:`, body] : field(title, NONE);
}

/** A section that is left out when it is empty. */
export function optionalSection(title: string, ...lines: Lines[]): Lines {
  return flatten(lines).length > 0 && section(title, lines);
}

/** Rows under underlined headers, or nothing when there are no rows. */
export function table(
  headers: string[],
  rows: (string | number | undefined)[][],
  rules: string[] = headers.map(underline),
): string[] {
  return rows.length === 0 ? [] : [headers, rules, ...rows].map((cells) => cells.join("\t"));
}

export function underline(header: string): string {
  return "-".repeat(header.length);
}

export function labelsField(title: string, labels: Labels | undefined): string[] {
  return listField(title, sortedEntries(labels).map(([key, value]) => `${key}=${value}`));
}

export function annotationsField(annotations: Labels | undefined): string[] {
  const shorten = (line: string): string =>
    line.length > LONGEST_ANNOTATION - 2 ? `${line.slice(0, LONGEST_ANNOTATION - 2)}...` : line;
  return listField(
    "Annotations",
    sortedEntries(annotations).filter(([key]) => key !== LAST_APPLIED).flatMap(([key, text]) => {
      const value = text.replace(/\n$/, "");
      const fits = key.length + value.length + 2 <= LONGEST_ANNOTATION && !value.includes("\n");
      return fits
        ? `${key}: ${value}`
        : [`${key}:`, ...value.split("\n").map((line) => `  ${shorten(line)}`)];
    }),
  );
}

export function identity({ metadata }: KubeObject): Lines {
  return [field("Name", metadata.name), optional("Namespace", metadata.namespace)];
}

export function labelsAndAnnotations({ metadata }: KubeObject): Lines {
  return [labelsField("Labels", metadata.labels), annotationsField(metadata.annotations)];
}

/** How most descriptions begin. */
export function heading(object: KubeObject): Lines {
  return [identity(object), labelsAndAnnotations(object)];
}

/** `Wed, 01 Jan 2025 00:00:00 +0000` */
export function longDate(timestamp: string | null | undefined): string {
  return new Date(timestamp ?? "0001-01-01T00:00:00Z").toUTCString().replace("GMT", "+0000");
}
