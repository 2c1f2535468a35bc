/** Sets of fields, and the two ways in which the API server writes them: FieldsV1, and paths in messages. */
import { type Fields, isRecord, sortedEntries, stableJson } from "../../base/records.ts";
import { compareText } from "../../base/text.ts";

/** Steps such as `f:spec`, `k:{"name":"web"}` and `v:"a"`, each quoted and after a line break. The root is "". */
export type Path = string;
export type FieldSet = ReadonlySet<Path>;

export const below = (path: Path, step: string): Path => `${path}\n${JSON.stringify(step)}`;

export const pathOf = (...names: string[]): Path => names.map((name) => `f:${name}`).reduce(below, "");

export const stepsOf = (path: Path): string[] => path.split("\n").slice(1).map((step) => JSON.parse(step));

export const isWithin = (path: Path, root: Path): boolean => path === root || path.startsWith(`${root}\n`);

export const where = (set: FieldSet, holds: (path: Path) => boolean): FieldSet =>
  new Set([...set].filter(holds));

export const union = (...sets: FieldSet[]): FieldSet => new Set(sets.flatMap((set) => [...set]));

export const minus = (set: FieldSet, other: FieldSet): FieldSet => where(set, (path) => !other.has(path));

export function toFieldsV1(set: FieldSet): Fields {
  const root: Fields = {};
  // A field sorts before all that is in it, so each is a leaf until its first child arrives.
  for (const path of [...set].sort()) {
    let [node, at] = [root, ""];
    for (const step of stepsOf(path)) {
      if (set.has(at)) node["."] ??= {};
      node = (node[step] ??= {}) as Fields;
      at = below(at, step);
    }
  }
  return root;
}

/** Undefined if it is malformed. */
export function fromFieldsV1(fields: unknown): FieldSet | undefined {
  const set = new Set<Path>();
  const read = (node: unknown, path: Path): boolean => {
    if (!isRecord(node)) return false;
    const steps = Object.keys(node);
    if (path && (steps.length === 0 || steps.includes("."))) set.add(path);
    return steps.every((step) => {
      const canonical = step === "." ? step : canonicalStep(step);
      return canonical === "." || canonical !== undefined && read(node[step], below(path, canonical));
    });
  };
  return read(fields ?? {}, "") ? set : undefined;
}

function canonicalStep(step: string): string | undefined {
  if (step.startsWith("f:")) return step;
  if (!/^[kvi]:/.test(step)) return undefined;
  try {
    const value = JSON.parse(step.slice(2));
    return step[0] === "k" && !isRecord(value) ? undefined : step.slice(0, 2) + stableJson(value);
  } catch {
    return undefined;
  }
}

/** `.spec`, `[name="web"]` or `[="a"]` */
export function stepText(step: string): string {
  const rest = step.slice(2);
  if (step[0] === "f") return `.${rest}`;
  if (step[0] !== "k") return step[0] === "v" ? `[=${rest}]` : `[${rest}]`;
  return `[${sortedEntries(JSON.parse(rest)).map(([key, value]) => `${key}=${JSON.stringify(value)}`)}]`;
}

export const pathText = (path: Path): string => stepsOf(path).map(stepText).join("");

/** The order of a message: at each level, the fields that end there come first. */
export function comparePaths(a: Path, b: Path): number {
  const [left, right] = [stepsOf(a), stepsOf(b)];
  for (let i = 0;; i++) {
    const [endsLeft, endsRight] = [i === left.length - 1, i === right.length - 1];
    const order = Number(endsRight) - Number(endsLeft) || compareText(padded(left[i]), padded(right[i]));
    if (order || endsLeft) return order;
  }
}

/** So that port 80 sorts before port 443. */
function padded(step: string): string {
  return step[0] === "f" ? step : step.replace(/(?<=(?:^v|"):)\d+/g, (digits) => digits.padStart(20, "0"));
}
