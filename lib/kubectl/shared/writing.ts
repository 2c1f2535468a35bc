/** What the verbs that write have in common: dry runs, validation, warnings and their one line of output. */
import { threeWayPatch } from "../../api/patch/three_way.ts";
import type { KubeObject } from "../../api/types.ts";
import { PodlabError } from "../../base/errors.ts";
import { liveObject, patch, type SendOptions } from "../../client/calls.ts";
import type { Document } from "../../manifest/documents.ts";
import { type Call, flag, type FlagSpec, UsageError } from "../framework/command.ts";
import { type Failure, printErrors, printWarning } from "../framework/errors.ts";
import { OUTPUT_FLAGS, printerFor, printObject } from "./output.ts";
import { findTargets, resourceName, TARGET_FLAGS, type Targets } from "./targets.ts";

export const DRY_RUN_FLAG: FlagSpec = {
  name: "dry-run",
  type: "optional",
  bare: "unchanged",
  help: '"client" only prints the object; "server" runs every check and stores nothing',
};

export const WRITE_FLAGS: FlagSpec[] = [DRY_RUN_FLAG, ...OUTPUT_FLAGS];

export const VALIDATE_FLAG: FlagSpec = {
  name: "validate",
  type: "optional",
  bare: "strict",
  help: 'what an unknown field does: "strict" (the default) fails, "warn" warns, "ignore" drops it',
};

export const SAVE_CONFIG_FLAG: FlagSpec = flag.boolean(
  "save-config",
  "keep the manifest in an annotation, for a later apply",
);

/** Those of the flags for finding objects that a verb takes. */
export function targetFlags(...names: string[]): FlagSpec[] {
  return TARGET_FLAGS.filter(({ name }) => names.includes(name));
}

export function dryRunOf({ flags }: Call): "client" | "server" | undefined {
  const value = flags.string("dry-run") ?? "none";
  if (value === "client" || value === "server") return value;
  if (value === "unchanged" || value === "true") return "client";
  if (value === "none" || value === "false") return undefined;
  throw new UsageError(`Invalid dry-run value (${value}). Must be "none", "server", or "client".`);
}

function validationOf({ flags }: Call): SendOptions["validation"] {
  const value = flags.string("validate") ?? "strict";
  if (value === "strict" || value === "warn" || value === "ignore") return value;
  if (value === "true" || value === "false") return value === "true" ? "strict" : "ignore";
  throw new UsageError(
    `invalid - validate option "${value}"; must be one of: strict (or true), warn, ignore (or false)`,
  );
}

/** Throws if a flag is wrong, so that nothing is written first. */
export function checkWriteFlags(call: Call): void {
  dryRunOf(call);
  validationOf(call);
  printerFor(call);
}

const warningsShown = new WeakMap<Call, Set<string>>();

/** The options of one write. Like kubectl, a command shows each of the API server's warnings once. */
export function writeOptions(call: Call, document?: Document): SendOptions {
  return {
    namespace: call.namespace,
    dryRun: dryRunOf(call) !== undefined,
    validation: validationOf(call),
    origin: document,
    warn(message, field): void {
      const shown = warningsShown.get(call) ?? new Set();
      if (!shown.has(message)) printWarning(call.io, message, field, document);
      warningsShown.set(call, shown.add(message));
    },
  };
}

export function dryRunSuffix(call: Call): string {
  const dryRun = dryRunOf(call);
  return dryRun === "client" ? " (dry run)" : dryRun === "server" ? " (server dry run)" : "";
}

/** Prints `pod/web created`, or the object if -o asks for it. */
export function report(call: Call, object: KubeObject, outcome: string): void {
  // The API server answers a Binding with a nameless Status, and kubectl reports that.
  const isStatus = object.kind === "Binding" && dryRunOf(call) !== "client";
  const name = isStatus ? "status/<unknown>" : resourceName(object);
  if (!printObject(call, object)) call.io.out(`${name} ${outcome}${dryRunSuffix(call)}\n`);
}

/** Acts on each item, whatever became of those before, and settles after each. */
export function attemptEach<T>(
  call: Call,
  items: T[],
  act: (item: T) => void,
  explain: (error: PodlabError, item: T) => Failure = (error) => ({ error }),
): Failure[] {
  const failures: Failure[] = [];
  for (const item of items) {
    try {
      act(item);
    } catch (error) {
      if (!(error instanceof PodlabError)) throw error;
      failures.push(explain(error, item));
    }
    call.client.wait();
  }
  return failures;
}

/** Acts on each object that `args` and the flags name, as it is when its turn comes. Returns the exit code. */
export function changeTargets(call: Call, args: string[], change: (object: KubeObject) => void): number {
  checkWriteFlags(call);
  return changeEach(call, findTargets(call, args), change);
}

/** The same, for targets that are found already. */
export function changeEach(
  call: Call,
  { objects, errors }: Targets,
  change: (object: KubeObject) => void,
): number {
  const failures = attemptEach(call, objects, (object) => change(liveObject(call.client, object) ?? object));
  return printErrors(call.io, [...errors, ...failures]);
}

/** The error for a line that is wrong as a whole, which kubectl ends with a pointer to the help. */
export function misuse(command: string, message: string): UsageError {
  return new UsageError(`${message}\nSee 'kubectl ${command} -h' for help and examples`);
}

export function requireFlags({ flags }: Call, ...names: string[]): void {
  const missing = names.filter((name) => !flags.has(name));
  if (missing.length > 0) throw new UsageError(`required flag(s) "${missing.join('", "')}" not set`);
}

/** Sends what differs between an object and its edited copy as a patch, unless the run is dry. */
export function save(call: Call, old: KubeObject, edited: KubeObject): KubeObject {
  if (dryRunOf(call) === "client") return edited;
  return patch(call.client, old, threeWayPatch(old, { ...edited }, old), writeOptions(call));
}

export function requireTargets({ flags }: Call, targets: string[]): void {
  if (targets.length > 0 || flags.has("filename")) return;
  throw new UsageError("one or more resources must be specified as <resource> <name> or <resource>/<name>");
}

/** Parts `key=value` at the first `=`. Undefined when there is none, or no key. */
export function splitPair(text: string): [key: string, value: string] | undefined {
  const equals = text.indexOf("=");
  return equals > 0 ? [text.slice(0, equals), text.slice(equals + 1)] : undefined;
}

/** Parts `nodes a b key=value` into the words that name objects and the changes that follow them. */
export function splitChanges(
  args: string[],
  noun: string,
  isChange: (arg: string) => boolean,
): [targets: string[], changes: string[]] {
  const first = args.some(isChange) ? args.findIndex(isChange) : args.length;
  const stray = args.slice(first).find((arg) => !isChange(arg));
  if (stray !== undefined) {
    throw new UsageError(`all resources must be specified before ${noun} changes: ${stray}`);
  }
  return [args.slice(0, first), args.slice(first)];
}
