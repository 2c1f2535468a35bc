/** Prints a check or a diff in a format for CI, or writes its page. A plain check does not load this. */
import { PodlabError } from "../../base/errors.ts";
import type { Files, Io } from "../../kubectl/framework/command.ts";
import { checkDigest, type Digest, errorDigest } from "../../view/ci/digest.ts";
import { github } from "../../view/ci/github.ts";
import { junit } from "../../view/ci/junit.ts";
import { markdown } from "../../view/ci/markdown.ts";
import { withPlainPaths } from "../../view/ci/paths.ts";
import { sarif } from "../../view/ci/sarif.ts";
import { reportHtml } from "../../view/html/report.ts";
import { runCheck } from "./check.ts";
import type { CheckCall } from "./check_input.ts";
import { type CiFormat, ciFormat, STRICT_FLAG } from "./options.ts";

export const WRITERS: Record<CiFormat, (digest: Digest) => string> = { sarif, junit, markdown, github };

export function printDigest(call: Pick<CheckCall, "io" | "cwd">, format: CiFormat, digest: Digest): void {
  const write = format === "github" && call.io.verbatim || call.io.out;
  write(WRITERS[format](withPlainPaths(digest, call.cwd?.() ?? "")));
}

/** For an error that comes before the command can run, as in the project file. */
export function printError(io: Io, command: string, format: CiFormat, error: PodlabError): void {
  printDigest({ io }, format, errorDigest(command, error));
}

export function runCheckInAnyFormat(files: Files, call: CheckCall): number {
  const format = ciFormat(call.flags);
  if (!format) return runCheck(files, call, { html: reportHtml });
  let digest: Digest | undefined;
  try {
    return runCheck(files, call, {
      report: (inquiry) => void (digest = checkDigest(inquiry, call.flags.boolean(STRICT_FLAG.name))),
      html: reportHtml,
    });
  } catch (error) {
    // The next step of a pipeline reads the document whatever happened.
    if (error instanceof PodlabError) digest = errorDigest("check", error);
    throw error;
  } finally {
    if (digest) printDigest(call, format, digest);
  }
}
