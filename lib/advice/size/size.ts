/** The fewest nodes with which a check passes. */
import type { Caveats } from "../caveats/caveats.ts";
import type { Finding } from "../findings.ts";
import { type Judge, openJudge } from "./judge.ts";
import type { Limit } from "./limits.ts";
import { isFutile, leastAlong, type Line, type Outcome } from "./line.ts";
import { cheapen, costOf, hasPrices, pricesOf } from "./mix.ts";
import type { Attempt, Counts, Problem } from "./problem.ts";
import type { Spare } from "./spare.ts";

export interface SizedPool {
  name: string;
  /** Null when no count would do. */
  count: number | null;
  /** How many it has now, in a cluster that came with its nodes. */
  current?: number;
  min?: number;
  max?: number;
  price?: number;
  /** Why the check fails with one node fewer. Empty for a pool at its minimum. */
  binds: Limit[];
}

/** What `podlab size -o json` prints. */
export interface Sizing extends Caveats, Partial<Spare> {
  verdict: "ok" | "blocked";
  pools: SizedPool[];
  /** What was kept low: the pools' prices, or else their CPUs, memory and GPUs. */
  cost?: { total: number; measure: "price" | "size" };
  /** Whether every lower count was checked or is ruled out by the requests. Never so for a mix. */
  isLeast: boolean;
  /** For one pool, the count below which the requests cannot fit. */
  lowerBound?: number;
  /** Why no count would do: more nodes cannot help, the pools can have no more, or the search gave up. */
  obstacle?: { type: "futile" | "maximum" | "stalled"; counts: Counts; binds: Limit[] };
  /** Every check that was made, in order. */
  tried: { counts: Counts; passes: boolean }[];
  /** The check's own, but for errors, which `binds` holds. */
  findings: Finding[];
}

export function size(problem: Problem): Sizing {
  const { pools } = problem;
  const judge = openJudge(problem);
  const free = pools.filter(({ min, max }) => min < max);
  // All pools grow together, until the check passes.
  const line: Line = {
    from: Math.min(...(free.length > 0 ? free : pools).map(({ min }) => min)),
    to: Math.max(...(free.length > 0 ? free : pools).map(({ max }) => max)),
    at: (step) => pools.map(({ min, max }) => Math.min(max, Math.max(min, step))),
  };
  const outcome = leastAlong(judge, line);
  const isMix = free.length > 1;
  const start = outcome.least !== undefined ? line.at(outcome.least) : isMix ? withOnePool(judge) : undefined;
  if (!start) return noAnswer(judge, line, outcome);

  const counts = isMix ? cheapen(judge, start) : start;
  const sized = pools.map(({ name, min, max, price }, index): SizedPool => {
    const count = counts[index];
    const binds = count > min ? judge.attempt(counts.with(index, count - 1)).limits : [];
    return { name, count, min, max, price, binds };
  });
  const below = Array.from(
    { length: (outcome.least ?? 0) - outcome.floor },
    (_, i) => line.at(outcome.floor + i),
  );
  return {
    pools: sized,
    verdict: "ok",
    ...(isMix || hasPrices(pools)) &&
      { cost: { total: costOf(pricesOf(pools), counts), measure: hasPrices(pools) ? "price" : "size" } },
    isLeast: !isMix && below.every((each) => judge.attempts.has(each.join())),
    ...pools.length === 1 && { lowerBound: Math.min(outcome.floor, counts[0]) },
    ...record(judge, judge.attempt(counts)),
  };
}

/** A pool can do harm, as when its nodes are too small for a DaemonSet. So each is tried without the others, and the others without it. */
function withOnePool(judge: Judge): Counts | undefined {
  const { pools } = judge;
  for (const isAlone of pools.length > 2 ? [false, true] : [true]) {
    for (const chosen of pools.keys()) {
      const at = (step: number): Counts =>
        pools.map(({ min, max }, index) =>
          (index === chosen) === isAlone ? Math.min(max, Math.max(min, step)) : min
        );
      const to = Math.max(...at(Infinity));
      if (!judge.couldHold(at(to))) continue;
      const { least } = leastAlong(judge, { from: 0, to, at }, { scans: false });
      if (least !== undefined) return at(least);
    }
  }
}

function noAnswer(judge: Judge, line: Line, { last }: Outcome): Sizing {
  // No count has the node or the zone that a what-if names.
  if (last.error) throw last.error;
  const isFull = last.counts.join() === line.at(line.to).join();
  const type = isFutile(last) ? "futile" : isFull ? "maximum" : "stalled";
  const binds = last.limits.filter(({ relief }) => type !== "futile" || relief === "no");
  return {
    pools: judge.pools.map(({ name, min, max, price }) => ({
      name,
      count: null,
      min,
      max,
      price,
      binds: [],
    })),
    verdict: "blocked",
    isLeast: false,
    obstacle: { type, counts: last.counts, binds },
    ...record(judge, last),
  };
}

function record(
  { attempts }: Judge,
  { findings, caveats }: Attempt,
): Pick<Sizing, "tried" | "findings" | keyof Caveats> {
  return {
    tried: Array.from(attempts.values(), ({ counts, passes }) => ({ counts, passes })),
    findings: findings.filter(({ severity }) => severity !== "error"),
    ...caveats,
  };
}
