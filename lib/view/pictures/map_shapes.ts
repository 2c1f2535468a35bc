/** What the SVG map is made of. */
import type { Gauge, MapPod } from "../../advice/cluster_map.ts";
import type { QosClass } from "../../api/types.ts";
import { escapeMarkup } from "../markup.ts";
import { COLOURS, NEUTRAL, SERIES } from "./map_colours.ts";
import { barLength, flow, type Mark, markWords } from "./map_words.ts";

/** The width of a character: the font is monospace, at 12px. */
export const LETTER = 7.25;

/** Something drawn from its top left corner. */
export interface Shape {
  width: number;
  height: number;
  svg: string;
}

export function at(x: number, y: number, svg: string): string {
  return x === 0 && y === 0 ? svg : `<g transform="translate(${x} ${y})">${svg}</g>`;
}

export function rect(width: number, height: number, radius: number, fill: string, more = ""): string {
  return `<rect width="${width}" height="${height}" rx="${radius}" fill="${fill}"${more}/>`;
}

export function text(x: number, y: number, words: string, more = ""): string {
  return `<text${x ? ` x="${x}"` : ""} y="${y}"${more}>${escapeMarkup(words)}</text>`;
}

export const filled = (colour: string): string => ` fill="${colour}"`;
export const BOLD = ' font-weight="700"';

export function label(words: string, more = "", height = 16): Shape {
  return { width: Math.ceil([...words].length * LETTER), height, svg: text(0, height / 2 + 4, words, more) };
}

export function stack(shapes: Shape[], gap: number): Shape {
  let [y, svg] = [0, ""];
  for (const shape of shapes.filter(({ height }) => height > 0)) {
    svg += at(0, y, shape.svg);
    y += shape.height + gap;
  }
  return { width: Math.max(0, ...shapes.map(({ width }) => width)), height: Math.max(0, y - gap), svg };
}

export function row(shapes: Shape[], gap: number): Shape {
  let [x, svg] = [0, ""];
  for (const shape of shapes) {
    svg += at(x, 0, shape.svg);
    x += shape.width + gap;
  }
  return { width: x - gap, height: Math.max(0, ...shapes.map(({ height }) => height)), svg };
}

/** Side by side, in as many rows as it takes. */
export function wrapped(shapes: Shape[], width: number, gap: number): Shape {
  return stack(flow(shapes, (shape) => shape.width, width, gap).map((each) => row(each, gap)), 4);
}

/** Solid for Guaranteed, washed for Burstable, and dashed for BestEffort. */
export function chip(words: string, qosClass: QosClass, [strong, wash]: string[]): Shape {
  const [width, height] = [label(words).width + 12, 20];
  const fill = { Guaranteed: strong, Burstable: wash, BestEffort: COLOURS.card }[qosClass];
  const dashes = qosClass === "BestEffort" ? ' stroke-dasharray="3 2"' : "";
  const box = rect(width, height, 5, fill, ` stroke="${strong}"${dashes}`);
  return {
    width,
    height,
    svg: box + text(6, 14, words, qosClass === "Guaranteed" ? filled(COLOURS.card) : ""),
  };
}

export function podChip(mark: Mark): Shape {
  const { pod, count } = mark;
  const isGoing = pod.state === "Terminating" || pod.state === "Failed";
  const colours = pod.series === null || isGoing ? NEUTRAL : SERIES[pod.series % SERIES.length];
  return asPod(pod, chip(markWords(mark, 18), pod.qosClass, colours), count);
}

/** A pod in the background. */
export const DOT: Shape = {
  width: 8,
  height: 20,
  svg: `<circle cx="4" cy="10" r="4" fill="${COLOURS.dot}"/>`,
};

/** Names the pod that `shape` stands for, to a pointer and to a page's script. */
export function asPod(pod: MapPod, shape: Shape, count = 1): Shape {
  const key = escapeMarkup(`${pod.namespace}/${pod.name}`);
  const title = `${key}${count > 1 ? ` and ${count - 1} more` : ""}: ${pod.qosClass}, ${pod.state}`;
  return { ...shape, svg: `<g data-pod="${key}"><title>${title}</title>${shape.svg}</g>` };
}

/** What is requested is the broad bar, and what is used is the dark line in it. */
export function bar(gauge: Gauge, width: number): Shape {
  const [requested, used] = [gauge.requested, gauge.used].map((amount) => barLength(amount, gauge, width));
  const svg = rect(width, 9, 2, COLOURS.track) + (requested ? rect(requested, 9, 2, COLOURS.requested) : "") +
    (used ? rect(used, 3, 1, COLOURS.ink, ' y="3"') : "");
  return { width, height: 9, svg };
}
