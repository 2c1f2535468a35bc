/** `podlab check` */
import { check, type CheckReport, checkResult } from "../../advice/check.ts";
import { type Loaded, loadManifests } from "../../advice/load.ts";
import { InputError, PodlabError } from "../../api/errors.ts";
import { renderReport } from "../../view/report.ts";
import { type Call, type Command, type Files, UsageError } from "../command.ts";
import { readPaths } from "../files.ts";
import { CLUSTER_FLAGS, clusterOptions, FILE_FLAG, formatJson, JSON_FLAG, wantsJson } from "./options.ts";

/** All that a check takes from its caller. It has a cluster of its own. */
export type CheckCall = Pick<Call, "io" | "args" | "flags" | "namespace">;

export const EXIT_CODES: Record<CheckReport["verdict"], number> = { ok: 0, blocked: 1, badInput: 2 };

export const checkCommand: Command = {
  name: "check",
  summary: "Apply manifests to a fresh cluster, and report what runs where",
  usage: "podlab check PATH... [--nodes NODES] [--seed N] [-o json]",
  flags: [FILE_FLAG, JSON_FLAG, ...CLUSTER_FLAGS],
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
  const report = check(loadInput(files, call));
  call.io.out(json ? formatJson(checkResult(report)) : renderReport(report));
  return EXIT_CODES[report.verdict];
}

/** Loads the paths among the arguments and those of `-f`. Folders are read to any depth. */
export function loadInput(files: Files, { io, args, flags, namespace }: CheckCall): Loaded {
  const paths = [...flags.list(FILE_FLAG.name), ...args];
  if (paths.length === 0) throw new UsageError("name the manifests: a file, a folder, or - for stdin");
  const options = { ...clusterOptions(flags, files), namespace };
  const manifests = readPaths(files, paths, io, true);
  if (manifests.documents.length === 0 && manifests.errors.length === 0) {
    // Empty input is most often a renderer that failed upstream in a pipe, so it must not pass.
    manifests.errors.push(new InputError(`found no objects in ${paths.join(", ").replace(/^-$/, "stdin")}`));
  }
  return loadManifests(manifests, options);
}
