import { isDeepStrictEqual } from "node:util";

const isBranch = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** A line for each place where two JSON values differ. */
export function differences(real: unknown, ours: unknown, path: string): string[] {
  if (isDeepStrictEqual(real, ours)) return [];
  if (!isBranch(real) || !isBranch(ours) || Array.isArray(real) !== Array.isArray(ours)) {
    return [`${path}\n    real: ${JSON.stringify(real)}\n    ours: ${JSON.stringify(ours)}`];
  }
  return Object.keys({ ...real, ...ours }).flatMap((key) =>
    differences(real[key], ours[key], `${path}.${key}`)
  );
}
