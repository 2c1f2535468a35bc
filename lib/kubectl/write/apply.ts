/** `kubectl apply` */
import { ApiError } from "../../api/errors.ts";
import { inNamespace, isManifest } from "../../api/receive.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { LAST_APPLIED } from "../../api/well_known.ts";
import { goJson, own } from "../../base/records.ts";
import { applyObject, patchFor, withLastApplied } from "../../client/apply.ts";
import { liveObject, resourceOf } from "../../client/calls.ts";
import { type Call, type Command, UsageError } from "../framework/command.ts";
import { type Failure, printErrors, printWarning } from "../framework/errors.ts";
import { errorWhen, forEachManifest, isReadingError, type Manifest } from "../shared/manifests.ts";
import { asList, printObject } from "../shared/output.ts";
import { SUBRESOURCE_FLAG } from "../shared/subresource.ts";
import { groupVersionResource } from "../shared/targets.ts";
import {
  dryRunOf,
  misuse,
  report,
  targetFlags,
  VALIDATE_FLAG,
  WRITE_FLAGS,
  writeOptions,
} from "../shared/writing.ts";

export const applyCommand: Command = {
  name: "apply",
  summary: "Create the objects in manifests, or update them to match",
  usage: "kubectl apply -f FILE",
  flags: [
    ...targetFlags("filename", "recursive", "selector"),
    ...WRITE_FLAGS,
    VALIDATE_FLAG,
    SUBRESOURCE_FLAG,
  ],
  run(call): number {
    if (call.args.length > 0 && call.flags.has("filename")) {
      throw misuse("apply", `Unexpected args: [${call.args.join(" ")}]`);
    }
    if (call.flags.string("subresource")) {
      throw new UsageError("--subresource can only be specified for --server-side");
    }
    const printsList = (call.flags.string("output") ?? "name") !== "name";
    const items: KubeObject[] = [];
    const failures = forEachManifest(call, {
      verb: "apply",
      act(manifest): void {
        const { object, outcome } = applyOne(call, manifest);
        if (printsList) items.push(object);
        else report(call, object, outcome);
      },
      explain: (error, manifest) => explain(call, error, manifest),
    });
    if (items.length > 0 && failures.length === 0) {
      printObject(call, items.length === 1 ? items[0] : asList(items));
    }
    // kubectl reads every manifest before it applies any, so those errors come first.
    return printErrors(call.io, [
      ...failures.filter(isReadingError),
      ...failures.filter((failure) => !isReadingError(failure)),
    ]);
  },
};

function applyOne(call: Call, { object, document, source }: Manifest): ReturnType<typeof applyObject> {
  const { name, generateName } = object.metadata;
  if (!name && generateName) {
    throw new UsageError(`from ${generateName}: cannot use generate name with apply`);
  }
  if (!name) {
    throw new UsageError(
      `error when retrieving current configuration of:\n${describeRequest(object)}\n` +
        `from server for: ${source}: resource name may not be empty`,
    );
  }
  const live = liveObject(call.client, object);
  if (live && own(live.metadata.annotations, LAST_APPLIED) === undefined) warnOfMissingAnnotation(call, live);
  if (dryRunOf(call) !== "client") return applyObject(call.client, object, writeOptions(call, document));
  return live
    ? { object: live, outcome: "configured" }
    : { object: withLastApplied(object), outcome: "created" };
}

function warnOfMissingAnnotation({ client, io }: Call, live: KubeObject): void {
  printWarning(
    io,
    `resource ${
      resourceOf(client, live).plural
    }/${live.metadata.name} is missing the ${LAST_APPLIED} annotation which is ` +
      "required by kubectl apply. kubectl apply should only be used on resources created declaratively by " +
      "either kubectl create --save-config or kubectl apply. The missing annotation will be patched automatically.",
  );
}

function explain({ client, namespace }: Call, error: ApiError, manifest: Manifest): Failure {
  const object = isManifest(manifest.object)
    ? inNamespace(manifest.object, namespace, resourceOf(client, manifest.object))
    : undefined;
  const live = object && liveObject(client, object);
  if (!live) return errorWhen("creating")(error, manifest);
  const { source } = manifest;
  try {
    const patch = patchFor(live, object);
    const context = `error when applying patch:\n${goJson(patch)}\nto:\n${describeRequest(live)}\n` +
      `for: ${source}: error when patching ${source}: `;
    // A Secret's patch holds its values, which no error may show.
    return live.kind === "Secret" ? errorWhen("patching")(error, manifest) : { error, context };
  } catch (failure) {
    if (!(failure instanceof ApiError)) throw failure;
    return errorWhen("creating a patch from")(failure, manifest);
  }
}

function describeRequest(object: KubeObject): string {
  const info = kindOf(object);
  const { name = "", namespace = "" } = object.metadata;
  return `Resource: "${groupVersionResource(info)}", ` +
    `GroupVersionKind: "${info.group}/${info.version}, Kind=${info.kind}"\n` +
    `Name: "${name}", Namespace: "${namespace}"`;
}
