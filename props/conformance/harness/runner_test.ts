import { assert, assertEquals, assertStringIncludes, assertThrows, fc } from "../../../lib/dev_deps.ts";
import type { AnySuite, Suite } from "../suite.ts";
import { parseOptions } from "./options.ts";
import { describeDifference, differencesIn, formatRecording, parseRecording } from "./recording.ts";
import { runSuite, summarize } from "./runner.ts";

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
  assertEquals(summarize(suite, result), "3 cases (2 odd, 1 even), 1 differ");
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

Deno.test("a case that differs is asked once more, and fails only if it differs again", async () => {
  const echo: AnySuite = {
    name: "echo",
    plane: {},
    cases: ["agrees", "races", "differs"],
    counts: { live: 3, recorded: 0 },
    ask: () => Promise.reject(new Error("the test asks for itself")),
    compare: (item, answer) => item === answer ? [] : [`${item} got ${answer}`],
    outcome: () => "asked",
    script: String,
  };
  const asked: unknown[] = [];
  const ask = (item: unknown): Promise<unknown> => {
    const isWrong = item === "differs" || (item === "races" && !asked.includes(item));
    asked.push(item);
    return Promise.resolve(isWrong ? "another answer" : item);
  };
  const { differing } = await runSuite(echo, ask, { count: 3, seed: 1, shrinkMs: 0, onProgress: () => {} });
  assertEquals(asked, ["agrees", "races", "races", "differs", "differs"]);
  assertEquals(differing.map((exchange) => exchange.case), ["differs"]);
});
