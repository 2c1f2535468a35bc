/** A CronJob's schedule: five fields, or a descriptor such as `@hourly`. */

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
const DESCRIPTORS = ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];

/** The first fault in a schedule, if it has one. */
export function scheduleProblem(schedule: string): string | undefined {
  const text = schedule.replace(/^(CRON_)?TZ=\S* +/, "");
  if (text.startsWith("@every ")) {
    const duration = text.slice("@every ".length);
    if (/^[+-]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h))+)$/.test(duration)) return undefined;
    return `failed to parse duration ${text}: time: ${durationFault(duration)} ${JSON.stringify(duration)}`;
  }
  if (text.startsWith("@")) {
    return DESCRIPTORS.includes(text) ? undefined : `unrecognized descriptor: ${text}`;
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
function partProblem(part: string, { least, most, names = [] }: Range): string | undefined {
  const [span, ...steps] = part.split("/");
  const ends = /^[*?](-|$)/.test(span) ? [] : span.split("-").map((word) => {
    const index = names.indexOf(word.toLowerCase());
    return index < 0 ? word : String(least + index);
  });
  const problem = ends.length > 2
    ? `too many hyphens: ${part}`
    : steps.length > 1
    ? `too many slashes: ${part}`
    : [...ends, ...steps].map(numberProblem).find(Boolean);
  if (problem) return problem;
  const start = Number(ends[0] ?? least);
  const end = Number(ends[1] ?? (ends.length === 0 || steps.length > 0 ? most : start));
  if (start < least) return `beginning of range (${start}) below minimum (${least}): ${part}`;
  if (end > most) return `end of range (${end}) above maximum (${most}): ${part}`;
  if (start > end) return `beginning of range (${start}) beyond end of range (${end}): ${part}`;
  if (Number(steps[0]) === 0) return `step of range should be a positive number: ${part}`;
}

function numberProblem(word: string): string | undefined {
  if (/^-\d+$/.test(word)) return `negative number (${Number(word)}) not allowed: ${word}`;
  if (/^\+?\d+$/.test(word)) return undefined;
  return `failed to parse int from ${word}: strconv.Atoi: parsing ${JSON.stringify(word)}: invalid syntax`;
}
