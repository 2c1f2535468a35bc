/** Draws a chart as a self-contained SVG: one panel above the other, on one time axis. */
import type { Chart, Panel, Point } from "../../advice/hpa_chart.ts";
import { sum } from "../../base/numbers.ts";
import { formatAge } from "../../kubectl/print/age.ts";
import { escapeMarkup } from "../markup.ts";
import { linesOf } from "./map_words.ts";
import { figure, panelHeading, peakOf, roundStep, timeTick } from "./plot_scale.ts";

/** The narrow one fits a phone of 320 px unscaled, so a heading wraps, and its target goes below it. */
const LAYOUTS = {
  wide: { width: 680, left: 72, rightMargin: 28, margin: 16, wraps: false },
  narrow: { width: 288, left: 62, rightMargin: 22, margin: 10, wraps: true },
};
type Layout = typeof LAYOUTS.wide;

const [TITLE_HEIGHT, HEADING_HEIGHT, LINE_HEIGHT, PLOT_HEIGHT, AXIS_HEIGHT] = [28, 40, 16, 88, 32];
const HEADING_PIXELS_PER_LETTER = 7;
const TICK_LABEL_WIDTH = 48;
const MOST_ROWS = 4;
const TITLE_PIXELS_PER_LETTER = 9;

/** It paints its own background, since a page's theme need not be the one that the image is told of. */
const STYLE = `
.podlab-plot { --paper: #fff; --ink: #1f2328; --faint: #59636e; --rule: #d1d9e0; --line: #0969da; --target: #bc4c00; font: 12px system-ui, sans-serif }
@media (prefers-color-scheme: dark) { .podlab-plot { --paper: #0d1117; --ink: #f0f6fc; --faint: #9198a1; --rule: #3d444d; --line: #58a6ff; --target: #f0883e } }
.podlab-plot .paper { fill: var(--paper); stroke: var(--rule) }
.podlab-plot text { fill: var(--faint) }
.podlab-plot .heading { fill: var(--ink); font-size: 13px }
.podlab-plot .name { fill: var(--ink); font-size: 14px; font-weight: 600 }
.podlab-plot .aim { fill: var(--target) }
.podlab-plot .rule { stroke: var(--rule); stroke-width: .6 }
.podlab-plot .area { fill: var(--line); opacity: .14 }
.podlab-plot .series { fill: none; stroke: var(--line); stroke-width: 2; stroke-linejoin: round; stroke-linecap: round }
.podlab-plot .target { fill: none; stroke: var(--target); stroke-width: 1.5; stroke-dasharray: 5 4 }
`;

/** From a time or a value to a coordinate. */
type Scale = (amount: number) => number;

/** A time for which a series is known without a gap. */
interface Stretch {
  start: number;
  path: string;
}

export function plotSvg({ title, seconds, panels }: Chart, size: keyof typeof LAYOUTS = "wide"): string {
  const layout = LAYOUTS[size];
  const { width, left, rightMargin, margin } = layout;
  const x: Scale = (time) =>
    rounded(left + (width - rightMargin - left) * Math.min(1, time / Math.max(1, seconds)));
  const ticks = multiples(timeTick(seconds), seconds);
  const labelEvery = Math.ceil(TICK_LABEL_WIDTH / (x(ticks[1] ?? Infinity) - left));
  const bottomOf = (count: number): number =>
    TITLE_HEIGHT + sum(
      panels.slice(0, count),
      (panel) => HEADING_HEIGHT + (captionLines(panel, layout) - 1) * LINE_HEIGHT + PLOT_HEIGHT,
    );
  const bottom = bottomOf(panels.length);
  const height = bottom + AXIS_HEIGHT;
  const longest = Math.floor((width - 2 * margin) / TITLE_PIXELS_PER_LETTER);
  const name = title.length > longest ? `${title.slice(0, longest)}…` : title;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" class="podlab-plot" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<title>${escapeMarkup([title, ...panels.map(panelHeading)].join(". "))}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="paper" x=".5" y=".5" width="${width - 1}" height="${height - 1}" rx="8"/>`,
    text(name, margin, TITLE_HEIGHT - 2, 'class="name"'),
    ...panels.flatMap((panel, index) => panelElements(panel, bottomOf(index + 1), x, ticks, layout)),
    ...ticks.filter((_, index) => index % labelEvery === 0).map((time) =>
      text(formatAge(time), x(time), bottom + 18, 'text-anchor="middle"')
    ),
    "</svg>\n",
  ].join("\n");
}

function headingLines(panel: Panel, { width, margin, wraps }: Layout): string[] {
  const letters = Math.floor((width - 2 * margin) / HEADING_PIXELS_PER_LETTER);
  const heading = panelHeading(panel);
  if (!wraps || heading.length <= letters) return [heading];
  return heading.split(/(?<=:) /).flatMap((part) => linesOf(part, letters, 2));
}

function targetOf({ targets = [] }: Panel): number | undefined {
  return targets.findLast(({ value }) => value !== undefined)?.value;
}

function captionLines(panel: Panel, layout: Layout): number {
  return headingLines(panel, layout).length + Number(layout.wraps && targetOf(panel) !== undefined);
}

function panelElements(panel: Panel, bottom: number, x: Scale, ticks: number[], layout: Layout): string[] {
  const { left, margin } = layout;
  const { points, targets = [], unit } = panel;
  const highest = Math.max(1, peakOf(points), peakOf(targets));
  const step = roundStep(highest / MOST_ROWS);
  const ceiling = step * Math.ceil(highest / step);
  const y: Scale = (value) => rounded(bottom - PLOT_HEIGHT * Math.max(0, value) / ceiling);
  const right = x(Infinity);
  const rows = multiples(step, ceiling);
  const grid = [
    ...rows.map((value) => `M${left} ${y(value)}H${right}`),
    ...ticks.map((time) => `M${x(time)} ${bottom}v-${PLOT_HEIGHT}`),
  ];
  const headingY = bottom - PLOT_HEIGHT - 14;
  const firstY = headingY - (captionLines(panel, layout) - 1) * LINE_HEIGHT;
  const target = targetOf(panel);
  return [
    ...headingLines(panel, layout).map((line, index) =>
      text(line, margin, firstY + index * LINE_HEIGHT, 'class="heading"')
    ),
    ...target === undefined
      ? []
      : [text(`- - target ${figure(target, unit)}`, right, headingY, 'class="aim" text-anchor="end"')],
    `<path class="rule" d="${grid.join("")}"/>`,
    ...rows.map((value) => text(figure(value, unit), left - 8, y(value) + 4, 'text-anchor="end"')),
    ...stretches(points, x, y).flatMap(({ start, path }) => [
      `<path class="area" d="${path}V${bottom}H${start}Z"/>`,
      `<path class="series" d="${path}"/>`,
    ]),
    ...stretches(targets, x, y).map(({ path }) => `<path class="target" d="${path}"/>`),
  ];
}

function stretches(points: Point[], x: Scale, y: Scale): Stretch[] {
  const found: Stretch[] = [];
  points.forEach(({ time, value }, index) => {
    if (value === undefined) return;
    const level = `${y(value)}H${x(points[index + 1]?.time ?? Infinity)}`;
    if (points[index - 1]?.value === undefined) found.push({ start: x(time), path: `M${x(time)} ${level}` });
    else found.at(-1)!.path += `V${level}`;
  });
  return found;
}

function text(content: string, x: number, y: number, attributes: string): string {
  return `<text x="${x}" y="${rounded(y)}" ${attributes}>${escapeMarkup(content)}</text>`;
}

/** 0, `step` and so on, up to `most`. */
function multiples(step: number, most: number): number[] {
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

function rounded(coordinate: number): number {
  return Number(coordinate.toFixed(1));
}
