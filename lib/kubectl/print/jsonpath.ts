/** Runs kubectl's JSONPath on JSON data. */
import { goJson, isRecord, own } from "../../base/records.ts";
import { JsonPathError, type Path, type Step, type Template } from "./jsonpath_syntax.ts";

/** Enough to visit every field of the largest cluster, and to end a template that multiplies its results. */
const MAX_VALUES = 20_000_000;

interface Run {
  /** Whether a field that no value has is an error. */
  strict: boolean;
  budget: number;
}

type StepOf<T extends Step["type"]> = Extract<Step, { type: T }>;
type Scalar = string | number | boolean;

const COMPARISONS: Record<string, (a: Scalar, b: Scalar) => boolean> = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** The values that `path` finds. Throws a JsonPathError. */
export function findValues(path: Path, data: unknown): unknown[] {
  return follow(path, data, { strict: false, budget: MAX_VALUES });
}

/** The values of each action, in the order in which they print. Throws a JsonPathError. */
export function runTemplate(template: Template, data: unknown, strict = false): unknown[][] {
  const run: Run = { strict, budget: MAX_VALUES };
  const results: unknown[][] = [];
  const visit = (actions: Template, current: unknown): void => {
    for (const { path, body } of actions) {
      const values = follow(path, current, run);
      if (body) { for (const value of values) visit(body, value); }
      else results.push(values);
    }
  };
  visit(template, data);
  return results;
}

/** What `-o jsonpath` prints: text as it is, and anything else as JSON. */
export function formatValues(values: unknown[]): string {
  return values.map((value) => typeof value === "string" ? value : goJson(value)).join(" ");
}

function follow(path: Path, data: unknown, run: Run): unknown[] {
  return path.reduce((values, step) => applyStep(step, values, run), [data]);
}

function applyStep(step: Step, values: unknown[], run: Run): unknown[] {
  const found = step.type === "literal"
    ? spend(run, [step.value])
    : step.type === "union"
    ? step.paths.flatMap((path) => values.flatMap((value) => spend(run, follow(path, value, run))))
    : values.flatMap((value) => spend(run, stepFrom(step, value, run)));
  if (run.strict && step.type === "field" && values.length > 0 && found.length === 0) {
    throw new JsonPathError(`${step.name} is not found`);
  }
  return found;
}

function spend(run: Run, values: unknown[]): unknown[] {
  run.budget -= Math.max(1, values.length);
  if (run.budget < 0) throw new JsonPathError(`the template visits more than ${MAX_VALUES} values`);
  return values;
}

function stepFrom(step: Exclude<Step, StepOf<"literal" | "union">>, value: unknown, run: Run): unknown[] {
  switch (step.type) {
    case "field": {
      const child = isRecord(value) ? own(value, step.name) : undefined;
      return child === undefined ? [] : [child];
    }
    case "children":
      return childrenOf(value);
    case "descendants":
      return collectParents(value, []);
    case "index":
      return value === null ? [] : [itemAt(asList(value), step.index)];
    case "slice":
      return value === null ? [] : slice(asList(value), step);
    case "filter":
      if (Array.isArray(value)) return value.filter((item) => passes(step, item, run));
      // kubectl prints the value here, which may be a Secret's.
      throw new JsonPathError(`${goTypeOf(value)} is not array or slice and cannot be filtered`);
  }
}

function childrenOf(value: unknown): unknown[] {
  if (!isRecord(value)) return Array.isArray(value) ? value : [];
  return Object.keys(value).sort().map((key) => value[key]).filter((child) => child !== undefined);
}

/** The value and everything under it that has children. */
function collectParents(value: unknown, found: unknown[]): unknown[] {
  const children = childrenOf(value);
  if (children.length > 0) found.push(value);
  for (const child of children) collectParents(child, found);
  return found;
}

function goTypeOf(value: unknown): string {
  return isRecord(value) ? "map[string]interface {}" : typeof value;
}

function asList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  const type = goTypeOf(value);
  throw new JsonPathError(
    `${type === "number" ? "int64" : type === "boolean" ? "bool" : type} is not array or slice`,
  );
}

function itemAt(list: unknown[], position: number): unknown {
  const index = position < 0 ? position + list.length : position;
  if (index >= 0 && index < list.length) return list[index];
  throw new JsonPathError(`array index out of bounds: index ${index}, length ${list.length}`);
}

function slice(list: unknown[], { start = 0, end = list.length, stride = 1 }: StepOf<"slice">): unknown[] {
  const [from, to] = [start, end].map((bound) => bound < 0 ? bound + list.length : bound);
  if (from === to) return [];
  itemAt(list, start);
  itemAt(list, end - 1);
  if (from > to) throw new JsonPathError(`starting index ${from} is greater than ending index ${to}`);
  if (stride <= 0) throw new JsonPathError("step must be > 0");
  return list.slice(from, to).filter((_, i) => i % stride === 0);
}

function passes({ left, operator, right }: StepOf<"filter">, item: unknown, run: Run): boolean {
  const lefts = follow(left, item, run);
  if (operator === undefined || lefts.length === 0) return lefts.length > 0;
  const rights = follow(right, item, run);
  if (rights.length === 0) return false;
  if (lefts.length > 1 || rights.length > 1) {
    throw new JsonPathError("can only compare one element at a time");
  }
  const compare = own(COMPARISONS, operator);
  if (!compare) throw new JsonPathError(`unrecognized filter operator ${operator}`);
  const [a, b] = [lefts[0], rights[0]];
  if (typeof a === "object" || typeof b === "object") throw new JsonPathError("invalid type for comparison");
  if (typeof a !== typeof b) throw new JsonPathError("incompatible types for comparison");
  return compare(a as Scalar, b as Scalar);
}
