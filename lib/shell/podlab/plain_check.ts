/** `podlab check` with no what-if, JSON or HTML, which is all that the playground needs to open. */
import type { CheckReport } from "../../advice/check.ts";
import { type Intake, type IntakeOptions, takeIn } from "../../advice/intake/intake.ts";
import { checkUnderSeeds } from "../../advice/what_if/seeds.ts";
import { InputError, PodlabError } from "../../base/errors.ts";
import { type Call, type Command, type Files, UsageError } from "../../kubectl/framework/command.ts";
import { asProject, readPaths } from "../../kubectl/framework/files.ts";
import type { Manifests } from "../../manifest/documents.ts";
import { renderReport } from "../../view/report.ts";
import { clusterOptions } from "./cluster_options.ts";
import { CLUSTER_FLAGS, FILE_FLAG } from "./options.ts";

/** All that a check takes from its caller. It has a cluster of its own. */
export type CheckCall = Pick<Call, "io" | "args" | "flags" | "namespace">;

export const EXIT_CODES: Record<CheckReport["verdict"], number> = { ok: 0, blocked: 1, badInput: 2 };

export const plainCheckCommand: Command = {
  name: "check",
  summary: "Apply manifests to a fresh cluster, and report what runs where",
  usage: "podlab check PATH... [--nodes NODES]",
  flags: [FILE_FLAG, ...CLUSTER_FLAGS],
  run: (call) =>
    exitingOnBadInput(call, (files) => {
      const { report, verdict } = checkUnderSeeds(readInput(files, call));
      call.io.out(renderReport(report));
      return EXIT_CODES[verdict];
    }),
};

/** The dispatcher would exit 1, as kubectl does, which for a check means that pods do not run. */
export function exitingOnBadInput(call: Call, run: (files: Files, call: CheckCall) => number): number {
  try {
    return run(call.session.files, call);
  } catch (error) {
    if (!(error instanceof PodlabError)) throw error;
    call.io.err(`error: ${error.message}\n`);
    return EXIT_CODES.badInput;
  }
}

export function pathsOf({ args, flags }: CheckCall): string[] {
  return [...flags.list(FILE_FLAG.name), ...args];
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
