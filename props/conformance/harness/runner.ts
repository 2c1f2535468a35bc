/** Puts one suite's cases to a real control plane. */
import { fc } from "../../../lib/dev_deps.ts";
import type { AnySuite } from "../suite.ts";
import { differencesIn, type Exchange } from "./recording.ts";

export type Ask = (item: unknown) => Promise<unknown>;

export interface RunOptions {
  count: number;
  seed: number;
  /** How long a difference may shrink. 0 leaves it as found. */
  shrinkMs: number;
  onProgress(text: string): void;
}

export interface SuiteResult {
  exchanges: Exchange[];
  /** The exchanges on which Podlab differs. The first is shrunk, if its case was generated. */
  differing: Exchange[];
}

/** Like `Promise.all(items.map(work))`, with at most `limit` under way. */
export async function mapConcurrently<T, R>(
  items: T[],
  limit: number,
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  await Promise.all(Array.from({ length: limit }, async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  }));
  return results;
}

/** Passes both sides through JSON, so that a live run compares just what a replay would. */
async function exchangeFor(ask: Ask, item: unknown): Promise<Exchange> {
  return JSON.parse(JSON.stringify({ case: item, answer: await ask(item) }));
}

async function shrink(
  suite: AnySuite,
  cases: fc.Arbitrary<unknown>,
  ask: Ask,
  index: number,
  { seed, shrinkMs }: RunOptions,
): Promise<Exchange | undefined> {
  const deadline = performance.now() + shrinkMs;
  let smallest: Exchange | undefined;
  const agrees = fc.asyncProperty(cases, async (item) => {
    if (performance.now() > deadline) return true;
    // A smaller case that cannot be asked does not show the difference.
    const exchange = await exchangeFor(ask, item).catch(() => undefined);
    if (!exchange || differencesIn(suite, exchange).length === 0) return true;
    smallest = exchange;
    return false;
  });
  await fc.check(agrees, { seed, path: `${index}`, numRuns: 1 });
  return smallest;
}

function casesToAsk({ cases }: AnySuite, count: number, seed: number): unknown[] {
  if (!Array.isArray(cases)) return fc.sample(cases, { seed, numRuns: count });
  if (count >= cases.length) return cases;
  const samples = fc.subarray(cases, { minLength: count, maxLength: count });
  return fc.sample(samples, { seed, numRuns: 1, unbiased: true })[0];
}

/** Real controllers race with each other and with the asker. A true difference shows both times. */
async function askTwiceIfItDiffers(suite: AnySuite, ask: Ask, item: unknown): Promise<Exchange> {
  const exchange = await exchangeFor(ask, item);
  const [difference] = differencesIn(suite, exchange);
  if (difference === undefined) return exchange;
  console.log(`A case of ${suite.name} differs, and is asked once more:\n${difference}`);
  return await exchangeFor(ask, item);
}

export async function runSuite(suite: AnySuite, ask: Ask, options: RunOptions): Promise<SuiteResult> {
  const { cases } = suite;
  const { count, seed, shrinkMs, onProgress } = options;
  const items = casesToAsk(suite, count, seed);
  let done = 0;
  const exchanges = await mapConcurrently(items, suite.concurrency ?? 1, async (item) => {
    const exchange = await askTwiceIfItDiffers(suite, ask, item).catch((cause) => {
      throw new Error(`Cannot ask Kubernetes this case of ${suite.name}:\n${suite.script(item)}`, { cause });
    });
    onProgress(`${++done}/${items.length}`);
    return exchange;
  });
  const differing = exchanges.filter((exchange) => differencesIn(suite, exchange).length > 0);
  if (differing.length > 0 && shrinkMs > 0 && !Array.isArray(cases)) {
    onProgress("shrinking a difference");
    differing[0] = await shrink(suite, cases, ask, exchanges.indexOf(differing[0]), options) ?? differing[0];
  }
  return { exchanges, differing };
}

/** As in "3 cases (2 placed, 1 invalid), 0 differ". */
export function summarize(suite: AnySuite, { exchanges, differing }: SuiteResult): string {
  const tally = [...Map.groupBy(exchanges, (exchange) => suite.outcome(exchange.case, exchange.answer))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([outcome, { length }]) => `${length} ${outcome}`);
  return `${exchanges.length} cases (${tally.join(", ")}), ${differing.length} differ`;
}
