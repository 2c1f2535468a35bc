/** A CronJob's schedule: five fields, or a descriptor such as `@hourly`. */
import { sum } from "../../base/numbers.ts";

interface Range {
  least: number;
  most: number;
  names?: string[];
}

const RANGES: Range[] = [
  { least: 0, most: 59 },
  { least: 0, most: 23 },
  { least: 1, most: 31 },
  { least: 1, most: 12, names: "jan feb mar apr may jun jul aug sep oct nov dec".split(" ") },
  { least: 0, most: 6, names: "sun mon tue wed thu fri sat".split(" ") },
];
const DESCRIPTORS = new Map([
  ["@yearly", "0 0 1 1 *"],
  ["@annually", "0 0 1 1 *"],
  ["@monthly", "0 0 1 * *"],
  ["@weekly", "0 0 * * 0"],
  ["@daily", "0 0 * * *"],
  ["@midnight", "0 0 * * *"],
  ["@hourly", "0 * * * *"],
]);
const ZONE_PREFIX = /^(?:CRON_)?TZ=(\S*) +/;
const UNIT_SECONDS: Record<string, number> = { ns: 1e-9, us: 1e-6, µs: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 };

type Schedule =
  | { every: number }
  /** The values of each field. A day must match both day fields if either is `*`, and otherwise just one. */
  | { fields: number[][]; needsBothDays: boolean; zone?: string };

/** Undefined if it has a fault. */
export function parseSchedule(schedule: string): Schedule | undefined {
  if (scheduleProblem(schedule)) return undefined;
  const text = schedule.replace(ZONE_PREFIX, "");
  if (text.startsWith("@every ")) {
    const seconds = sum(text.matchAll(/([\d.]+)([^\d.]+)/g), ([, n, unit]) => Number(n) * UNIT_SECONDS[unit]);
    return { every: text.includes("-") ? 1 : Math.max(1, Math.floor(seconds)) };
  }
  const fields = (DESCRIPTORS.get(text) ?? text).trim().split(/\s+/).map((field, index) =>
    field.split(",").filter(Boolean).map((part) => readPart(part, RANGES[index]))
  );
  return {
    fields: fields.map((parts) => [...new Set(parts.flatMap(valuesOf))]),
    needsBothDays: [...fields[2], ...fields[4]].some(({ ends, step }) => ends.length === 0 && step === 1),
    zone: ZONE_PREFIX.exec(schedule)?.[1],
  };
}

function valuesOf({ start, end, step }: Part): number[] {
  return Array.from({ length: Math.floor((end - start) / step) + 1 }, (_, i) => start + i * step);
}

/** The first fault in a schedule, if it has one. */
export function scheduleProblem(schedule: string): string | undefined {
  const text = schedule.replace(ZONE_PREFIX, "");
  if (text.startsWith("@every ")) {
    const duration = text.slice("@every ".length);
    if (/^[+-]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h))+)$/.test(duration)) return undefined;
    return `failed to parse duration ${text}: time: ${durationFault(duration)} ${JSON.stringify(duration)}`;
  }
  if (text.startsWith("@")) {
    return DESCRIPTORS.has(text) ? undefined : `unrecognized descriptor: ${text}`;
  }
  const fields = text.split(/\s+/).filter(Boolean);
  if (fields.length !== 5) return `expected exactly 5 fields, found ${fields.length}: [${fields.join(" ")}]`;
  return fields.flatMap((field, index) =>
    field.split(",").filter(Boolean).map((part) => partProblem(part, RANGES[index]))
  ).find(Boolean);
}

function durationFault(duration: string): string {
  const unit = /^\d+([^\d.]*)$/.exec(duration)?.[1];
  if (unit === undefined) return "invalid duration";
  return unit === "" ? "missing unit in duration" : `unknown unit ${JSON.stringify(unit)} in duration`;
}

/** One of `*`, `5`, `1-5` and `mon-fri`, with or without a step such as `/2`. */
interface Part {
  ends: string[];
  steps: string[];
  start: number;
  end: number;
  step: number;
}

function readPart(part: string, { least, most, names = [] }: Range): Part {
  const [span, ...steps] = part.split("/");
  const ends = /^[*?](-|$)/.test(span) ? [] : span.split("-").map((word) => {
    const index = names.indexOf(word.toLowerCase());
    return index < 0 ? word : String(least + index);
  });
  const start = Number(ends[0] ?? least);
  const end = Number(ends[1] ?? (ends.length === 0 || steps.length > 0 ? most : start));
  return { ends, steps, start, end, step: Number(steps[0] ?? 1) };
}

function partProblem(part: string, range: Range): string | undefined {
  const [{ ends, steps, start, end, step }, { least, most }] = [readPart(part, range), range];
  const problem = ends.length > 2
    ? `too many hyphens: ${part}`
    : steps.length > 1
    ? `too many slashes: ${part}`
    : [...ends, ...steps].map(numberProblem).find(Boolean);
  if (problem) return problem;
  if (start < least) return `beginning of range (${start}) below minimum (${least}): ${part}`;
  if (end > most) return `end of range (${end}) above maximum (${most}): ${part}`;
  if (start > end) return `beginning of range (${start}) beyond end of range (${end}): ${part}`;
  if (step === 0) return `step of range should be a positive number: ${part}`;
}

function numberProblem(word: string): string | undefined {
  if (/^-\d+$/.test(word)) return `negative number (${Number(word)}) not allowed: ${word}`;
  if (/^\+?\d+$/.test(word)) return undefined;
  return `failed to parse int from ${word}: strconv.Atoi: parsing ${JSON.stringify(word)}: invalid syntax`;
}
