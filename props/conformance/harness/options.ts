import { parseArgs } from "node:util";
import type { AnySuite } from "../suite.ts";

export const USAGE = `Usage: deno task conformance[:record] [FLAG]...
  --suite NAME   runs only this suite, or some of its cases, as in lessons/08; may be repeated
  --all          asks every lesson and story, and not a sample
  --count N      asks N cases of each suite
  --scale X      multiplies the usual number of cases
  --seed N       repeats an earlier run; the default is a new seed
  --shrink N     shrinks a difference for at most N seconds (60)`;

export interface Options {
  suites: AnySuite[];
  record: boolean;
  seed: number;
  shrinkMs: number;
  countFor(suite: AnySuite): number;
}

function wholeNumber(flag: string, text: string, least: number): number {
  if (/^\d{1,10}$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`--${flag} takes a whole number from ${least}, not "${text}"`);
}

/** The suite, cut down to the cases that are named; or nothing. */
function chosen(suite: AnySuite, names: string[]): AnySuite[] {
  if (names.includes(suite.name)) return [suite];
  if (!suite.nameOf || !Array.isArray(suite.cases)) return [];
  const cases = suite.cases.filter((item) =>
    names.some((name) => name.includes("/") && `${suite.name}/${suite.nameOf!(item)}`.startsWith(name))
  );
  return cases.length > 0
    ? [{ ...suite, cases, counts: { live: cases.length, recorded: cases.length } }]
    : [];
}

export function parseOptions(args: string[], known: AnySuite[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      record: { type: "boolean", default: false },
      all: { type: "boolean", default: false },
      suite: { type: "string", multiple: true },
      count: { type: "string" },
      scale: { type: "string", default: "1" },
      seed: { type: "string", default: `${Math.floor(Math.random() * 2 ** 31)}` },
      shrink: { type: "string", default: "60" },
    },
  });
  const names = known.map(({ name }) => name);
  const unknown = values.suite?.find((name) => !known.some((suite) => chosen(suite, [name]).length > 0));
  if (unknown !== undefined) {
    throw new Error(`There is no suite "${unknown}". Choose from: ${names.join(", ")}`);
  }
  const scale = Number(values.scale);
  if (!(scale > 0 && scale < Infinity)) {
    throw new Error(`--scale takes a positive number, not "${values.scale}"`);
  }
  const count = values.count === undefined ? undefined : wholeNumber("count", values.count, 1);
  return {
    suites: known.flatMap((suite) => chosen(suite, values.suite ?? names)),
    record: values.record,
    seed: wholeNumber("seed", values.seed, 0),
    shrinkMs: wholeNumber("shrink", values.shrink, 0) * 1000,
    countFor({ cases, counts }): number {
      if (values.all && Array.isArray(cases)) return cases.length;
      return count ?? Math.ceil(scale * (values.record ? counts.recorded : counts.live));
    },
  };
}
