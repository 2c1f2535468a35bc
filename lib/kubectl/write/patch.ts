/** `kubectl patch` */
import { patched } from "../../api/patch/patch.ts";
import { InputError } from "../../base/errors.ts";
import { equal } from "../../base/records.ts";
import { patch } from "../../client/calls.ts";
import { parseYaml } from "../../manifest/yaml.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { printObject } from "../shared/output.ts";
import { SUBRESOURCE_FLAG, subresourceOf } from "../shared/subresource.ts";
import { resourceName } from "../shared/targets.ts";
import { changeTargets, dryRunOf, targetFlags, WRITE_FLAGS, writeOptions } from "../shared/writing.ts";

const PATCH_TYPES = ["json", "merge", "strategic"] as const;

export const patchCommand: Command = {
  name: "patch",
  summary: "Change some fields of an object",
  usage: "kubectl patch TYPE NAME (-p PATCH | --patch-file FILE)",
  flags: [
    flag.string("patch", "the patch, in JSON or YAML", "p"),
    flag.string("patch-file", "a file that holds the patch"),
    flag.string("type", '"strategic" (the default), "merge" or "json"'),
    SUBRESOURCE_FLAG,
    ...targetFlags("filename", "recursive"),
    ...WRITE_FLAGS,
  ],
  run(call): number {
    const asked = call.flags.string("type")?.toLowerCase() ?? "strategic";
    const body = readPatch(call);
    const patchType = PATCH_TYPES.find((type) => type === asked);
    if (!patchType) {
      throw new UsageError(`--type must be one of [json merge strategic], not "${asked}"`);
    }
    return changeTargets(call, call.args, (old) => {
      const object = dryRunOf(call) === "client"
        ? patched(old, patchType, body)
        : patch(call.client, old, body, {
          ...writeOptions(call),
          validation: "warn",
          subresource: subresourceOf(call),
          patchType,
        });
      const outcome = equal(object, old) ? "patched (no change)" : "patched";
      if (!printObject(call, object)) call.io.out(`${resourceName(object)} ${outcome}\n`);
    });
  },
};

function readPatch({ flags, session }: Call): unknown {
  const [inline, file] = [flags.string("patch"), flags.string("patch-file")];
  if (inline && file) throw new UsageError("cannot specify --patch and --patch-file together");
  if (!inline && !file) {
    throw new UsageError("must specify --patch or --patch-file containing the contents of the patch");
  }
  const text = inline || session.files.read(file!);
  try {
    return parseYaml(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new UsageError(`unable to parse ${file ?? "the patch"}: ${error.message}`);
  }
}
