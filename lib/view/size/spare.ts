/** The nodes that could be removed, as text. */
import type { Spare } from "../../advice/size/spare.ts";
import { sum } from "../../base/numbers.ts";
import { groupBy } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { listOf, wrap } from "../prose.ts";

const MOST_REMOVABLE = 40;
/** Of each cause. */
const MOST_KEPT = 4;

export function spareParagraphs({ removable, kept }: Spare): string[][] {
  const names = listOf(removable.map(({ node }) => node), MOST_REMOVABLE);
  const moves = plural(sum(removable, ({ pods }) => pods), "eviction");
  return [
    removable.length === 0 ? [] : wrap(`Could be removed, in this order: ${names}. That takes ${moves}.`),
    kept.length === 0 ? [] : [
      "Must stay:",
      ...[...groupBy(kept, ({ cause }) => cause)].flatMap(([cause, nodes]) => [
        ...nodes.slice(0, MOST_KEPT).flatMap(({ node, message }) =>
          wrap(`${node}: ${message}`, "  ", "    ")
        ),
        ...nodes.length > MOST_KEPT
          ? [`  and ${nodes.length - MOST_KEPT} more (${cause}); -o json lists them all`]
          : [],
      ]),
    ],
    ["Nodes were drained on a copy, the emptiest first. Another order might free more."],
  ];
}

export function spareSummary({ removable, kept }: Spare): string {
  return `${removable.length} of ${plural(removable.length + kept.length, "node")} could be removed`;
}
