/** What `podlab check` shares with the other commands on manifests: their input and exit codes. */
import type { CheckReport } from "../../advice/check.ts";
import { type IntakeOptions, takeIn } from "../../advice/intake/intake.ts";
import type { Intake } from "../../advice/intake/state.ts";
import { type OperatorRule, readRules } from "../../advice/operators/rule.ts";
import { InputError } from "../../base/errors.ts";
import { type Call, type Files, type Flags, UsageError } from "../../kubectl/framework/command.ts";
import { asProject, readPaths } from "../../kubectl/framework/files.ts";
import type { Manifests } from "../../manifest/documents.ts";
import { clusterOptions } from "./cluster_options.ts";
import { FILE_FLAG } from "./options.ts";

/** All that a check takes from its caller. It has a cluster of its own. */
export type CheckCall = Pick<Call, "io" | "args" | "flags" | "namespace"> & {
  /** The working folder, where there is one. */
  cwd?(): string;
};

/** `nodes` take the place of those of `--nodes`. */
export type Loader = (seed?: number, nodes?: IntakeOptions["nodes"]) => Intake;

export const EXIT_CODES: Record<CheckReport["verdict"], number> = { ok: 0, blocked: 1, badInput: 2 };

export function pathsOf({ args, flags }: CheckCall): string[] {
  return [...flags.list(FILE_FLAG.name), ...args];
}

/**
 * Reads the paths among the arguments and those of `-f`, and gives a way to put them in a fresh cluster
 * under any seed. Folders are read to any depth.
 */
export function readInput(files: Files, call: CheckCall, manner: Manner = {}): Loader {
  const { manifests, source, options } = readParts(files, call, manner);
  return loaderOf(manifests, source, options);
}

type Manner = Pick<IntakeOptions, "forgets" | "isLive" | "assumesNothing" | "startTime">;

/** The same, for a caller that changes a part before it calls `loaderOf`. */
export function readParts(
  files: Files,
  call: CheckCall,
  manner: Manner = {},
): { manifests: Manifests; source: string; options: IntakeOptions } {
  const { io, flags, namespace } = call;
  const paths = pathsOf(call);
  if (paths.length === 0) throw new UsageError("name the manifests: a file, a folder, or - for stdin");
  const options = {
    ...clusterOptions(flags, files),
    rules: rulesIn(flags, files),
    namespace,
    ...manner,
    progress: io.progress,
  };
  const source = paths.join(", ").replace(/^-$/, "stdin");
  return { manifests: readPaths(files, paths, io, true, asProject), source, options };
}

export function rulesIn(flags: Flags, files: Files): OperatorRule[] {
  return flags.list("rules").flatMap((file) => {
    const rules = readRules(readPaths(files, [file], {}, true));
    if (rules.length === 0) throw new InputError("--rules found no OperatorRule in it", { file });
    return rules;
  });
}

export function loaderOf(
  manifests: Manifests,
  source: string,
  options: IntakeOptions,
): Loader {
  if (manifests.documents.length === 0 && manifests.errors.length === 0) {
    // Empty input is most often a renderer that failed upstream in a pipe, so it must not pass.
    manifests.errors.push(new InputError(`found no objects in ${source}`));
  }
  return (seed = options.seed, nodes = options.nodes) => takeIn(manifests, { ...options, seed, nodes });
}
