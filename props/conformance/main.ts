/** Compares Podlab with a real control plane. Exits 1 on a difference that repeats, and 2 if it could not compare. */
import { sum } from "../../lib/base/numbers.ts";
import { saveNamedRecordings } from "./harness/named_recordings.ts";
import { type Options, parseOptions, USAGE } from "./harness/options.ts";
import { withPlanes } from "./harness/pool.ts";
import { findPrograms, KUBERNETES_VERSION, MissingProgramsError } from "./harness/programs.ts";
import { describeDifference, formatRecording } from "./harness/recording.ts";
import { describeRetry, EXIT, log, passingRetries, summarize, verdict } from "./harness/report.ts";
import { mapConcurrently, runSuite } from "./harness/runner.ts";
import type { AnySuite } from "./suite.ts";
import { SUITES } from "./suites/all.ts";

const PROGRESS_EVERY_MS = 5000;
const DIFFERENCES_SHOWN = 3;

interface Outcome {
  code: number;
  /** How many cases agreed only on a retry. */
  passedOnRetry: number;
}

async function check(
  suite: AnySuite,
  options: Options,
  onProgress: (text: string) => void,
): Promise<Outcome> {
  const { seed, record, shrinkMs } = options;
  const count = options.countFor(suite);
  onProgress("starting");
  const result = await withPlanes(
    suite,
    count,
    (ask, concurrency) => runSuite({ ...suite, concurrency }, ask, { count, seed, shrinkMs, onProgress }),
  );
  log(`${suite.name}: ${summarize(suite, result)}`);
  if (suite.details) {
    log(`${suite.name}: ${suite.details(result.exchanges.map((exchange) => exchange.case))}`);
  }
  if (record && suite.nameOf) {
    saveNamedRecordings(suite, result.exchanges);
    log(`${suite.name}: wrote ${result.exchanges.length} files in recordings/${suite.name}/`);
  } else if (record) {
    const file = `recordings/${suite.name}.jsonl`;
    const text = formatRecording(result.exchanges);
    await Deno.writeTextFile(new URL(file, import.meta.url), text);
    log(`${suite.name}: wrote ${file}, ${Math.ceil(text.length / 1000)} KB`);
  }
  if (result.retries.length === 0) return { code: EXIT.same, passedOnRetry: 0 };
  // A difference that went away may never show again, so each of those is printed.
  const passing = passingRetries(suite, result);
  const failing = result.retries.filter((retry) => !passing.includes(retry));
  for (const retry of [...passing, ...failing.slice(0, DIFFERENCES_SHOWN)]) {
    console.log(`\n${describeRetry(suite, retry)}`);
  }
  if (failing.length > 0 && result.differing[0] !== failing[0].second) {
    console.log(
      `\n# The first difference that repeats, shrunk:\n${describeDifference(suite, result.differing[0])}`,
    );
  }
  console.log(`To repeat: deno task conformance --suite ${suite.name} --count ${count} --seed ${seed}\n`);
  return { code: failing.length > 0 ? EXIT.different : EXIT.same, passedOnRetry: passing.length };
}

async function checkAll(options: Options): Promise<number> {
  await findPrograms();
  log(`Comparing with Kubernetes ${KUBERNETES_VERSION}, seed ${options.seed}`);
  const progress = new Map<string, string>();
  const ticker = setInterval(() => log([...progress.values()].join(", ")), PROGRESS_EVERY_MS);
  const outcomes = await mapConcurrently(
    options.suites,
    Math.max(2, navigator.hardwareConcurrency),
    async (suite) => {
      try {
        return await check(suite, options, (text) => progress.set(suite.name, `${suite.name} ${text}`));
      } catch (error) {
        console.error(`${suite.name} could not finish:`, error);
        return { code: EXIT.failed, passedOnRetry: 0 };
      } finally {
        progress.delete(suite.name);
      }
    },
  );
  clearInterval(ticker);
  const code = Math.max(EXIT.same, ...outcomes.map(({ code }) => code));
  log(code === EXIT.same ? verdict(sum(outcomes, ({ passedOnRetry }) => passedOnRetry)) : "FAILED");
  return code;
}

async function main(args: string[]): Promise<number> {
  if (args.includes("--help")) {
    console.log(USAGE);
    return EXIT.same;
  }
  let options: Options;
  try {
    options = parseOptions(args, SUITES);
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    return EXIT.failed;
  }
  try {
    return await checkAll(options);
  } catch (error) {
    if (!(error instanceof MissingProgramsError)) throw error;
    console.error(error.message);
    return EXIT.failed;
  }
}

if (import.meta.main) Deno.exit(await main(Deno.args));
