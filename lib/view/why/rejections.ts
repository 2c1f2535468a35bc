/** The nodes that a pod cannot go on, and why not. Alike nodes share an entry. */
import { sum } from "../../base/numbers.ts";
import { groupBy } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import type { NodeVerdict, Rejection } from "../../scheduler/decision.ts";
import { listOf, wrap } from "../prose.ts";

const MOST_ENTRIES = 8;

export const REPORTED_LEGEND = "* is what Kubernetes reports: it stops at a node's first failing filter";

export function rejectionLines(nodes: NodeVerdict[], indent: string): string[] {
  const rejected = nodes.filter(({ rejections }) => rejections.length > 0);
  const exact = alikeBy(rejected, ({ reason, detail }) => `${reason} ${detail}`);
  if (exact.length <= MOST_ENTRIES) {
    return exact.flatMap((group) => entryLines(listOf(group.map(({ name }) => name)), group[0], indent));
  }

  const alike = alikeBy(rejected, ({ reason }) => reason).sort((a, b) => b.length - a.length);
  const others = alike.slice(MOST_ENTRIES).flat();
  return [
    ...alike.slice(0, MOST_ENTRIES).flatMap((group) => {
      const nearest = group.reduce((a, b) => shortfall(b) < shortfall(a) ? b : a);
      const example = shortfall(nearest) > 0 ? "the nearest miss is" : "for example";
      const heading = group.length === 1
        ? nearest.name
        : `${group.length} nodes fail alike; ${example} ${nearest.name}`;
      return entryLines(heading, nearest, indent);
    }),
    ...others.length > 0
      ? [`${indent}and ${plural(others.length, "node")} with other mixes of reasons; -o json has them all`]
      : [],
  ];
}

function alikeBy(nodes: NodeVerdict[], keyOf: (rejection: Rejection) => string): NodeVerdict[][] {
  return [...groupBy(nodes, ({ rejections }) => rejections.map(keyOf).join("\n")).values()];
}

/** How far the node is from having room, as a sum of the missing shares of each request. */
function shortfall({ rejections }: NodeVerdict): number {
  return sum(rejections, ({ facts }) => facts.type === "resource" ? 1 - facts.free / facts.requested : 0);
}

function entryLines(heading: string, { rejections }: NodeVerdict, indent: string): string[] {
  return [
    ...wrap(heading, indent),
    ...rejections.flatMap((rejection) => reasonLines(rejection, `${indent}  `)),
  ];
}

/** The detail follows Kubernetes' words, or stands under them when both do not fit on a line. */
function reasonLines({ reason, detail, reported }: Rejection, indent: string): string[] {
  const lead = `${indent}${reported ? "*" : "-"} `;
  const together = wrap(`${reason}: ${detail}`, lead);
  return together.length === 1 ? together : [...wrap(`${reason}:`, lead), ...wrap(detail, `${indent}    `)];
}
