/** Values that are nearly right, for formats that have no schema to guide the damage. */
import { isRecord } from "../../lib/base/records.ts";
import { fc } from "../../lib/dev_deps.ts";
import { mutated } from "./text.ts";

export type Path = (string | number)[];

/** Parsed, so that `__proto__` is a key like any other. */
const ODD: unknown[] = JSON.parse(`[
  null, "", " ", "x", "0", "-1", "1e99", "200%", "*", "a/b/c", "a\\nb", "constructor", "__proto__", true, false,
  0, -1, 0.5, 2, 2147483648, 1e21, 1e308, [], [null], [[]], [{}], ["x"], [1, 1], {}, {"": ""}, {"name": null},
  {"toString": 1}, [{"toString": 1}], {"__proto__": {"name": "x"}}, {"constructor": null}, {"length": 1e9}
]`);

function nested(depth: number): unknown {
  return depth === 0 ? 1 : { a: nested(depth - 1) };
}

export const ODD_VALUES: fc.Arbitrary<unknown> = fc.noBias(
  fc.constantFrom(...ODD, nested(150), "x".repeat(300)),
);

export function pathsIn(value: unknown, path: Path = []): Path[] {
  const entries = Array.isArray(value) ? [...value.entries()] : isRecord(value) ? Object.entries(value) : [];
  return [path, ...entries.flatMap(([key, inner]) => pathsIn(inner, [...path, key]))];
}

/** A copy in which `change` has replaced what is at `path`. Undefined deletes it. */
function changedAt(value: unknown, [key, ...rest]: Path, change: (old: unknown) => unknown): unknown {
  if (key === undefined) return change(value);
  const entries = Object.entries(value as object)
    .map(([name, inner]) => [name, name === String(key) ? changedAt(inner, rest, change) : inner])
    .filter(([, inner]) => inner !== undefined);
  return Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}

/** Up to three times, a part is deleted, replaced, doubled, or given a field that is named by one of `keys`. */
export function altered(sample: fc.Arbitrary<unknown>, keys: string[] = []): fc.Arbitrary<unknown> {
  const slip = fc.noBias(fc.record({
    at: fc.nat(1e6),
    how: fc.constantFrom("replace", "replace", "delete", "double", "add"),
    key: fc.constantFrom("__proto__", "toString", "", ...keys),
    put: ODD_VALUES,
  }));
  return fc.tuple(sample, fc.array(slip, { maxLength: 3 })).map(([value, slips]) =>
    slips.reduce((value, { at, how, key, put }) => {
      const paths = pathsIn(value);
      return changedAt(value, paths[at % paths.length], (old) => {
        if (how === "delete") return undefined;
        if (how === "double") return Array.isArray(old) ? [...old, ...old] : [old, old];
        return how === "add" && isRecord(old) ? { ...old, [key]: put } : put;
      }) ?? null;
    }, value)
  );
}

/** As JSON, which is YAML too. One text in six has slips of its own. */
export function written(value: fc.Arbitrary<unknown>): fc.Arbitrary<string> {
  const text = value.map((each) => JSON.stringify(each));
  return fc.oneof({ arbitrary: text, weight: 5 }, mutated(text));
}
