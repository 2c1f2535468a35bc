/**
 * Everything that tests import from outside, under the names and signatures of Deno's standard library.
 * `deno task test:std` swaps this file for the library itself, so export nothing that it lacks.
 */
import nodeAssert from "node:assert/strict";

export { AssertionError } from "node:assert";
export { describe, it } from "node:test";
export { fc } from "../props/arbitraries/fast_check.ts";

type ErrorClass<E extends Error> = abstract new (...args: never[]) => E;

export function assert(expr: unknown, msg = "Expected a truthy value"): asserts expr {
  nodeAssert.ok(expr, msg);
}

export function assertFalse(expr: unknown, msg = "Expected a falsy value"): void {
  nodeAssert.ok(!expr, msg);
}

/** Like the standard library's, `msg` is shown beside the diff and not in its place. */
export function assertEquals<T>(actual: T, expected: T, msg?: string): void {
  try {
    nodeAssert.deepEqual(actual, expected);
  } catch (error) {
    if (msg === undefined || !(error instanceof Error)) throw error;
    nodeAssert.fail(`${msg}\n${error.message}`);
  }
}

export function assertNotEquals<T>(actual: T, expected: T, msg = "Expected the values to differ"): void {
  nodeAssert.notDeepEqual(actual, expected, msg);
}

export function assertStringIncludes(actual: string, expected: string, msg?: string): void {
  assert(
    actual.includes(expected),
    `${msg ?? "Expected to find"} ${JSON.stringify(expected)} in:\n${actual}`,
  );
}

export function assertMatch(actual: string, expected: RegExp, msg?: string): void {
  assert(expected.test(actual), `${msg ?? "Expected to match"} ${expected} in:\n${actual}`);
}

export function assertThrows<E extends Error = Error>(
  fn: () => unknown,
  errorClass?: ErrorClass<E>,
  msgIncludes?: string,
  msg = "Expected the function to throw",
): E {
  try {
    fn();
  } catch (error) {
    if (!(error instanceof (errorClass ?? Error))) throw error;
    if (msgIncludes !== undefined) assertStringIncludes(error.message, msgIncludes);
    return error as E;
  }
  return nodeAssert.fail(msg);
}
