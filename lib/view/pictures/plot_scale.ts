/** The axes and the headings of a chart, whatever it is drawn in. */
import type { Panel } from "../../advice/hpa_chart.ts";

const MOST_TICKS = 7;
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const TICK_SECONDS = [
  15,
  30,
  ...[1, 2, 3, 5, 10, 15, 20, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 3, 4, 6, 12].map((hours) => hours * HOUR),
];

/** The seconds between two marks of a time axis that is `seconds` long. */
export function timeTick(seconds: number): number {
  return TICK_SECONDS.find((each) => each * MOST_TICKS > seconds) ??
    DAY * roundStep((seconds + 1) / MOST_TICKS / DAY);
}

/** The least of 1 to 5, 10 to 50 and so on that is at least `least`. */
export function roundStep(least: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return [1, 2, 3, 4, 5, 10].map((each) => each * magnitude).find((step) => step >= least)!;
}

export function figure(value: number | undefined, unit: string): string {
  return value === undefined ? "unknown" : Number(value.toFixed(1)) + unit;
}

export function peakOf(points: Panel["points"]): number {
  return points.reduce((most, { value = 0 }) => Math.max(most, value), 0);
}

/** A line is read roughly, so this gives the exact figures. */
export function panelHeading({ title, unit, points }: Panel): string {
  return `${title}: peak ${figure(peakOf(points), unit)}, now ${figure(points.at(-1)?.value, unit)}`;
}
