/** Arithmetic that several layers share. */
import { remembering } from "./records.ts";

export const MEBIBYTE = 2 ** 20;
export const MAX_INT32 = 2 ** 31 - 1;

export function sum<T>(items: Iterable<T>, amountOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}

const percentIn = remembering(parseInt);

/** A count as it is, or a percentage of `whole`. */
export function scaled(
  value: number | string | undefined,
  whole: number,
  round: (n: number) => number,
): number {
  return typeof value === "string" ? round(percentIn(value) * whole / 100) : value ?? 0;
}

export function addCount<K>(counts: Map<K, number>, key: K, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

/** The same, but a count that comes to zero is dropped. */
export function keepCount<K>(counts: Map<K, number>, key: K, amount: number): void {
  const count = (counts.get(key) ?? 0) + amount;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}
