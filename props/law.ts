/** The two kinds of claim in this book: a law, which no case may break, and a myth, which some case must. */
import { assert, AssertionError, fc } from "../lib/dev_deps.ts";

/** Notes that the case at hand is of an interesting kind, if `condition` is true. */
export type Seen = (kind: string, condition?: boolean) => void;

export interface Statement<T> {
  /** One sentence, which also names the test. */
  says: string;
  /** The conditions under which it holds. */
  when?: string;
  /** A file of lessons/, without `.md`. */
  lesson: string;
  given: fc.Arbitrary<T>;
  /** How many cases `deno test` tries. */
  runs?: number;
  /** For each interesting kind of case, the least share of the cases that must be of that kind. */
  reaches?: Record<string, number>;
  /** Writes a case as a script for `podlab run`. */
  script?: (value: T) => string;
  holds: (value: T, seen: Seen) => void | Promise<void>;
}

export interface Trial {
  seed: number;
  runs: number;
  /** Whether to look for the smallest failing case, which can take far longer than finding one. */
  shrink: boolean;
}

export interface Tally {
  cases: number;
  /** How many of the cases were of each interesting kind. */
  kinds: Map<string, number>;
}

/** A law or a myth, as tools see it. */
export interface Claim extends Pick<Statement<unknown>, "says" | "when" | "lesson"> {
  kind: "law" | "myth";
  runs: number;
  /** Throws if a case breaks the law, or if none refutes the myth. */
  check(trial: Trial): Promise<Tally>;
}

/** `deno test` tries the same cases every time. */
export const FIXED_SEED = 1;
const LAW_RUNS = 100;
/** The search ends at the first counterexample, so a generous limit costs nothing. */
const MYTH_RUNS = 1000;

/** Every claim of the chapters imported so far, in order. */
export const claims: Claim[] = [];

async function search<T>(
  { given, holds }: Statement<T>,
  { seed, runs, shrink }: Trial,
): Promise<{ outcome: fc.RunDetails<[T]>; tally: Tally }> {
  const kinds = new Map<string, number>();
  const property = fc.asyncProperty(given, async (value) => {
    const seen = new Set<string>();
    await holds(value, (kind, ...condition) => {
      if (condition.length === 0 || condition[0]) seen.add(kind);
    });
    for (const kind of seen) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  });
  const outcome = await fc.check(property, { seed, numRuns: runs, endOnFailure: !shrink });
  return { outcome, tally: { cases: outcome.numRuns, kinds } };
}

function failure<T>({ says, script }: Statement<T>, outcome: fc.RunDetails<[T]>): Error {
  const heading = `${says}\nFailed with seed ${outcome.seed}, after ${outcome.numRuns} cases.`;
  if (outcome.counterexample === null) return new Error(`${heading} Too many cases missed a precondition.`);
  const [value] = outcome.counterexample;
  const shown = script ? `As a script for \`podlab run\`:\n\n${script(value)}` : fc.stringify(value);
  return new Error(`${heading}\n${shown}\n`, { cause: outcome.errorInstance });
}

function assertReached(reaches: Record<string, number>, { cases, kinds }: Tally): void {
  const rare = Object.entries(reaches)
    .filter(([kind, share]) => (kinds.get(kind) ?? 0) / cases < share)
    .map(([kind, share]) => `"${kind}" came up in ${kinds.get(kind) ?? 0} of ${cases} cases, under ${share}`);
  assert(rare.length === 0, `The generator misses the hard cases:\n${rare.join("\n")}`);
}

/** States a law. Its test fails on a counterexample, and also if the interesting cases are too rare. */
export function law<T>(statement: Statement<T> & { when: string }): void {
  const { says, when, lesson, runs = LAW_RUNS, reaches = {} } = statement;
  async function check(trial: Trial): Promise<Tally> {
    const { outcome, tally } = await search(statement, trial);
    if (outcome.failed) throw failure(statement, outcome);
    return tally;
  }
  claims.push({ kind: "law", says, when, lesson, runs, check });
  Deno.test(says, async () => assertReached(reaches, await check({ seed: FIXED_SEED, runs, shrink: true })));
}

/** States a popular claim that is false. Its test passes only if some case fails one of its assertions. */
export function myth<T>(statement: Omit<Statement<T>, "reaches">): void {
  const { says, when, lesson, runs = MYTH_RUNS } = statement;
  async function check(trial: Trial): Promise<Tally> {
    const { outcome, tally } = await search(statement, trial);
    assert(outcome.failed, `${says}\nNo counterexample with seed ${trial.seed}, in ${tally.cases} cases.`);
    // A crash refutes nothing.
    if (!(outcome.errorInstance instanceof AssertionError)) throw failure(statement, outcome);
    return tally;
  }
  claims.push({ kind: "myth", says, when, lesson, runs, check });
  Deno.test(`Myth: ${says}`, async () => void await check({ seed: FIXED_SEED, runs, shrink: false }));
}
