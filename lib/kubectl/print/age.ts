/** Ages as kubectl prints them: two or three digits of precision. */
import { timeOf } from "../../base/time.ts";

const UNIT_SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, y: 365 * 86_400 };
type Unit = keyof typeof UNIT_SECONDS;
const { m, h, d, y } = UNIT_SECONDS;

/** An age under `below` prints in `unit`, and its remainder in `finer`. */
const SCALES: { below: number; unit: Unit; finer?: Unit }[] = [
  { below: 2 * m, unit: "s" },
  { below: 10 * m, unit: "m", finer: "s" },
  { below: 3 * h, unit: "m" },
  { below: 8 * h, unit: "h", finer: "m" },
  { below: 2 * d, unit: "h" },
  { below: 8 * d, unit: "d", finer: "h" },
  { below: 2 * y, unit: "d" },
  { below: 8 * y, unit: "y", finer: "d" },
  { below: Infinity, unit: "y" },
];

/** `90s`, `5m30s`, `3d2h` */
export function formatAge(seconds: number): string {
  if (!(seconds > -2 && seconds < Infinity)) return "<invalid>";
  const age = Math.max(0, seconds);
  const { unit, finer } = SCALES.find(({ below }) => age < below)!;
  const rest = finer ? Math.floor(age % UNIT_SECONDS[unit] / UNIT_SECONDS[finer]) : 0;
  return `${Math.floor(age / UNIT_SECONDS[unit])}${unit}${rest ? `${rest}${finer}` : ""}`;
}

export function ageSince(timestamp: string | null | undefined, now: number): string {
  return timestamp ? formatAge(now - timeOf(timestamp)) : "<unknown>";
}
