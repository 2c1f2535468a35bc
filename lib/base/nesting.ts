/** Looks no further down than `most`, so it is safe on a value that would overflow the stack. */
export function nestsDeeperThan(most: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return most === 0 || Object.values(value).some((inner) => nestsDeeperThan(most - 1, inner));
}
