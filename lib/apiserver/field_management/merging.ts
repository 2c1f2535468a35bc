/** What an apply does to the values of an object. */
import { groupBy } from "../../base/records.ts";
import { below, type FieldSet, type Path } from "./field_set.ts";
import { assemble, type Part, partsOf, type Shape } from "./shapes.ts";

/** `live` with all that `applied` says. Null leaves a list or map that has parts as it is. */
export function merged(live: unknown, applied: unknown, shape: Shape): unknown {
  const [old, given] = [partsOf(live, shape), partsOf(applied, shape)];
  if (!old?.length) return applied;
  if (!given) return applied === null && !shape.scalar ? live : applied;
  const existing = groupBy(old, ({ step }) => step);
  const combined = given.map((part) => {
    const same = existing.get(part.step);
    return same?.length === 1 ? { ...part, value: merged(same[0].value, part.value, part.shape) } : part;
  });
  return assemble(live, Array.isArray(live) ? interleaved(old, combined) : [...old, ...combined]);
}

/** The applied items keep their order, and the others stay as near to their places as that allows. */
function interleaved(old: Part[], given: Part[]): Part[] {
  const places = new Map(given.map(({ step }, index) => [step, index]));
  const existing = new Set(old.map(({ step }) => step));
  const shared = given.filter(({ step }) => existing.has(step));
  const runs: Part[][] = [];
  let [placed, met] = [0, 0];
  for (const part of old) {
    if (!places.has(part.step)) runs.push([part]);
    else if (part.step === shared[met]?.step) {
      runs.push(given.slice(placed, placed = places.get(part.step)! + 1));
      met++;
    }
  }
  return [...runs.flat(), ...given.slice(placed)];
}

/** Who has a claim on a field: one who owns it or, if it is a struct's, anything in it. */
function claimsOf(set: FieldSet): { has(path: Path, part: Part): boolean; reaches(path: Path): boolean } {
  const outer = new Set<Path>();
  for (const path of set) {
    for (let end = path.lastIndexOf("\n"); end > 0; end = path.lastIndexOf("\n", end - 1)) {
      outer.add(path.slice(0, end));
    }
  }
  return {
    has: (path, { isNamed }) => set.has(path) || isNamed && outer.has(path),
    reaches: (path) => outer.has(path),
  };
}

/** Takes out what was `applied` last time and is no longer `owned` by anyone. What that empties becomes null. */
export function pruned(object: unknown, root: Shape, applied: FieldSet, owned: FieldSet): unknown {
  const [last, now] = [claimsOf(applied), claimsOf(owned)];
  const prune = (value: unknown, shape: Shape, path: Path): unknown => {
    const parts = partsOf(value, shape);
    if (!parts?.length) return value;
    const kept = parts.flatMap((part) => {
      const at = below(path, part.step);
      if (last.has(at, part) && !now.has(at, part)) return [];
      return last.reaches(at) ? { ...part, value: prune(part.value, part.shape, at) } : part;
    });
    return kept.length > 0 ? assemble(value, kept) : null;
  };
  return prune(object, root, "");
}
