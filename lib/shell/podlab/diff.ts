/** `podlab diff` */
import { type Diff, diff, notCompared } from "../../advice/diff/diff.ts";
import { takeIn } from "../../advice/intake/intake.ts";
import { inquire } from "../../advice/what_if/inquire.ts";
import { InputError, orFault, PodlabError } from "../../base/errors.ts";
import { entry } from "../../base/records.ts";
import { type Files, UsageError } from "../../kubectl/framework/command.ts";
import { asFinding, diffDigest } from "../../view/ci/digest.ts";
import { renderDiff } from "../../view/diff.ts";
import { questionsIn } from "./check.ts";
import { type CheckCall, EXIT_CODES, readParts } from "./check_input.ts";
import { printDigest } from "./ci_output.ts";
import { ciFormat, formatJson, reportFormat, STRICT_FLAG } from "./options.ts";

export function runDiff(files: Files, call: CheckCall): number {
  const format = reportFormat(call.flags);
  const print = (result: Diff): void => {
    const forCi = ciFormat(call.flags);
    if (forCi) printDigest(call, forCi, diffDigest(result, call.flags.boolean(STRICT_FLAG.name)));
    else call.io.out(format === "json" ? formatJson(result) : renderDiff(result));
  };
  try {
    const result = compare(readingOnce(files), call);
    print(result);
    return EXIT_CODES[result.verdict];
  } catch (error) {
    if (format && error instanceof PodlabError) print(notCompared([asFinding(error)]));
    throw error;
  }
}

function compare(files: Files, call: CheckCall): Diff {
  const { args, flags, namespace } = call;
  if (args.length !== 2) {
    throw new UsageError("name the manifests before and after the change, as in: podlab diff base/k8s k8s");
  }
  if (args.every((path) => path === "-")) throw new UsageError("only one of BEFORE and AFTER can be stdin");
  const questions = questionsIn(flags);
  const [before, after] = args.map((path) => readParts(files, { ...call, args: [path] }, { forgets: true }));
  const errors = [
    // A first change has nothing before it.
    ...files.list(args[0])?.length === 0 ? [] : faultsIn(before, "BEFORE"),
    ...faultsIn(after, "AFTER"),
  ];
  if (errors.length > 0) {
    const isMissing = args[0] !== "-" && !files.list(args[0]) &&
      orFault(() => files.read(args[0])) instanceof InputError;
    const hint =
      "Check out the base branch there. If the change adds the first manifests, give an empty folder.";
    return notCompared(
      errors.map((error, index) => ({ ...asFinding(error), ...isMissing && index === 0 && { hint } })),
    );
  }
  return diff(before.manifests.documents, after.manifests.documents, {
    load: (documents, more) => {
      const { manifests, options } = documents === before.manifests.documents ? before : after;
      return (seed = options.seed) =>
        takeIn({ ...manifests, documents, errors: [] }, { ...options, ...more, seed });
    },
    inquire: (start) => inquire(start, questions),
    namespace,
    strict: flags.boolean(STRICT_FLAG.name),
  });
}

function faultsIn(
  { manifests: { documents, errors }, source }: ReturnType<typeof readParts>,
  side: string,
): InputError[] {
  // Empty input is most often a renderer that failed upstream in a pipe.
  if (documents.length + errors.length === 0) {
    return [new InputError(`${side}: found no objects in ${source}`)];
  }
  return errors.map((error) => new InputError(`${side}: ${error.detail}`, error));
}

/** Both sides read the files that flags name, and a pipe can be read only once. */
function readingOnce(files: Files): Files {
  const texts = new Map<string, string>();
  return { ...files, read: (path) => entry(texts, path, () => files.read(path)) };
}
