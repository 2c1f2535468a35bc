/** Compares Podlab with real nodes. Exits 1 on a difference that repeats, and 2 if it could not compare. */
import { parseArgs } from "node:util";
import { sum } from "../../../../lib/base/numbers.ts";
import { describeDifference, differencesIn, type Exchange } from "../../harness/recording.ts";
import { describeRetry, EXIT, log, passingRetries, summarize, verdict } from "../../harness/report.ts";
import { type Ask, askTwiceIfItDiffers, mapConcurrently, type Retry } from "../../harness/runner.ts";
import { type RealCluster, startCluster } from "../../real_node/cluster.ts";
import { type Guest, provideGuest } from "../../real_node/disk.ts";
import { cacheFolder, provideKubernetes, provideTools } from "../../real_node/host.ts";
import type { Judge } from "../../suite.ts";
import type { Answer } from "./answer.ts";
import { DEFAULT_HARDWARE, type Hardware, type KubeletCase } from "./case.ts";
import { kubeletJudge } from "./compare.ts";
import { caseNames, readCase, saveRecording, writeIndex } from "./files.ts";
import { runOnRealNodes } from "./real.ts";

const USAGE = `Usage: deno task conformance:kubelet [FLAG]... [NAME]...
  NAME       runs only this case, or those that it is the start of; the default is all
  --record   saves what the real nodes print, and does not retry a difference
  --jobs N   runs N cases at a time on the shared node (3)
  --index    only rewrites the list of cases and recordings`;
const LOGS = `${cacheFolder()}/kubelet-logs`;
const judge: Judge = kubeletJudge;

interface Plan {
  cases: KubeletCase[];
  record: boolean;
  jobs: number;
}

/** Nothing, if the real side gave no answer. */
type Asked = { first: Exchange; second?: Exchange } | undefined;

function chosenCases(names: string[]): KubeletCase[] {
  const all = caseNames();
  const chosen = names.flatMap((name) => {
    const matches = all.includes(name) ? [name] : all.filter((other) => other.startsWith(name));
    if (matches.length === 0) throw new Error(`There is no case "${name}". Choose from: ${all.join(", ")}`);
    return matches;
  });
  return (names.length > 0 ? [...new Set(chosen)] : all).map(readCase);
}

async function withCluster<T>(
  guest: Guest,
  hardware: Hardware,
  name: string,
  work: (cluster: RealCluster) => Promise<T>,
): Promise<T> {
  log(`Booting for ${name}`);
  const cluster = await startCluster(guest, hardware, `${LOGS}/${name}`);
  log(`Ready: ${Object.keys(cluster.pids).join(", ")}`);
  return await work(cluster).finally(cluster.stop);
}

async function check(item: KubeletCase, ask: () => Promise<Answer>, record: boolean): Promise<Asked> {
  try {
    if (record) {
      const first = { case: item, answer: await ask() };
      saveRecording(item.name, first.answer);
      const isSame = differencesIn(judge, first).length === 0;
      log(
        `${item.name}: recorded, and ${isSame ? "agrees" : `differs\n${describeDifference(judge, first)}`}`,
      );
      return { first };
    }
    const { first, second } = await askTwiceIfItDiffers(judge, ask satisfies Ask, item);
    log(`${item.name}: ${second ? `differs\n${describeRetry(judge, { first, second })}` : "agrees"}`);
    return { first, second };
  } catch (error) {
    log(`${item.name} could not finish: ${(error as Error).message}`);
  }
}

async function checkAll(guest: Guest, { cases, record, jobs }: Plan): Promise<Asked[]> {
  const runOn = (cluster: RealCluster, item: KubeletCase): Promise<Answer> =>
    runOnRealNodes(cluster, item, `${LOGS}/${item.name}.log`);
  const shared = cases.filter(({ sharesNode }) => sharesNode);
  const asked = shared.length === 0 ? [] : await withCluster(
    guest,
    DEFAULT_HARDWARE,
    `${shared[0].name}+${shared.length - 1}`,
    (cluster) => mapConcurrently(shared, jobs, (item) => check(item, () => runOn(cluster, item), record)),
  );
  for (const item of cases.filter(({ sharesNode }) => !sharesNode)) {
    const ask = (): Promise<Answer> =>
      withCluster(guest, item.hardware, item.name, (own) => runOn(own, item));
    asked.push(await check(item, ask, record));
  }
  return asked;
}

function conclude(asked: Asked[], record: boolean): number {
  const answered = asked.filter((answers) => answers !== undefined);
  const exchanges = answered.map(({ first, second }) => second ?? first);
  const differing = exchanges.filter((exchange) => differencesIn(judge, exchange).length > 0);
  const result = {
    exchanges,
    differing,
    retries: answered.filter((answers): answers is Retry => !!answers.second),
  };
  log(record ? `${exchanges.length} cases recorded, ${differing.length} differ` : summarize(judge, result));
  log(
    `${
      sum(exchanges, ({ answer }) => (answer as Answer).lines.length)
    } lines compared. All output is in ${LOGS}`,
  );
  const code = answered.length < asked.length
    ? EXIT.failed
    : differing.length > 0
    ? EXIT.different
    : EXIT.same;
  log(code === EXIT.same ? verdict(passingRetries(judge, result).length) : "FAILED");
  return code;
}

async function main(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      record: { type: "boolean", default: false },
      jobs: { type: "string", default: "3" },
      index: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) console.log(USAGE);
  if (values.index) writeIndex();
  if (values.help || values.index) return EXIT.same;
  if (!/^[1-9]\d?$/.test(values.jobs)) {
    throw new Error(`--jobs takes a number from 1 to 99, not "${values.jobs}"`);
  }
  const plan = { cases: chosenCases(positionals), record: values.record, jobs: Number(values.jobs) };
  await provideTools(log);
  const guest = await provideGuest(await provideKubernetes(log), log);
  Deno.mkdirSync(LOGS, { recursive: true });
  return conclude(await checkAll(guest, plan), plan.record);
}

if (import.meta.main) {
  Deno.exit(
    await main(Deno.args).catch((error) => {
      console.error(error.message);
      return EXIT.failed;
    }),
  );
}
