/// <reference lib="dom" />
/** Lays out what a command printed: sentences wrap, and tables and plots keep their columns and scroll. */
import { element } from "./dom.ts";

/** A gap between columns, or a character that plots and bars are drawn with. */
const ALIGNED = /\S {3}|\t|[\u2500-\u259f]/;
/** Shorter lines fit on any screen. */
const ALWAYS_FITS = 30;
const MOST_INDENT = 12;

const laidOut = new WeakSet<HTMLElement>();

/** The box's `textContent` is then exactly `text`. The same text again keeps its selection, and is not read out. */
export function showOutput(box: HTMLElement, text: string): void {
  if (laidOut.has(box) && box.textContent === text) return;
  laidOut.add(box);
  if (box.textContent === text) return;
  const lines = document.createDocumentFragment();
  for (const line of text.split(/(?<=\n)/)) {
    lines.append(line.length <= ALWAYS_FITS || ALIGNED.test(line) ? line : wrapping(line));
  }
  lines.normalize();
  box.replaceChildren(lines);
}

function wrapping(line: string): HTMLElement {
  const span = element("span", { className: "wraps", textContent: line });
  span.style.setProperty("--hang", `${Math.min(line.search(/\S|$/), MOST_INDENT) + 2}ch`);
  return span;
}
