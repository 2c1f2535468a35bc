/** Time is a number of seconds since 1970, read from the cluster's virtual clock. */
import { sum } from "./numbers.ts";
import { remembering } from "./records.ts";

let lastFormatted = { seconds: NaN, text: "" };

/** `2025-01-01T00:00:00Z` */
export function timestamp(time: number): string {
  const seconds = Math.floor(time);
  if (seconds !== lastFormatted.seconds) {
    lastFormatted = { seconds, text: new Date(seconds * 1000).toISOString().split(".000").join("") };
  }
  return lastFormatted.text;
}

const parsed = remembering((text) => Date.parse(text) / 1000 || 0);

/** The time that a timestamp names; 0 for none. */
export function timeOf(text: string | undefined): number {
  return text ? parsed(text) : 0;
}

/** A length of time as Go prints it: `1m20s`. */
export function goDuration(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  // Go counts nanoseconds, so it never shows a float's noise.
  const rest = Number((seconds % 60).toFixed(9));
  return `${hours ? `${hours}h` : ""}${hours || minutes ? `${minutes}m` : ""}${rest}s`;
}

const UNIT_SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 };

/** Reads a length of time as Go writes it, or gives undefined. */
export function parseGoDuration(text: string): number | undefined {
  if (text === "0") return 0;
  if (text.length > 64 || !/^(\d+(\.\d+)?(ms|s|m|h))+$/.test(text)) return undefined;
  return sum(text.matchAll(/([\d.]+)(ms|s|m|h)/g), ([, n, unit]) => Number(n) * UNIT_SECONDS[unit]);
}
