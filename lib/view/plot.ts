/** Draws a chart in a terminal: one panel above the other, on one time axis, in 80 columns. */
import type { Chart, Panel, Point } from "../advice/hpa_chart.ts";
import { formatAge } from "./age.ts";
import { paragraphs } from "./prose.ts";

const LABEL_WIDTH = 7;
const MOST_ROWS = 6;
const MOST_TICKS = 7;
const COLUMNS_PER_TICK = 10;
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const TICK_SECONDS = [
  15,
  30,
  ...[1, 2, 3, 5, 10, 15, 20, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 3, 4, 6, 12].map((hours) => hours * HOUR),
];
const TARGET_MARK = "·";

export function renderPlot({ title, seconds, panels }: Chart): string {
  const tick = TICK_SECONDS.find((each) => each * MOST_TICKS > seconds) ??
    DAY * roundStep((seconds + 1) / MOST_TICKS / DAY);
  const columnSeconds = tick / COLUMNS_PER_TICK;
  const columns = Math.floor(seconds / columnSeconds) + 1;
  const drawn = panels.map((panel) => panelLines(panel, (points) => peaks(points, columns, columnSeconds)));
  drawn.at(-1)?.push(...timeAxis(columns, tick));
  return paragraphs([[title], ...drawn]);
}

/** The highest value in each column, so that a short spike shows in a long plot. */
function peaks(points: Point[], columns: number, columnSeconds: number): (number | undefined)[] {
  const highest = Array.from<number | undefined>({ length: columns });
  points.forEach(({ time, value }, index) => {
    if (value === undefined) return;
    const end = Math.min(columns, (points[index + 1]?.time ?? Infinity) / columnSeconds);
    for (let column = Math.floor(time / columnSeconds); column < end; column++) {
      highest[column] = Math.max(highest[column] ?? 0, value);
    }
  });
  return highest;
}

/** The least of 1 to 5, 10 to 50 and so on that is at least `least`. */
function roundStep(least: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return [1, 2, 3, 4, 5, 10].map((each) => each * magnitude).find((step) => step >= least)!;
}

/** The value of one row. Where it can, it puts the target on a row of its own. */
function rowStep(highest: number, target = 0): number {
  const least = highest / MOST_ROWS;
  const fractions = [5, 4, 3, 2, 1].map((parts) => target / parts);
  return fractions.find((step) => step > 0 && step >= least && Number.isInteger(step)) ?? roundStep(least);
}

function panelLines(panel: Panel, sample: (points: Point[]) => (number | undefined)[]): string[] {
  const [values, targets] = [sample(panel.points), sample(panel.targets ?? [])];
  const highest = Math.max(1, ...[...values, ...targets].map((value) => value ?? 0));
  const target = targets.findLast((value) => value !== undefined);
  const step = rowStep(highest, target);
  const rowOf = (value?: number): number | undefined => value && Math.round(value / step);
  const [rows, targetRows] = [values.map(rowOf), targets.map(rowOf)];
  const lines = [heading(panel, target)];
  for (let row = Math.ceil(highest / step); row >= 0; row--) {
    const cells = rows.map((to, column) =>
      stroke(row, column > 0 ? rows[column - 1] : to, to) ?? (targetRows[column] === row ? TARGET_MARK : " ")
    );
    lines.push(`${`${row * step}${panel.unit}`.padStart(LABEL_WIDTH)} ┤${cells.join("")}`.trimEnd());
  }
  return lines;
}

/** Rows are coarse, so this gives the exact figures. */
function heading({ title, unit, points }: Panel, target: number | undefined): string {
  const show = (value?: number): string => value === undefined ? "unknown" : Number(value.toFixed(1)) + unit;
  const peak = points.reduce((most, { value = 0 }) => Math.max(most, value), 0);
  const legend = target === undefined ? "" : `, target ${show(target)} ${TARGET_MARK.repeat(3)}`;
  return `${title}: peak ${show(peak)}, now ${show(points.at(-1)?.value)}${legend}`;
}

/** What a line that steps between two rows leaves on `row`. */
function stroke(row: number, from: number | undefined, to: number | undefined): string | undefined {
  if (to === undefined) return undefined;
  if (from === undefined || from === to) return row === to ? "─" : undefined;
  if (row === from) return to > from ? "┘" : "┐";
  if (row === to) return to > from ? "┌" : "└";
  return Math.min(from, to) < row && row < Math.max(from, to) ? "│" : undefined;
}

function timeAxis(columns: number, tick: number): string[] {
  const rule = Array.from({ length: columns }, (_, column) => column % COLUMNS_PER_TICK === 0 ? "┬" : "─");
  const labels = Array.from(
    { length: Math.ceil(columns / COLUMNS_PER_TICK) },
    (_, index) => formatAge(index * tick).padEnd(COLUMNS_PER_TICK),
  );
  const margin = " ".repeat(LABEL_WIDTH);
  return [`${margin} └${rule.join("")}`, `${margin}  ${labels.join("")}`.trimEnd()];
}
