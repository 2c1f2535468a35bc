/** Draws a chart in a terminal: one panel above the other, on one time axis, in 80 columns. */
import type { Chart, Panel, Point } from "../../advice/hpa_chart.ts";
import { formatAge } from "../../kubectl/print/age.ts";
import { paragraphs } from "../prose.ts";
import { figure, panelHeading, roundStep, timeTick } from "./plot_scale.ts";

const LABEL_WIDTH = 7;
const MOST_ROWS = 6;
const COLUMNS_PER_TICK = 10;
const TARGET_MARK = "·";

export function renderPlot({ title, seconds, panels }: Chart): string {
  const tick = timeTick(seconds);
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
  const legend = target === undefined
    ? ""
    : `, target ${figure(target, panel.unit)} ${TARGET_MARK.repeat(3)}`;
  const lines = [panelHeading(panel) + legend];
  for (let row = Math.ceil(highest / step); row >= 0; row--) {
    const cells = rows.map((to, column) =>
      stroke(row, column > 0 ? rows[column - 1] : to, to) ?? (targetRows[column] === row ? TARGET_MARK : " ")
    );
    lines.push(`${`${row * step}${panel.unit}`.padStart(LABEL_WIDTH)} ┤${cells.join("")}`.trimEnd());
  }
  return lines;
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
