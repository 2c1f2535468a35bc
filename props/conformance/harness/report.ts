/** What a live run says about its results. */
import type { Judge } from "../suite.ts";
import { asScript, differencesIn } from "./recording.ts";
import type { Retry, SuiteResult } from "./runner.ts";

export const EXIT = { same: 0, different: 1, failed: 2 };

export function log(text: string): void {
  console.log(`${(performance.now() / 1000).toFixed(0).padStart(4)}s  ${text}`);
}

/** The cases that differed at first, and agreed when they were asked again. */
export function passingRetries(suite: Judge, { retries }: SuiteResult): Retry[] {
  return retries.filter(({ second }) => differencesIn(suite, second).length === 0);
}

/** As in "3 cases (2 placed, 1 invalid), 1 differ; on a retry, 0 differ again and 1 agree". */
export function summarize(suite: Judge, { exchanges, differing, retries }: SuiteResult): string {
  const tally = [...Map.groupBy(exchanges, (exchange) => suite.outcome(exchange.case, exchange.answer))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([outcome, { length }]) => `${length} ${outcome}`);
  const summary = `${exchanges.length} cases (${tally.join(", ")}), ${retries.length} differ`;
  if (retries.length === 0) return summary;
  return `${summary}; on a retry, ${differing.length} differ again and ${
    retries.length - differing.length
  } agree`;
}

/** A script to paste, under the first answer's differences and the retry's result. */
export function describeRetry(suite: Judge, { first, second }: Retry): string {
  const [before, after] = [first, second].map((exchange) => differencesIn(suite, exchange).join("\n"));
  const retry = after === ""
    ? "The retry agrees with Podlab."
    : after === before
    ? "The retry differs in the same way."
    : `The retry differs in another way:\n${after}`;
  return asScript(suite, first.case, `The first answer differs:\n${before}\n${retry}`);
}

/** The last line of a run in which no case differed twice. */
export function verdict(passingRetries: number): string {
  if (passingRetries === 0) return "No difference.";
  const cases = passingRetries === 1 ? "1 case" : `${passingRetries} cases`;
  return `${cases} differed, and agreed only on a retry. See above.`;
}
