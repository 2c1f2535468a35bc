/** `kubectl label` and `kubectl annotate` */
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject, Labels } from "../../api/types.ts";
import { labelValueProblems } from "../../api/validation/names.ts";
import { LAST_APPLIED } from "../../api/well_known.ts";
import { equal, own, without } from "../../base/records.ts";
import { type Call, type Command, flag, type FlagSpec, UsageError } from "../framework/command.ts";
import { ErrorList } from "../framework/errors.ts";
import { TARGET_FLAGS } from "../shared/targets.ts";
import {
  changeTargets,
  report,
  requireTargets,
  save,
  splitChanges,
  splitPair,
  WRITE_FLAGS,
} from "../shared/writing.ts";

const FLAGS: FlagSpec[] = [
  ...TARGET_FLAGS,
  ...WRITE_FLAGS,
  flag.boolean("overwrite", "allow a key to be given a new value"),
  flag.boolean("list", "print the keys and values"),
  flag.string("resource-version", "fail unless the object is at this version"),
];

interface Edit {
  targets: string[];
  set: Labels;
  remove: string[];
}

export const labelCommand: Command = {
  name: "label",
  summary: "Set or remove labels",
  usage: "kubectl label TYPE NAME KEY=VALUE... KEY-...",
  flags: FLAGS,
  run(call): number {
    const edit = readEdit(call, "label");
    for (const [key, value] of Object.entries(edit.set)) {
      if (value.includes("=")) throw new UsageError(`invalid label spec: ${key}=${value}`);
      const problems = labelValueProblems(value);
      if (problems.length > 0) {
        throw new UsageError(`invalid label value: "${key}=${value}": ${problems.join(";")}`);
      }
    }
    return changeTargets(call, edit.targets, (old) => {
      const before = old.metadata.labels ?? {};
      const clashes = clashesWith(call, before, edit).map((clash) => `${clash}, and --overwrite is false`);
      if (clashes.length > 0) throw new ErrorList(clashes);
      for (const key of edit.remove) {
        if (own(before, key) === undefined) call.io.out(`label "${key}" not found.\n`);
      }
      const object = applyEdit(call, old, "labels", edit);
      const after = object.metadata.labels ?? {};
      const shrank = !call.flags.boolean("overwrite") &&
        JSON.stringify(after).length < JSON.stringify(before).length;
      const outcome = equal(old.metadata.labels, after) ? "not labeled" : shrank ? "unlabeled" : "labeled";
      if (call.flags.boolean("list")) list(call, edit, object, after, "labels");
      else report(call, object, outcome);
    });
  },
};

export const annotateCommand: Command = {
  name: "annotate",
  summary: "Set or remove annotations",
  usage: "kubectl annotate TYPE NAME KEY=VALUE... KEY-...",
  flags: FLAGS,
  run(call): number {
    const edit = readEdit(call, "annotation");
    return changeTargets(call, edit.targets, (old) => {
      const guarded = without(old.metadata.annotations ?? {}, "kubernetes.io/change-cause");
      const clashes = clashesWith(call, guarded, edit);
      if (clashes.length > 0) {
        throw new UsageError(
          `--overwrite is false but found the following declared annotation(s): ${clashes.join("; ")}`,
        );
      }
      const object = applyEdit(call, old, "annotations", edit);
      if (call.flags.boolean("list")) {
        list(call, edit, object, object.metadata.annotations ?? {}, "annotations");
      } else report(call, object, "annotated");
    });
  },
};

function readEdit(call: Call, noun: "label" | "annotation"): Edit {
  const { args, flags } = call;
  const [targets, changes] = splitChanges(args, noun, (arg) => arg.indexOf("=") > 0 || /.-$/.test(arg));
  requireTargets(call, targets);
  if (changes.length === 0 && !flags.boolean("list")) {
    throw new UsageError(`at least one ${noun} update is required`);
  }
  const set = Object.fromEntries(changes.map(splitPair).filter((pair) => pair !== undefined));
  const remove = changes.filter((change) => !splitPair(change)).map((change) => change.slice(0, -1));
  const both = remove.filter((key) => Object.hasOwn(set, key));
  if (both.length === 0) return { targets, set, remove };
  throw new UsageError(
    noun === "label"
      ? "can not both modify and remove a label in the same command"
      : `can not both modify and remove the following annotation(s) in the same command: ${both.join(", ")}`,
  );
}

function clashesWith({ flags }: Call, current: Labels, { set }: Edit): string[] {
  if (flags.boolean("overwrite")) return [];
  return Object.keys(set).filter((key) => (own(current, key) ?? set[key]) !== set[key])
    // The last manifest of a Secret holds its values.
    .map((key) => `'${key}' already has a value (${key === LAST_APPLIED ? "not shown" : current[key]})`);
}

function applyEdit(
  call: Call,
  old: KubeObject,
  field: "labels" | "annotations",
  { set, remove }: Edit,
): KubeObject {
  const { metadata } = old;
  const resourceVersion = call.flags.string("resource-version") || metadata.resourceVersion;
  const pairs = without({ ...metadata[field], ...set }, ...remove);
  return save(call, old, { ...old, metadata: { ...metadata, resourceVersion, [field]: pairs } });
}

function list({ io }: Call, { targets }: Edit, object: KubeObject, pairs: Labels, noun: string): void {
  const single = targets.length === (targets[0]?.includes("/") ? 1 : 2);
  const { kind, group, version } = kindOf(object);
  if (!single) io.err(`Listing ${noun} for ${kind}.${group}.${version}/${object.metadata.name}:\n`);
  for (const key of Object.keys(pairs).sort()) io.out(`${single ? "" : " "}${key}=${pairs[key]}\n`);
}
