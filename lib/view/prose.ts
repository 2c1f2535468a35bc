/** Sentences and lists for a terminal. */
import type { NodeCount } from "../advice/survey.ts";
import type { ResourceList } from "../api/types.ts";
import { tableLines } from "../base/table.ts";
import { oneLine } from "../base/log_text.ts";
import { plural } from "../base/text.ts";

export const WIDTH = 100;

/** As much of a list as a report shows. */
export interface Excerpt<T> {
  shown: T[];
  /** A sentence on what is left out, if anything is. */
  rest: string[];
}

/** A table whose first row holds the headings. Nothing, if no row follows it. */
export function excerptLines({ shown, rest }: Excerpt<string[]>): string[] {
  return shown.length > 1 ? [...tableLines(shown), ...rest] : [];
}

/** The `rest` of an excerpt that leaves out `hidden` items. */
export function andMore(hidden: number, noun: string): string[] {
  return hidden > 0 ? [`and ${plural(hidden, `more ${noun}`)}; -o json lists them all`] : [];
}

/** Breaks `text` at spaces. The first line starts with `lead`, and the others with `hang`. */
export function wrap(text: string, lead = "", hang = " ".repeat(lead.length)): string[] {
  const [first, ...words] = oneLine(text).split(" ");
  const lines = [lead + first];
  for (const word of words) {
    if (lines.at(-1)!.length + 1 + word.length > WIDTH) lines.push(hang + word);
    else lines[lines.length - 1] += ` ${word}`;
  }
  return lines;
}

/** `a, b and c`, or past `most` items, `a, b and 7 more`. */
export function listOf(items: string[], most = 4): string {
  const shown = items.length > most
    ? [...items.slice(0, most - 1), `${items.length - most + 1} more`]
    : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** Joins the blocks that have lines, with an empty line between. No text in a line can start another. */
export function paragraphs(blocks: string[][]): string {
  return blocks.filter((lines) => lines.length > 0).map((lines) => `${lines.map(oneLine).join("\n")}\n`).join(
    "\n",
  );
}

/** `deployment/web` for `Deployment/web`: the form that commands take. */
export function asTyped(label: string): string {
  return label.replace(/^[^/]+/, (kind) => kind.toLowerCase());
}

/** `deployment/web -n shop`, or nothing for a finding about no object. */
export function nameOf({ object, namespace = "" }: { object: string; namespace?: string }): string {
  return object && `${asTyped(object)}${["", "default"].includes(namespace) ? "" : ` -n ${namespace}`}`;
}

/** `cpu 250m and memory 64Mi` */
export function describeRequests(requests: ResourceList): string {
  return listOf(Object.entries(requests).map(([name, amount]) => `${name} ${amount}`), Infinity) || "nothing";
}

/** `n1 (2), n2 and n3`, where a count of one is left out. */
export function describePlacement(placement: NodeCount[], most: number): string {
  return listOf(placement.map(({ node, pods }) => pods > 1 ? `${node} (${pods})` : node), most);
}

/** The same for a cell of a table. A list that is wider than `widest` gives way to the number of nodes. */
export function placementCell(placement: NodeCount[], widest: number): string {
  const named = describePlacement(placement, Infinity);
  return placement.length > 1 && named.length > widest ? `${placement.length} nodes` : named || "-";
}
