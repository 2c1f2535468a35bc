/** `podlab check` */
import type { Question } from "../../advice/what_if/question.ts";
import { parseThreshold } from "../../advice/what_if/threshold.ts";
import { inquire, inquiryResult, strictly } from "../../advice/what_if/inquire.ts";
import type { Inquiry } from "../../advice/what_if/seeds.ts";
import { type Files, type Flags, UsageError } from "../../kubectl/framework/command.ts";
import { renderReport } from "../../view/report.ts";
import { type CheckCall, EXIT_CODES, pathsOf, readInput } from "./check_input.ts";
import { HTML_FLAG, isPageName, reportFormat, STRICT_FLAG, writeReportJson } from "./options.ts";

/** The outputs whose code a plain check does not load. */
interface Outputs {
  /** Takes the place of the text and the JSON. */
  report?(inquiry: Inquiry): void;
  /** For `--html`. */
  html?(inquiry: Inquiry, paths: string[]): string;
}

export function runCheck(files: Files, call: CheckCall, { report, html }: Outputs = {}): number {
  const format = reportFormat(call.flags);
  const page = pageFile(call.flags);
  // No report says why the scheduler chose a node, which is what takes the history.
  const lenient = inquire(
    readInput(files, call, { forgets: true }),
    questionsIn(call.flags),
  );
  const inquiry = call.flags.boolean(STRICT_FLAG.name) ? strictly(lenient) : lenient;
  if (report) report(inquiry);
  else if (format === "json") writeReportJson(call.io, inquiryResult(inquiry));
  else call.io.out(renderReport(inquiry));
  if (page) files.write(page, html!(inquiry, pathsOf(call)));
  return EXIT_CODES[inquiry.verdict];
}

function pageFile(flags: Flags): string | undefined {
  const file = flags.string(HTML_FLAG.name);
  if (file === undefined || isPageName(file)) return file;
  throw new UsageError(`--html takes the file to write, such as report.html, not "${file}"`);
}

export function questionsIn(flags: Flags): Question[] {
  return questionsOf({
    drain: flags.list("drain"),
    drainEach: flags.boolean("drain-each"),
    fail: flags.list("fail"),
    failEach: flags.boolean("fail-each"),
    failEachZone: flags.boolean("fail-each-zone"),
    rollout: flags.boolean("rollout"),
    rolloutAll: flags.boolean("rollout-all"),
    minReady: flags.list("min-ready"),
    hpaMax: flags.boolean("hpa-max"),
  });
}

type Trials =
  & Record<"drain" | "fail", string | readonly string[]>
  & Record<"drainEach" | "failEach" | "failEachZone" | "rollout" | "rolloutAll" | "hpaMax", boolean>
  & { minReady: number | string | readonly (number | string)[] };

export function questionsOf(trials: Partial<Trials>): Question[] {
  const about = (type: "drain" | "fail"): Question[] =>
    [trials[type] ?? []].flat().map((nodes) => ({ type, nodes }));
  const questions: Question[] = [
    ...about("drain"),
    ...trials.drainEach ? [{ type: "drain-each" } as const] : [],
    ...about("fail"),
    ...trials.failEach ? [{ type: "fail-each" } as const] : [],
    ...trials.failEachZone ? [{ type: "fail-each-zone" } as const] : [],
    ...trials.rollout ? [{ type: "rollout" } as const] : [],
    ...trials.rolloutAll ? [{ type: "rollout-all" } as const] : [],
    ...trials.hpaMax ? [{ type: "hpa-max" } as const] : [],
  ];
  const minReady = [trials.minReady ?? []].flat().map(parseThreshold);
  if (minReady.length === 0) return questions;
  if (questions.length > 0) return questions.map((question) => ({ ...question, minReady }));
  throw new UsageError("--min-ready needs a what-if to hold during, such as --fail-each-zone or --rollout");
}
