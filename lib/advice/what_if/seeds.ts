/** Kubernetes breaks ties at random, so one run can pass by luck. This repeats a check under other seeds. */
import { type Caveats, caveatsOf } from "../caveats/caveats.ts";
import { sum } from "../../base/numbers.ts";
import { check, type CheckReport } from "../check.ts";
import type { Finding } from "../findings.ts";
import type { Intake } from "../intake/state.ts";
import { hasAmpleRoom } from "./ample_room.ts";
import type { Answer, Obstacle, Remark } from "./question.ts";

/** The seeds that were tried, and those under which the verdict was "blocked". */
interface Seeds {
  tried: number[];
  failed: number[];
}

/** An answer that fails if any seed does. Its detail is that of the first seed to fail. */
export interface WhatIf extends Answer {
  seeds: Seeds;
}

export interface Inquiry {
  report: CheckReport;
  whatIfs: WhatIf[];
  caveats: Caveats;
  verdict: CheckReport["verdict"];
  /** Nothing but `--strict` made it fail. */
  failsStrictly?: boolean;
}

/** Puts the what-if questions to a checked cluster. */
type AskAll = (report: CheckReport) => { answer: Answer; writes: number }[];

const MOST_SEEDS = 10;
/** How many writes the repeats may take in all. Counting writes, not time, keeps the result the same anywhere. */
const WRITE_BUDGET = { plain: 3_000, whatIf: 30_000 };

/**
 * `start` puts the same input in a fresh cluster, under the user's seed unless it is given another.
 * A hasty check gives the same verdict, but stops at the first failure that settles it.
 */
export function checkUnderSeeds(start: (seed?: number) => Intake, askAll?: AskAll, isHasty = false): Inquiry {
  const intake = start();
  const first = runOnce(intake, askAll, isHasty);
  const { report } = first;
  const caveats = caveatsOf(intake);
  if (report.verdict === "badInput") return { report, whatIfs: [], caveats, verdict: "badInput" };

  const budget = askAll ? WRITE_BUDGET.whatIf : WRITE_BUDGET.plain;
  const repeats = Math.min(MOST_SEEDS - 1, Math.floor(budget / first.writes));
  if (repeats > 0 && !askAll && hasAmpleRoom(intake.world, report)) {
    return { report, whatIfs: [], caveats, verdict: report.verdict };
  }
  const runs = [first];
  const isSettled = (): boolean =>
    report.verdict !== "ok" || runs.at(-1)!.answers.some(({ verdict }) => verdict === "blocked");
  while (runs.length <= repeats && !(isHasty && isSettled())) {
    runs.push(runOnce(start(first.seed + runs.length), askAll));
  }
  const seedsWhere = (fails: (run: Run) => boolean): Seeds => ({
    tried: runs.map(({ seed }) => seed),
    failed: runs.filter(fails).map(({ seed }) => seed),
  });

  const whatIfs = first.answers.map((_, i): WhatIf => {
    const fails = ({ answers }: Run): boolean => answers[i].verdict === "blocked";
    const shown = (runs.find(fails) ?? first).answers[i];
    return {
      ...shown,
      stuck: [...shown.stuck, ...rarerBreaches(shown, runs.map(({ answers }) => answers[i]))],
      warnings: [...shown.warnings, ...rarerWarnings(shown, runs.map(({ answers }) => answers[i]))],
      seeds: seedsWhere(fails),
    };
  });
  const luck = tieWarning(seedsWhere((run) => run.report.verdict !== "ok"));
  return {
    report: { ...report, findings: [...report.findings, ...luck] },
    whatIfs,
    caveats,
    verdict: whatIfs.some(({ verdict }) => verdict === "blocked") ? "blocked" : report.verdict,
  };
}

function keyOf({ namespace, object }: Remark): string {
  return `${namespace}/${object}`;
}

/** Which workloads fall below their thresholds turns on where they landed, and each of them needs mending. */
function rarerBreaches(shown: Answer, all: Answer[]): Obstacle[] {
  const told = new Set(shown.stuck.filter(({ low }) => low).map(keyOf));
  return all.flatMap(({ stuck, seed }) =>
    stuck.filter((each) => each.low && !told.has(keyOf(each)) && told.add(keyOf(each)))
      .map((each) => ({ ...each, message: `under --seed ${seed}, ${each.message}` }))
  );
}

/** Whether a change hits a Job can turn on where the Job landed. */
function rarerWarnings(shown: Answer, all: Answer[]): Remark[] {
  const told = new Set([...shown.warnings, ...shown.stuck].map(keyOf));
  return all.flatMap(({ warnings, seed }) =>
    warnings.filter((each) =>
      each.object.startsWith("Job/") && !told.has(keyOf(each)) && told.add(keyOf(each))
    )
      .map((each) => ({ ...each, message: `under --seed ${seed}, ${each.message}` }))
  );
}

interface Run {
  seed: number;
  report: CheckReport;
  answers: Answer[];
  writes: number;
}

function runOnce(intake: Intake, askAll?: AskAll, isHasty = false): Run {
  const { world } = intake;
  const report = check(intake);
  const isMoot = intake.hasBadInput || isHasty && report.verdict !== "ok";
  const asked = askAll && !isMoot ? askAll(report) : [];
  return {
    seed: world.seed,
    report,
    answers: asked.map(({ answer }) => answer),
    writes: world.store.head.number + sum(asked, ({ writes }) => writes),
  };
}

function tieWarning({ tried, failed }: Seeds): Finding[] {
  if (failed.length === 0 || failed.length === tried.length) return [];
  const isLucky = !failed.includes(tried[0]);
  const other = tried.find((seed) => failed.includes(seed) === isLucky);
  return [{
    severity: "warning",
    object: "",
    rule: "tie",
    message: `whether every pod runs turns on a tie: ${failed.length} of ${tried.length} seeds fail`,
    hint: "Kubernetes picks among equally good nodes at random, so a real cluster can go either way. " +
      `--seed ${other} shows a run that ${isLucky ? "fails" : "passes"}.`,
  }];
}
