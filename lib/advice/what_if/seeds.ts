/** Kubernetes breaks ties at random, so one run can pass by luck. This repeats a check under other seeds. */
import { sum } from "../../base/numbers.ts";
import { check, type CheckReport } from "../check.ts";
import type { Finding } from "../findings.ts";
import type { Intake } from "../intake/intake.ts";
import { hasAmpleRoom } from "./ample_room.ts";
import { ask } from "./answer.ts";
import { baselineOf } from "./baseline.ts";
import type { Answer, Question } from "./question.ts";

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
  verdict: CheckReport["verdict"];
}

const MOST_SEEDS = 10;
/** How many writes the repeats may take in all. Counting writes, not time, keeps the result the same anywhere. */
const WRITE_BUDGET = { plain: 3_000, whatIf: 30_000 };

/** `start` puts the same input in a fresh cluster, under the user's seed unless it is given another. */
export function inquire(start: (seed?: number) => Intake, questions: Question[]): Inquiry {
  const intake = start();
  const first = runOnce(intake, questions);
  const { report } = first;
  if (report.verdict === "badInput") return { report, whatIfs: [], verdict: "badInput" };

  const budget = questions.length > 0 ? WRITE_BUDGET.whatIf : WRITE_BUDGET.plain;
  const repeats = Math.min(MOST_SEEDS - 1, Math.floor(budget / first.writes));
  if (repeats > 0 && questions.length === 0 && hasAmpleRoom(intake.world, report)) {
    return { report, whatIfs: [], verdict: report.verdict };
  }
  const runs = [
    first,
    ...Array.from({ length: repeats }, (_, i) => runOnce(start(first.seed + i + 1), questions)),
  ];
  const seedsWhere = (fails: (run: Run) => boolean): Seeds => ({
    tried: runs.map(({ seed }) => seed),
    failed: runs.filter(fails).map(({ seed }) => seed),
  });

  const whatIfs = questions.map((_, i): WhatIf => {
    const fails = ({ answers }: Run): boolean => answers[i].verdict === "blocked";
    return { ...(runs.find(fails) ?? first).answers[i], seeds: seedsWhere(fails) };
  });
  const luck = tieWarning(seedsWhere((run) => run.report.verdict !== "ok"));
  return {
    report: { ...report, findings: [...report.findings, ...luck] },
    whatIfs,
    verdict: whatIfs.some(({ verdict }) => verdict === "blocked") ? "blocked" : report.verdict,
  };
}

interface Run {
  seed: number;
  report: CheckReport;
  answers: Answer[];
  writes: number;
}

function runOnce(intake: Intake, questions: Question[]): Run {
  const { world } = intake;
  const report = check(intake);
  const baseline = questions.length > 0 && !intake.hasBadInput && baselineOf(world, report.workloads);
  const asked = baseline ? questions.map((question) => ask(baseline, question)) : [];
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
    message: `whether every pod runs turns on a tie: ${failed.length} of ${tried.length} seeds fail`,
    hint: "Kubernetes picks among equally good nodes at random, so a real cluster can go either way. " +
      `--seed ${other} shows a run that ${isLucky ? "fails" : "passes"}.`,
  }];
}
