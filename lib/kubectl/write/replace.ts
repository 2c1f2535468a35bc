/** `kubectl replace` */
import type { KubeObject } from "../../api/types.ts";
import { LAST_APPLIED } from "../../api/well_known.ts";
import { own, without } from "../../base/records.ts";
import { withLastApplied } from "../../client/apply.ts";
import { liveObject, send } from "../../client/calls.ts";
import { type Call, type Command, UsageError } from "../framework/command.ts";
import { printErrors } from "../framework/errors.ts";
import { SUBRESOURCE_FLAG, subresourceOf } from "../shared/subresource.ts";
import { durationFlag } from "../shared/values.ts";
import { errorWhen, forEachManifest, type Manifest } from "../shared/manifests.ts";
import {
  attemptEach,
  dryRunOf,
  report,
  SAVE_CONFIG_FLAG,
  targetFlags,
  VALIDATE_FLAG,
  WRITE_FLAGS,
  writeOptions,
} from "../shared/writing.ts";
import { createObject } from "./create.ts";
import { cascadeOf, deleteObject, REMOVAL_FLAGS, waitUntilGone } from "./delete.ts";

export const replaceCommand: Command = {
  name: "replace",
  summary: "Replace objects with their manifests; with --force, delete them and create them anew",
  usage: "kubectl replace [--force] -f FILE",
  flags: [
    ...targetFlags("filename", "recursive"),
    ...WRITE_FLAGS,
    ...REMOVAL_FLAGS,
    VALIDATE_FLAG,
    SAVE_CONFIG_FLAG,
    SUBRESOURCE_FLAG,
  ],
  run(call): number {
    if (call.flags.boolean("force")) return recreate(call);
    for (const name of ["grace-period", "timeout"]) {
      if (call.flags.has(name)) throw new UsageError(`--${name} must have --force specified`);
    }
    const act = ({ object, document }: Manifest): void => {
      const options = { ...writeOptions(call, document), subresource: subresourceOf(call) };
      const keepsConfig = call.flags.boolean("save-config") ||
        own(object.metadata.annotations ?? {}, LAST_APPLIED) !== undefined;
      const wanted = keepsConfig ? withLastApplied(object) : object;
      const result = dryRunOf(call) === "client" ? wanted : send(call.client, "update", wanted, options);
      report(call, result, "replaced");
    };
    const failures = forEachManifest(call, { verb: "replace", act, explain: errorWhen("replacing") });
    return printErrors(call.io, failures);
  },
};

/** Deletes every object, waits for all to go, and only then creates any. */
function recreate(call: Call): number {
  const timeout = durationFlag(call.flags, "timeout", "replace");
  if (dryRunOf(call)) throw new UsageError("--dry-run can not be used when --force is set");
  const gracePeriod = call.flags.integer("grace-period") ?? -1;
  const options = {
    cascade: cascadeOf(call),
    gracePeriod: gracePeriod < 0 ? undefined : Math.max(gracePeriod, 1),
  };
  const manifests: Manifest[] = [];
  const deleted: KubeObject[] = [];
  const act = (manifest: Manifest): void => {
    manifests.push(manifest);
    const live = liveObject(call.client, manifest.object);
    if (!live) return;
    deleteObject(call, live, options);
    deleted.push(live);
  };
  const failures = forEachManifest(call, { verb: "replace", act, explain: errorWhen("deleting") });
  if (failures.length > 0) return printErrors(call.io, failures);
  waitUntilGone(call, deleted, timeout);
  const createAnew = ({ object, document }: Manifest): void => {
    const metadata = without(object.metadata, "resourceVersion");
    report(call, createObject(call, { ...object, metadata }, document), "replaced");
  };
  const refused = attemptEach(call, manifests, createAnew, (error, { document }) => ({ error, document }));
  return printErrors(call.io, refused);
}
