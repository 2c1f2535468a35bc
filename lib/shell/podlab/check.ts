/** `podlab check` */
import type { CheckReport } from "../../advice/check.ts";
import { type Intake, type IntakeOptions, takeIn } from "../../advice/intake/intake.ts";
import type { Question } from "../../advice/what_if/question.ts";
import { inquiryResult } from "../../advice/what_if/result.ts";
import { inquire } from "../../advice/what_if/seeds.ts";
import { InputError, PodlabError } from "../../base/errors.ts";
import {
  type Call,
  type Command,
  type Files,
  type Flags,
  UsageError,
} from "../../kubectl/framework/command.ts";
import { asProject, readPaths } from "../../kubectl/framework/files.ts";
import type { Manifests } from "../../manifest/documents.ts";
import { reportHtml } from "../../view/html/report.ts";
import { renderReport } from "../../view/report.ts";
import { renderWhatIfs } from "../../view/what_if.ts";
import { clusterOptions } from "./cluster_options.ts";
import {
  CLUSTER_FLAGS,
  FILE_FLAG,
  HTML_FLAG,
  JSON_FLAG,
  wantsJson,
  WHAT_IF_FLAGS,
  writeReportJson,
} from "./options.ts";

/** All that a check takes from its caller. It has a cluster of its own. */
export type CheckCall = Pick<Call, "io" | "args" | "flags" | "namespace">;

export const EXIT_CODES: Record<CheckReport["verdict"], number> = { ok: 0, blocked: 1, badInput: 2 };

export const checkCommand: Command = {
  name: "check",
  summary: "Apply manifests to a fresh cluster, and report what runs where",
  usage:
    "podlab check PATH... [--nodes NODES] [--drain NODE] [--fail SELECTOR] [--rollout] [-o json] [--html FILE]",
  flags: [FILE_FLAG, JSON_FLAG, HTML_FLAG, ...CLUSTER_FLAGS, ...WHAT_IF_FLAGS],
  run(call: Call): number {
    try {
      return runCheck(call.session.files, call);
    } catch (error) {
      // The dispatcher would exit 1, as kubectl does, which for a check means that pods do not run.
      if (!(error instanceof PodlabError)) throw error;
      call.io.err(`error: ${error.message}\n`);
      return EXIT_CODES.badInput;
    }
  },
};

export function runCheck(files: Files, call: CheckCall): number {
  const json = wantsJson(call.flags);
  const page = pageFile(call.flags);
  // Only the reports in words say how a pod came to its node.
  const inquiry = inquire(readInput(files, call, { forgets: json && !page }), questionsIn(call.flags));
  if (json) writeReportJson(call.io, inquiryResult(inquiry));
  else call.io.out(renderReport(inquiry.report) + renderWhatIfs(inquiry));
  if (page) files.write(page, reportHtml(inquiry, pathsOf(call)));
  return EXIT_CODES[inquiry.verdict];
}

/** With the file's name forgotten, as in `--html *.yaml`, the report would overwrite a manifest. */
function pageFile(flags: Flags): string | undefined {
  const file = flags.string(HTML_FLAG.name);
  if (file === undefined || !/^$|^-|\.(ya?ml|json)$/i.test(file)) return file;
  throw new UsageError(`--html takes the file to write, such as report.html, not "${file}"`);
}

function pathsOf({ args, flags }: CheckCall): string[] {
  return [...flags.list(FILE_FLAG.name), ...args];
}

function questionsIn(flags: Flags): Question[] {
  return questionsOf({
    drain: flags.list("drain"),
    drainEach: flags.boolean("drain-each"),
    fail: flags.list("fail"),
    rollout: flags.boolean("rollout"),
    hpaMax: flags.boolean("hpa-max"),
  });
}

type Trials =
  & Record<"drain" | "fail", string | readonly string[]>
  & Record<"drainEach" | "rollout" | "hpaMax", boolean>;

export function questionsOf(trials: Partial<Trials>): Question[] {
  const about = (type: "drain" | "fail"): Question[] =>
    [trials[type] ?? []].flat().map((nodes) => ({ type, nodes }));
  return [
    ...about("drain"),
    ...trials.drainEach ? [{ type: "drain-each" } as const] : [],
    ...about("fail"),
    ...trials.rollout ? [{ type: "rollout" } as const] : [],
    ...trials.hpaMax ? [{ type: "hpa-max" } as const] : [],
  ];
}

/**
 * Reads the paths among the arguments and those of `-f`, and gives a way to put them in a fresh cluster
 * under any seed. Folders are read to any depth.
 */
export function readInput(
  files: Files,
  call: CheckCall,
  { forgets }: Pick<IntakeOptions, "forgets"> = {},
): (seed?: number) => Intake {
  const { io, flags, namespace } = call;
  const paths = pathsOf(call);
  if (paths.length === 0) throw new UsageError("name the manifests: a file, a folder, or - for stdin");
  const options = { ...clusterOptions(flags, files), namespace, forgets, progress: io.progress };
  const source = paths.join(", ").replace(/^-$/, "stdin");
  return loaderOf(readPaths(files, paths, io, true, asProject), source, options);
}

export function loaderOf(
  manifests: Manifests,
  source: string,
  options: IntakeOptions,
): (seed?: number) => Intake {
  if (manifests.documents.length === 0 && manifests.errors.length === 0) {
    // Empty input is most often a renderer that failed upstream in a pipe, so it must not pass.
    manifests.errors.push(new InputError(`found no objects in ${source}`));
  }
  return (seed = options.seed) => takeIn(manifests, { ...options, seed });
}
