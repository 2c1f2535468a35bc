/** `podlab size`, as text. */
import type { SizedPool, Sizing } from "../../advice/size/size.ts";
import { sum } from "../../base/numbers.ts";
import { tableLines } from "../../base/table.ts";
import { plural } from "../../base/text.ts";
import { caveatLines } from "../caveats.ts";
import { listOf, paragraphs, wrap } from "../prose.ts";
import { findingLines } from "../report.ts";
import { limitLines, limitNames } from "./limits.ts";
import { spareParagraphs, spareSummary } from "./spare.ts";

const MOST_RUNS_LISTED = 12;

export function renderSizing(sizing: Sizing): string {
  const { pools, obstacle, removable, kept, findings, verdict } = sizing;
  const spare = removable && kept && { removable, kept };
  const summary = spare ? spareSummary(spare) : obstacle ? noAnswer(obstacle) : answer(sizing);
  return paragraphs([
    obstacle ? [] : poolTable(pools),
    findingLines(findings),
    ...spare ? spareParagraphs(spare) : [
      ...obstacle ? [obstacleLines(pools, obstacle)] : pools.map((pool) => bindLines(pool, pools.length > 1)),
      wrap(method(sizing)),
    ],
    [...caveatLines(sizing), `${verdict === "ok" ? "OK" : "FAILED"}: ${summary}.`],
  ]);
}

function poolTable(pools: SizedPool[]): string[] {
  const columns: [string, (pool: SizedPool) => number | string | null | undefined][] = [
    ["POOL", ({ name }) => name],
    ["NOW", ({ current }) => current],
    ["NODES", ({ count }) => count],
    ["PRICE", ({ price }) => price],
    [
      "WHAT BINDS",
      ({ binds, count, min }) => limitNames(binds) || (min && count === min ? "its minimum" : undefined),
    ],
  ];
  const shown = columns.filter(([, cell]) => pools.some((pool) => cell(pool) !== undefined));
  return tableLines([
    shown.map(([heading]) => heading),
    ...pools.map((pool) => shown.map(([, cell]) => `${cell(pool) ?? "-"}`)),
  ]);
}

function bindLines({ name, count, binds }: SizedPool, isOneOfMany: boolean): string[] {
  if (binds.length === 0) return [];
  return [
    `With ${plural(count! - 1, "node")}${isOneOfMany ? ` of ${name}` : ""}, the check fails:`,
    ...limitLines(binds),
  ];
}

function obstacleLines(
  pools: SizedPool[],
  { type, counts, binds }: NonNullable<Sizing["obstacle"]>,
): string[] {
  const nodes = pools.length === 1
    ? plural(counts[0], "node")
    : listOf(pools.map(({ name }, index) => `${counts[index]} of ${name}`), Infinity);
  const lead = {
    futile: `With ${nodes}, the check fails for a cause that more nodes do not remove:`,
    maximum: `With ${nodes}, the most allowed, the check still fails:`,
    stalled: `With ${nodes}, the check fails no less than with far fewer:`,
  }[type];
  return [...wrap(lead), ...limitLines(binds)];
}

function noAnswer({ type, binds }: NonNullable<Sizing["obstacle"]>): string {
  const scope =
    { futile: "no count", maximum: "no count up to the maximum", stalled: "no count that was tried" }[type];
  return `${scope} would do, because of ${limitNames(binds)}`;
}

function answer({ pools, cost }: Sizing): string {
  const total = sum(pools, ({ count }) => count!);
  const added = total - sum(pools, ({ current = 0 }) => current);
  const nodes = added < total ? `${plural(added, "more node")}, ${total} in all` : plural(total, "node");
  return `${nodes}${cost?.measure === "price" ? `, at a price of ${cost.total}` : ""}`;
}

/** What was tried, and how much that shows. */
function method({ pools, tried, isLeast, lowerBound, cost, obstacle }: Sizing): string {
  if (pools.length > 1 && !isLeast) {
    const checked = `${plural(tried.length, "mix was", "mixes were")} checked.`;
    if (obstacle) return checked;
    const measure = cost?.measure !== "size"
      ? ""
      : " Without a price for every pool, a node costs 1 for each " +
        "CPU, 1 for each 4Gi and 10 for each GPU.";
    return `${checked} No pool can lose a node, but this is a search and no proof: a cheaper mix may exist.${measure}`;
  }
  const countsThat = (passed: boolean): string =>
    ranges(
      tried.filter(({ passes }) => passes === passed).map(({ counts }) => sum(counts, (count) => count)),
    );
  const [failed, passed] = [countsThat(false), countsThat(true)];
  return [
    failed && `The check failed with ${failed}${passed ? `, and passed with ${passed}` : ""}.`,
    !failed && `The check passed with ${passed}.`,
    lowerBound && lowerBound > 1 && lowerBound > pools[0].min! &&
    `The requests alone rule out fewer than ${lowerBound}.`,
    !isLeast && !obstacle && "A lower count that was not tried might pass by luck.",
  ].filter(Boolean).join(" ");
}

/** `2, 5 to 9 and 12` */
function ranges(counts: number[]): string {
  const runs: number[][] = [];
  for (const count of counts.toSorted((a, b) => a - b)) {
    if (runs.at(-1)?.at(-1) === count - 1) runs.at(-1)!.push(count);
    else runs.push([count]);
  }
  return listOf(
    runs.flatMap((run) => run.length > 2 ? [`${run[0]} to ${run.at(-1)}`] : run.map(String)),
    MOST_RUNS_LISTED,
  );
}
