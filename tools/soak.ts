/** `deno task props:soak`: tries every law in rounds, each with a new seed, until the time is up. */
import { chapterFiles, claimsOf } from "../props/chapters.ts";
import type { Claim } from "../props/law.ts";
import { exitWithUsage, readFlags } from "./command.ts";

const USAGE = `deno task props:soak [--minutes N] [--shard I/N] [--seed N] [--only TEXT]
  --minutes N  start no new round after this long; 0 runs one round (default: 1)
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
  minutes: { type: "string", default: "1" },
  shard: { type: "string", default: "1/1" },
  seed: { type: "string", default: String(Math.floor(Math.random() * 1e9)) },
  only: { type: "string", default: "" },
});
const deadline = numberFrom("minutes", flags.minutes, /^\d+(\.\d+)?$/) * 60_000;
const shard = shardFrom(flags.shard);
let seed = numberFrom("seed", flags.seed, /^\d{1,15}$/);
const laws = (await lawsMatching(flags.only)).filter((_, index) => index % shard.count === shard.index);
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
  console.log(`${(performance.now() / 1000).toFixed(0).padStart(4)}s  seed ${seed++}, ${cases} cases so far`);
} while (holding.size > 0 && performance.now() < deadline);

console.log(`${holding.size} of ${laws.length} laws held, in ${cases} cases.`);
Deno.exit(holding.size === laws.length ? 0 : 1);
