/** The form of the tables that manifests are drawn from. */
import { fc } from "../../../../lib/dev_deps.ts";

type Values = unknown[] | fc.Arbitrary<unknown>;

/** A dotted path, values that are usually accepted there, and slips that people make. */
export type Choice = [path: string, sound: Values, slips: Values];

export const pick = (values: Values): fc.Arbitrary<unknown> =>
  Array.isArray(values) ? fc.constantFrom(...values) : values;

export const under = (prefix: string, choices: Choice[]): Choice[] =>
  choices.map(([path, ...values]) => [`${prefix}.${path}`, ...values]);

export const listOf = (item: Values, maxLength = 2): fc.Arbitrary<unknown> =>
  fc.array(pick(item), { minLength: 1, maxLength });

/** A mapping that has every field of `always`, and some of `sometimes`. */
export function shape(
  always: Record<string, Values>,
  sometimes: Record<string, Values> = {},
): fc.Arbitrary<unknown> {
  const fields = Object.entries({ ...always, ...sometimes }).map(([name, values]) =>
    [name, pick(values)] as const
  );
  return fc.record(Object.fromEntries(fields), { requiredKeys: Object.keys(always), noNullPrototype: true });
}

export const count = (path: string): Choice => [path, [0, 1, 3, 20], [-1, "3", 1.5, 2 ** 31]];
export const flag = (path: string): Choice => [path, [true, false], ["true", 1]];

/** A field that takes one of a few words. The usual slip is in their case. */
export const word = (
  path: string,
  ...words: string[]
): Choice => [path, words, [words[0].toLowerCase(), "", "Other"]];

export const BAD_NAMES = ["My_App", "-a", "a.b", "a b", "x".repeat(64), 7];
export const BAD_LABELS = [
  { "a b": "c" },
  { a: "b c" },
  { a: 1 },
  { a: true },
  { "a/b/c": "d" },
  ["a=b"],
  "a=b",
];
export const BAD_AMOUNTS = ["1GB", "1gi", "-1", "1,5", "", "100mi", "1 Gi", true, "0.0001", "1.5m"];

export const SELECTORS = [
  { matchLabels: { app: "a" } },
  { matchExpressions: [{ key: "app", operator: "In", values: ["a", "b"] }] },
  { matchLabels: { app: "a" }, matchExpressions: [{ key: "tier", operator: "DoesNotExist" }] },
];
export const BAD_SELECTORS = [
  null,
  {},
  { app: "a" },
  { matchLabels: { app: "b" } },
  { matchLabels: { app: "a b" } },
  { matchExpressions: [{ key: "app", operator: "in", values: ["a"] }] },
  { matchExpressions: [{ key: "app", operator: "In" }] },
  { matchExpressions: [{ key: "app", operator: "Exists", values: ["a"] }] },
];
