import { assert, assertEquals, assertStringIncludes, assertThrows, fc } from "../../../lib/dev_deps.ts";
import type { AnySuite, Suite } from "../suite.ts";
import { parseOptions } from "./options.ts";
import { describeDifference, differencesIn, formatRecording, parseRecording } from "./recording.ts";
import { describeRetry, passingRetries, summarize, verdict } from "./report.ts";
import { runSuite, type SuiteResult } from "./runner.ts";

/** The "real" side doubles a number; the model gets that wrong from 100 on. */
const doubling: Suite<number, number> = {
  name: "doubling",
  plane: {},
  cases: fc.nat(1000),
  counts: { live: 50, recorded: 10 },
  concurrency: 4,
  ask: (_, item) => Promise.resolve(item * 2),
  compare: (item, answer) => Math.min(item, 99) * 2 === answer ? [] : [`not ${answer}`],
  outcome: (item) => item % 2 ? "odd" : "even",
  script: (item) => `echo ${item}`,
};
const ask = (item: unknown): Promise<number> => Promise.resolve(Number(item) * 2);
const options = { count: 50, seed: 1, shrinkMs: Infinity, onProgress: (): void => {} };

Deno.test("a difference shrinks to the smallest case, and prints as a script", async () => {
  for (const seed of [1, 2, 3]) {
    const { differing } = await runSuite(doubling, ask, { ...options, seed });
    assertEquals(describeDifference(doubling, differing[0]), "# not 200\necho 100\n");
  }
});

Deno.test("listed cases are tallied, and recorded in their order", async () => {
  const suite = { ...doubling, cases: [1, 2, 101] };
  const result = await runSuite(suite, ask, options);
  assertEquals(
    summarize(suite, result),
    "3 cases (2 odd, 1 even), 1 differ; on a retry, 1 differ again and 0 agree",
  );
  assertEquals(parseRecording(formatRecording(result.exchanges)).map(({ answer }) => answer), [2, 4, 202]);
});

Deno.test("a list that is longer than the count is sampled by the seed, unless --all is given", async () => {
  const suite = { ...doubling, cases: Array.from({ length: 80 }, (_, index) => index) };
  const sample = async (seed: number): Promise<unknown[]> =>
    (await runSuite(suite, ask, { ...options, seed })).exchanges.map((exchange) => exchange.case);
  assertEquals(new Set(await sample(1)).size, 50);
  assertEquals(await sample(1), await sample(1));
  assert(new Set([...await sample(1), ...await sample(2)]).size > 50);
  assertEquals(parseOptions(["--all"], [suite]).countFor(suite), 80);
});

Deno.test("a crash of the model is a difference", () => {
  const crashing = { ...doubling, compare: (): string[] => JSON.parse("{") };
  assertStringIncludes(differencesIn(crashing, { case: 1, answer: 2 })[0], "Podlab threw SyntaxError");
});

Deno.test("flags set the number of cases, and bad ones are refused", () => {
  const countOf = (...args: string[]): number => parseOptions(args, [doubling]).countFor(doubling);
  assertEquals([countOf(), countOf("--record"), countOf("--scale=2"), countOf("--count=7")], [
    50,
    10,
    100,
    7,
  ]);
  assertThrows(() => countOf("--count=0"), Error, "--count takes a whole number from 1");
  assertThrows(() => countOf("--scale=x"), Error, "--scale takes a positive number");
  assertThrows(() => countOf("--suite=halving"), Error, "Choose from: doubling");
});

/** Answers each case with the next of its listed answers, and fails when they run out. */
function runAnswering(answers: Record<string, string[]>): [AnySuite, Promise<SuiteResult>] {
  const echo: AnySuite = {
    name: "echo",
    plane: {},
    cases: Object.keys(answers),
    counts: { live: 4, recorded: 0 },
    ask: () => Promise.reject(new Error("the test asks for itself")),
    compare: (item, answer) => item === answer ? [] : [`${item} got ${answer}`],
    outcome: () => "asked",
    script: String,
  };
  const ask = (item: unknown): Promise<unknown> => {
    const answer = answers[String(item)].shift();
    return answer === undefined ? Promise.reject(new Error("no answer")) : Promise.resolve(answer);
  };
  return [echo, runSuite(echo, ask, options)];
}

Deno.test("every difference is reported, with its retry's result beside it", async () => {
  const [echo, running] = runAnswering({
    agrees: ["agrees"],
    races: ["x", "races"],
    differs: ["x", "x"],
    wavers: ["x", "y"],
  });
  const result = await running;
  assertEquals(result.differing.map((exchange) => exchange.case), ["differs", "wavers"]);
  assertEquals(passingRetries(echo, result).map(({ first }) => first.case), ["races"]);
  assertEquals(
    summarize(echo, result),
    "4 cases (4 asked), 3 differ; on a retry, 2 differ again and 1 agree",
  );
  assertEquals(result.retries.map((retry) => describeRetry(echo, retry)), [
    "# The first answer differs:\n# races got x\n# The retry agrees with Podlab.\nraces\n",
    "# The first answer differs:\n# differs got x\n# The retry differs in the same way.\ndiffers\n",
    "# The first answer differs:\n# wavers got x\n# The retry differs in another way:\n# wavers got y\nwavers\n",
  ]);
});

Deno.test("a run claims no difference only if it needed no retry", async () => {
  const [echo, running] = runAnswering({ agrees: ["agrees"] });
  assertEquals(summarize(echo, await running), "1 cases (1 asked), 0 differ");
  assertEquals([verdict(0), verdict(1)], [
    "No difference.",
    "1 case differed, and agreed only on a retry. See above.",
  ]);
});

Deno.test("a difference is not lost when its retry cannot be asked", async () => {
  const failure = await runAnswering({ once: ["x"] })[1].catch((error) => error);
  assertStringIncludes(failure.cause.message, "once got x");
});
