/** Whether a part of an object has changed in meaning, and where. */
import { type Fields, isRecord, own } from "../../base/records.ts";
import { nanosOf } from "./resources.ts";

const AMOUNT_LISTS = ["requests", "limits", "overhead", "capacity"];

/** A line of a diff. */
interface Difference {
  path: string;
  line: string;
}

/**
 * A pair for each changed value. Amounts compare by size, so `1Gi` equals `1024Mi`,
 * and an empty list equals none. An empty struct does not: decoding has already dropped the empty maps.
 */
export function changes(before: unknown, after: unknown, path = "", inAmounts = false): Difference[] {
  if (before === after || isEmpty(before) && isEmpty(after)) return [];
  if (
    inAmounts && typeof before === "string" && typeof after === "string" && nanosOf(before) === nanosOf(after)
  ) return [];
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    return before.flatMap((item, index) => changes(item, after[index], `${path}[${index}]`));
  }
  if (!isRecord(before ?? {}) || !isRecord(after ?? {})) return replacement(before, after, path);
  const [old, now] = [before ?? {}, after ?? {}] as Fields[];
  const holdsAmounts = AMOUNT_LISTS.some((name) => path === name || path.endsWith(`.${name}`));
  const lines = Object.keys({ ...old, ...now }).flatMap((key) =>
    changes(own(old, key), own(now, key), path ? `${path}.${key}` : key, holdsAmounts)
  );
  return lines.length > 0 || (before && after) ? lines : replacement(before, after, path);
}

function replacement(before: unknown, after: unknown, path: string): Difference[] {
  return [
    ...before === undefined ? [] : [{ path, line: `- ${path}: ${JSON.stringify(before)}` }],
    ...after === undefined ? [] : [{ path, line: `+ ${path}: ${JSON.stringify(after)}` }],
  ];
}

export function withDiff(words: string, diff: Difference[]): string {
  return [words, ...diff.map(({ line }) => line)].join("\n");
}

const isEmpty = (value: unknown): boolean =>
  value === undefined || value === null || Array.isArray(value) && value.length === 0;

export const hasChanged = (before: unknown, after: unknown): boolean => changes(before, after).length > 0;
