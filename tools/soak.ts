/** `deno task props:soak`: tries every law in rounds, each with a new seed, until the time or the steps are up. */
import { chapterFiles, claimsOf } from "../props/chapters.ts";
import type { Claim } from "../props/law.ts";
import { played } from "../props/model/play.ts";
import { exitWithUsage, readFlags } from "./command.ts";

const USAGE = `deno task props:soak [--minutes N | --steps N] [--shard I/N] [--seed N] [--only TEXT]
  --minutes N  start no new round after this long; 0 runs one round (default: 1)
  --steps N    play stories until this many writes are checked, with the laws that run every monitor
  --shard I/N  take every Nth law, starting with the Ith (default: 1/1)
  --seed N     the first round's seed, which later rounds count up from (default: random)
  --only TEXT  the laws with TEXT in their sentence or their chapter's name`;
/** A round tries this many times the cases of `deno test`. */
const RUNS_FACTOR = 2;

function numberFrom(flag: string, text: string, form: RegExp): number {
  return form.test(text) ? Number(text) : exitWithUsage(`--${flag} cannot be "${text}".`, USAGE);
}

function shardFrom(text: string): { index: number; count: number } {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (index < 1 || index > count) exitWithUsage(`--shard cannot be "${text}".`, USAGE);
  return { index: index - 1, count };
}

/** Myths are left out: one counterexample settles them. */
async function lawsMatching(text: string): Promise<Claim[]> {
  const laws: Claim[] = [];
  for (const chapter of chapterFiles()) {
    for (const claim of await claimsOf(chapter)) {
      if (claim.kind === "law" && (chapter.includes(text) || claim.says.includes(text))) laws.push(claim);
    }
  }
  return laws;
}

function repeatCommand({ says }: Claim, seed: number): string {
  return `deno task props:soak --minutes 0 --seed ${seed} --only '${says.replaceAll("'", `'\\''`)}'`;
}

const flags = readFlags(USAGE, {
  minutes: { type: "string" },
  steps: { type: "string" },
  shard: { type: "string", default: "1/1" },
  seed: { type: "string", default: String(Math.floor(Math.random() * 1e9)) },
  only: { type: "string" },
});
if (flags.minutes && flags.steps) exitWithUsage("Give --minutes or --steps, not both.", USAGE);
const steps = flags.steps === undefined ? undefined : numberFrom("steps", flags.steps, /^[1-9]\d*$/);
const deadline = numberFrom("minutes", flags.minutes ?? "1", /^\d+(\.\d+)?$/) * 60_000;
const shard = shardFrom(flags.shard);
let seed = numberFrom("seed", flags.seed, /^\d{1,15}$/);
const only = flags.only ?? (steps ? "Whatever befalls" : "");
const laws = (await lawsMatching(only)).filter((_, index) => index % shard.count === shard.index);
if (laws.length === 0) exitWithUsage("No law matches.", USAGE);

const holding = new Set(laws);
let cases = 0;
do {
  for (const law of holding) {
    try {
      cases += (await law.check({ seed, runs: law.runs * RUNS_FACTOR, shrink: true })).cases;
    } catch (error) {
      console.error(error, `\nTo repeat: ${repeatCommand(law, seed)}\n`);
      holding.delete(law);
    }
  }
  console.log(
    `${
      (performance.now() / 1000).toFixed(0).padStart(4)
    }s  seed ${seed++}, ${cases} cases and ${played.steps} steps so far`,
  );
  if (steps && played.steps === 0) {
    exitWithUsage("None of these laws plays a story, so none takes a step.", USAGE);
  }
} while (holding.size > 0 && (steps ? played.steps < steps : performance.now() < deadline));

console.log(`${holding.size} of ${laws.length} laws held, in ${cases} cases.`);
if (played.steps > 0) console.log(`Their stories ran ${played.commands} commands, in ${played.steps} steps.`);
Deno.exit(holding.size === laws.length ? 0 : 1);
