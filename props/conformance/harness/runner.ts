/** Puts one suite's cases to a real control plane. */
import { fc } from "../../../lib/dev_deps.ts";
import type { AnySuite, Judge } from "../suite.ts";
import { differencesIn, type Exchange } from "./recording.ts";

export type Ask = (item: unknown) => Promise<unknown>;

export interface RunOptions {
  count: number;
  seed: number;
  /** How long a difference may shrink. 0 leaves it as found. */
  shrinkMs: number;
  onProgress(text: string): void;
}

/** A case on which Podlab differed, and the same case asked once more. */
export interface Retry {
  first: Exchange;
  second: Exchange;
}

export interface SuiteResult {
  /** The last answer to each case. */
  exchanges: Exchange[];
  /** The exchanges on which Podlab differed both times. The first is shrunk, if its case was generated. */
  differing: Exchange[];
  /** Every case that differed at first, whatever its retry gave. */
  retries: Retry[];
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

function casesToAsk({ cases, isSlow }: AnySuite, count: number, seed: number): unknown[] {
  if (!Array.isArray(cases)) return fc.sample(cases, { seed, numRuns: count });
  if (count >= cases.length) return cases;
  const quick = cases.filter((item) => !isSlow?.(item));
  const samples = fc.subarray(quick.length >= count ? quick : cases, { minLength: count, maxLength: count });
  return fc.sample(samples, { seed, numRuns: 1, unbiased: true })[0];
}

/** Real controllers race with each other and with the asker, so a second answer helps to judge the first. */
export async function askTwiceIfItDiffers(
  suite: Judge,
  ask: Ask,
  item: unknown,
): Promise<Retry | { first: Exchange; second?: undefined }> {
  const first = await exchangeFor(ask, item);
  const differences = differencesIn(suite, first);
  if (differences.length === 0) return { first };
  const second = await exchangeFor(ask, item).catch((cause) => {
    throw new Error(`The first answer differed, and the retry gave none:\n${differences.join("\n")}`, {
      cause,
    });
  });
  return { first, second };
}

export async function runSuite(suite: AnySuite, ask: Ask, options: RunOptions): Promise<SuiteResult> {
  const { cases } = suite;
  const { count, seed, shrinkMs, onProgress } = options;
  const items = casesToAsk(suite, count, seed);
  let done = 0;
  const asked = await mapConcurrently(items, suite.concurrency ?? 1, async (item) => {
    const answers = await askTwiceIfItDiffers(suite, ask, item).catch((cause) => {
      throw new Error(`Cannot ask Kubernetes this case of ${suite.name}:\n${suite.script(item)}`, { cause });
    });
    onProgress(`${++done}/${items.length}`);
    return answers;
  });
  const exchanges = asked.map(({ first, second }) => second ?? first);
  const retries = asked.filter((answers) => answers.second !== undefined);
  const differing = exchanges.filter((exchange) => differencesIn(suite, exchange).length > 0);
  if (differing.length > 0 && shrinkMs > 0 && !Array.isArray(cases)) {
    onProgress("shrinking a difference");
    differing[0] = await shrink(suite, cases, ask, exchanges.indexOf(differing[0]), options) ?? differing[0];
  }
  return { exchanges, differing, retries };
}
