/** `kubectl delete` */
import { attempt } from "../../api/errors.ts";
import type { DeleteOptions } from "../../api/request.ts";
import type { KubeObject } from "../../api/types.ts";
import { addressOf, liveObject, resourceOf } from "../../client/calls.ts";
import { type Call, type Command, flag, type FlagSpec, UsageError } from "../framework/command.ts";
import { type Failure, printErrors, printWarning } from "../framework/errors.ts";
import { durationFlag } from "../shared/values.ts";
import { errorWhen, forEachManifest } from "../shared/manifests.ts";
import { findTargets, isNotFound, resourceName, TARGET_FLAGS } from "../shared/targets.ts";
import { DRY_RUN_FLAG, dryRunOf, dryRunSuffix, misuse } from "../shared/writing.ts";

/** Without --timeout kubectl waits for a week, which would only age everything else in the cluster. */
const DEFAULT_WAIT_SECONDS = 3600;

/** How to delete, which `replace --force` also takes. */
export const REMOVAL_FLAGS: FlagSpec[] = [
  flag.boolean("force", "remove the object at once, without waiting for it to stop"),
  flag.string("grace-period", "the seconds that a pod has to stop"),
  {
    name: "cascade",
    type: "optional",
    bare: "background",
    help: 'what becomes of dependents: "background" (the default), "foreground" or "orphan"',
  },
  flag.boolean("wait", "let time pass until the objects are gone (the default)"),
  flag.string("timeout", "how long to wait (default 1h)"),
];

export const deleteCommand: Command = {
  name: "delete",
  summary: "Delete objects by name, by selector or by manifest",
  usage: "kubectl delete (TYPE [NAME... | -l SELECTOR | --all] | -f FILE)",
  flags: [
    ...TARGET_FLAGS,
    ...REMOVAL_FLAGS,
    DRY_RUN_FLAG,
    flag.boolean("now", "the same as --grace-period=1"),
    flag.boolean("ignore-not-found", "say nothing of objects that do not exist"),
    flag.string("output", '"name" prints only the names', "o"),
  ],
  run(call): number {
    const { flags, io } = call;
    const timeout = durationFlag(flags, "timeout", "delete");
    checkFlags(call);
    const options = removalOptions(call);
    if (options.gracePeriod === 0) {
      printWarning(
        io,
        "Immediate deletion does not wait for confirmation that the running resource has been terminated. " +
          "The resource may continue to run on the cluster indefinitely.",
      );
    }
    const deleted: KubeObject[] = [];
    const failures = forEachTarget(call, (object) => {
      deleteObject(call, object, options);
      deleted.push(object);
    });
    const errors = failures.filter(({ error }) => !(flags.boolean("ignore-not-found") && isNotFound(error)));
    if (errors.length > 0) return printErrors(io, errors);
    if (deleted.length + failures.length === 0) io.out("No resources found\n");
    waitUntilGone(call, deleted, timeout);
    return 0;
  },
};

function checkFlags({ args, flags }: Call): void {
  const output = flags.string("output") ?? "name";
  if (output !== "name") {
    throw misuse("delete", `unexpected -o output mode: ${output}. We only support '-o name'`);
  }
  for (const name of ["selector", "field-selector"]) {
    if (flags.boolean("all") && flags.has(name)) {
      throw new UsageError(`cannot set --all and --${name} at the same time`);
    }
  }
  if (flags.boolean("now") && flags.has("grace-period")) {
    throw new UsageError("--now and --grace-period cannot be specified together");
  }
  if (args.length > 0 && flags.has("filename")) {
    throw new UsageError(
      "when paths, URLs, or stdin is provided as input, you may not specify a resource by arguments as well",
    );
  }
}

function forEachTarget(call: Call, act: (object: KubeObject) => void): Failure[] {
  if (call.flags.has("filename")) {
    return forEachManifest(call, {
      verb: "delete",
      act: ({ object }) =>
        act(
          dryRunOf(call) === "client" ? object : call.client.request({ verb: "get", ...addressOf(object) }),
        ),
      explain: errorWhen("deleting"),
    });
  }
  // Nothing settles in between, so a controller cannot put a new pod beside one that is about to go.
  const { objects, errors } = findTargets(call, call.args);
  const refusals = objects.flatMap((object) => attempt(() => act(object)) ?? []);
  return [...errors, ...refusals].map((error) => ({ error }));
}

function removalOptions(call: Call): DeleteOptions {
  const { flags } = call;
  const asked = flags.boolean("now") ? 1 : flags.integer("grace-period") ?? -1;
  const force = flags.boolean("force");
  if (force && asked > 0) {
    throw new UsageError("--force and --grace-period greater than 0 cannot be specified together");
  }
  return {
    gracePeriod: force ? 0 : asked < 0 ? undefined : Math.max(asked, 1),
    cascade: cascadeOf(call),
    dryRun: dryRunOf(call) !== undefined,
  };
}

export function cascadeOf({ flags, io }: Call): DeleteOptions["cascade"] {
  const value = flags.string("cascade") ?? "background";
  if (value === "background" || value === "foreground" || value === "orphan") return value;
  if (value !== "true" && value !== "false") {
    throw new UsageError(`invalid cascade value (${value}). Must be "background", "foreground", or "orphan"`);
  }
  const successor = value === "true" ? "background" : "orphan";
  io.err(
    `warning: --cascade=${value} is deprecated (boolean value) and can be replaced with --cascade=${successor}.\n`,
  );
  return successor;
}

export function deleteObject(call: Call, object: KubeObject, options: DeleteOptions): void {
  const live = liveObject(call.client, object);
  if (live && dryRunOf(call) !== "client") {
    call.client.request({ verb: "delete", ...addressOf(live), options });
  }
  const name = resourceName(object);
  const { namespace } = object.metadata;
  const outcome = `${options.gracePeriod === 0 ? "force deleted" : "deleted"}` +
    `${namespace ? ` from ${namespace} namespace` : ""}${dryRunSuffix(call)}`;
  const line = `${name.slice(0, name.indexOf("/"))} "${object.metadata.name}" ${outcome}`;
  call.io.out(`${call.flags.string("output") === "name" ? name : line}\n`);
}

/** Moves the clock on until none of the objects is left. */
export function waitUntilGone(call: Call, objects: KubeObject[], timeout: number | undefined): void {
  const { flags, client } = call;
  if (!flags.boolean("wait", true) || dryRunOf(call)) return;
  let left = objects;
  const allGone = (): boolean => {
    left = left.filter((object) => liveObject(client, object)?.metadata.uid === object.metadata.uid);
    return left.length === 0;
  };
  if (client.wait(Math.max(0, timeout || DEFAULT_WAIT_SECONDS), allGone)) return;
  throw new UsageError(
    `timed out waiting for the condition on ${resourceOf(client, left[0]).plural}/${left[0].metadata.name}`,
  );
}
