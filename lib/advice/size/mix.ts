/** A cheap mix of several pools. It is a local search: nothing proves that no mix is cheaper. */
import { amountIn } from "../../api/resources.ts";
import { sum } from "../../base/numbers.ts";
import type { Judge } from "./judge.ts";
import { leastAlong } from "./line.ts";
import type { Counts, Range } from "./problem.ts";

/** Without prices, a node costs one for each CPU, one for each 4Gi of memory, and ten for each GPU. */
const WEIGHTS = { cpu: 1 / 1000, memory: 1 / 2 ** 32, gpu: 10 };
/** Trades may place this many pods in all, and make this many checks. */
const TRADES = { pods: 60_000, checks: 150 };

export function hasPrices(pools: Range[]): boolean {
  return pools.every(({ price, max }) => price !== undefined || max === 0);
}

export function pricesOf(pools: Range[]): number[] {
  return pools.map(({ price = 0, sample: { status } }) => {
    if (hasPrices(pools)) return price;
    const size = status?.capacity ?? status?.allocatable ?? {};
    const gpus = sum(Object.keys(size).filter((name) => /gpu$/.test(name)), (name) => amountIn(size, name));
    return amountIn(size, "cpu") * WEIGHTS.cpu + amountIn(size, "memory") * WEIGHTS.memory +
      gpus * WEIGHTS.gpu;
  });
}

export function costOf(prices: number[], counts: Counts): number {
  return Number(sum(counts.keys(), (index) => prices[index] * counts[index]).toPrecision(12));
}

/** From counts that pass to cheaper ones that do, in which no pool can lose a node. */
export function cheapen(judge: Judge, start: Counts): Counts {
  const { pools } = judge;
  const prices = pricesOf(pools);
  const cost = (counts: Counts): number => costOf(prices, counts);
  const dearestFirst = [...pools.keys()].filter((index) => pools[index].min < pools[index].max)
    .sort((a, b) => prices[b] - prices[a]);

  const shrink = (counts: Counts, index: number): Counts => {
    const at = (count: number): Counts => counts.with(index, count);
    const line = { from: pools[index].min, to: counts[index], at };
    return at(leastAlong(judge, line, { scans: false }).least!);
  };
  const shrinkAll = (counts: Counts, order: number[]): Counts => {
    const smaller = order.reduce(shrink, counts);
    return smaller.join() === counts.join() ? counts : shrinkAll(smaller, order);
  };

  let best = shrinkAll(start, dearestFirst);
  // Each pool in turn gets all that the best mix so far costs, and takes over what it can.
  for (const favourite of dearestFirst.toReversed()) {
    const affordable = Math.min(
      Math.ceil(cost(best) / prices[favourite]) || 0,
      judge.attempt(best).pods.total,
    );
    const count = Math.min(pools[favourite].max, Math.max(best[favourite], affordable));
    const generous = best.with(favourite, count);
    if (!judge.attempt(generous).passes) continue;
    const mix = shrinkAll(generous, [...dearestFirst.filter((index) => index !== favourite), favourite]);
    if (cost(mix) < cost(best)) best = mix;
  }

  const allowance = Math.min(TRADES.checks, TRADES.pods / (1 + judge.attempt(best).pods.total));
  const lastCheck = judge.attempts.size + allowance;
  const works = (counts: Counts): boolean =>
    judge.attempts.size < lastCheck && judge.couldHold(counts) && judge.attempt(counts).passes;
  for (;;) {
    const trade = tradesFrom(best, pools, prices).find(works);
    if (!trade) return best;
    best = shrinkAll(trade, dearestFirst);
  }
}

/** Each gives up some nodes of one pool for as many of another as leave it cheaper. The smallest come first. */
function tradesFrom(counts: Counts, pools: Range[], prices: number[]): Counts[] {
  const trades: Counts[] = [];
  for (let given = 1; given <= Math.max(...counts); given++) {
    for (const from of pools.keys()) {
      if (counts[from] - given < pools[from].min) continue;
      for (const to of pools.keys()) {
        const taken = Math.min(Math.ceil(given * prices[from] / prices[to]) - 1, pools[to].max - counts[to]);
        if (to !== from && taken > 0) {
          trades.push(counts.with(from, counts[from] - given).with(to, counts[to] + taken));
        }
      }
    }
  }
  return trades.filter((trade) => costOf(prices, trade) < costOf(prices, counts));
}
