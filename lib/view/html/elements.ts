/** Builds HTML in which text is escaped unless it is marked as markup. */
import { escapeMarkup } from "../markup.ts";

export interface Markup {
  markup: string;
}

export type Child = Markup | string;

/** `selector` is a tag and its classes, as in `p.hint`, and is never a user's text. */
export function element(selector: string, ...children: Child[]): Markup {
  const [tag, ...classes] = selector.split(".");
  const attributes = classes.length > 0 ? ` class="${classes.join(" ")}"` : "";
  const content = children.map((child) => typeof child === "string" ? escapeMarkup(child) : child.markup);
  return { markup: `<${tag}${attributes}>${content.join("")}</${tag}>` };
}

/** Nothing, if it has no content. */
export function section(heading: string, content: Markup[]): Markup[] {
  return content.length === 0 ? [] : [element("section", element("h2", heading), ...content)];
}

/** The first row holds the headings. Nothing, if no row follows it. */
export function table([headings, ...rows]: Child[][]): Markup[] {
  if (rows.length === 0) return [];
  const row = (tag: string, cells: Child[]): Markup =>
    element("tr", ...cells.map((cell) => element(tag, cell)));
  const body = element("tbody", ...rows.map((cells) => row("td", cells)));
  const { markup } = element("table", element("thead", row("th", headings)), body);
  // The keyboard can scroll only what takes the focus.
  return [{ markup: `<div class="scrolls" tabindex="0" role="group" aria-label="Table">${markup}</div>` }];
}

/** Lines that were laid out for a terminal, without the indentation that they all have. */
export function preformatted(lines: string[]): Markup[] {
  if (lines.length === 0) return [];
  const indent = Math.min(...lines.map((line) => line.search(/\S|$/)));
  // A line that wraps goes on to the right of its start, so that the nesting still shows on a phone.
  const hanging = (line: string): Markup => ({
    markup: `<span style="--hang:${line.search(/\S|$/) + 2}ch">${escapeMarkup(line)}\n</span>`,
  });
  return [element("pre", ...lines.map((line) => hanging(line.slice(indent))))];
}

/** A paragraph in a quieter colour for each sentence. */
export function asides(sentences: string[]): Markup[] {
  return sentences.map((sentence) => element("p.aside", sentence));
}
