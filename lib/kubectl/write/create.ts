/** `kubectl create -f`, and the last step of every verb that makes an object from flags. */
import type { KubeObject } from "../../api/types.ts";
import { withLastApplied } from "../../client/apply.ts";
import { send } from "../../client/calls.ts";
import type { Document } from "../../manifest/documents.ts";
import type { Call, Command } from "../framework/command.ts";
import { printErrors } from "../framework/errors.ts";
import { errorWhen, forEachManifest } from "../shared/manifests.ts";
import {
  dryRunOf,
  misuse,
  report,
  SAVE_CONFIG_FLAG,
  targetFlags,
  VALIDATE_FLAG,
  WRITE_FLAGS,
  writeOptions,
} from "../shared/writing.ts";

export const createCommand: Command = {
  name: "create",
  summary: "Create the objects in manifests",
  usage: "kubectl create -f FILE",
  flags: [
    ...targetFlags("filename", "recursive", "selector"),
    ...WRITE_FLAGS,
    VALIDATE_FLAG,
    SAVE_CONFIG_FLAG,
  ],
  run(call): number {
    if (call.args.length > 0) throw misuse("create", `Unexpected args: [${call.args.join(" ")}]`);
    const failures = forEachManifest(call, {
      verb: "create",
      act: ({ object, document }) => report(call, createObject(call, object, document), "created"),
      explain: errorWhen("creating"),
    });
    return printErrors(call.io, failures);
  },
};

/** Obeys --dry-run, --validate and --save-config. */
export function createObject(call: Call, manifest: KubeObject, document?: Document): KubeObject {
  const object = call.flags.boolean("save-config") ? withLastApplied(manifest) : manifest;
  return dryRunOf(call) === "client"
    ? object
    : send(call.client, "create", object, writeOptions(call, document));
}
