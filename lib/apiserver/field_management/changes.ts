/** Which fields a value sets, and which differ between two values. */
import { equal, groupBy, isRecord } from "../../base/records.ts";
import { below, type FieldSet, type Path } from "./field_set.ts";
import { type Part, partsOf, type Shape } from "./shapes.ts";

/** What its applier comes to own. A struct that holds something is not itself among them. */
export function fieldsOf(value: unknown, shape: Shape, path: Path = "", found = new Set<Path>()): FieldSet {
  const parts = partsOf(value, shape);
  if (!parts || parts.length === 0 && isRecord(value)) return found.add(path);
  for (const part of parts) {
    if (!part.isNamed) found.add(below(path, part.step));
    fieldsOf(part.value, part.shape, below(path, part.step), found);
  }
  return found;
}

export interface Changes {
  /** Added or given another value. */
  written: Set<Path>;
  removed: Set<Path>;
}

export function changesBetween(before: unknown, after: unknown, shape: Shape): Changes {
  const changes: Changes = { written: new Set(), removed: new Set() };
  compare(before, after, shape, "", changes);
  return changes;
}

function compare(before: unknown, after: unknown, shape: Shape, path: Path, changes: Changes): void {
  if (equal(before, after)) return;
  const [old, next] = [partsOf(before, shape), partsOf(after, shape)];
  const hasParts = old?.length || next?.length;
  if (after === undefined) changes.removed.add(path);
  else if (before === undefined || !hasParts || !next && after !== null || !old && before !== null) {
    changes.written.add(path);
  }
  const [was, is] = [old, next].map((parts) => groupBy(parts ?? [], ({ step }) => step));
  for (const step of new Set([...was.keys(), ...is.keys()])) {
    compareParts(was.get(step) ?? [], is.get(step) ?? [], below(path, step), changes);
  }
}

/** An update may give several items one key. They are then owned as one, with nothing inside. */
function compareParts(old: Part[], next: Part[], path: Path, changes: Changes): void {
  const single = (parts: Part[]): unknown => parts.length === 1 ? parts[0].value : undefined;
  compare(single(old), single(next), (old[0] ?? next[0]).shape, path, changes);
  if (next.length > 1) {
    if (!equal(old.map(({ value }) => value), next.map(({ value }) => value))) changes.written.add(path);
  } else if (old.length > 1) changes.removed.add(path);
}
