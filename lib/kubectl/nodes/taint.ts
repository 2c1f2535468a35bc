/** `kubectl taint` */
import { formatTaint, TAINT_EFFECTS } from "../../api/matching/taints.ts";
import { findKind } from "../../api/schema/kinds.ts";
import type { Node, Taint } from "../../api/types.ts";
import { labelValueProblems, qualifiedNameProblems } from "../../api/validation/names.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { ErrorList } from "../framework/errors.ts";
import {
  changeTargets,
  misuse,
  report,
  save,
  splitChanges,
  targetFlags,
  VALIDATE_FLAG,
  WRITE_FLAGS,
} from "../shared/writing.ts";

export const taintCommand: Command = {
  name: "taint",
  summary: "Add or remove the taints of nodes",
  usage: "kubectl taint nodes NAME KEY[=VALUE]:EFFECT... KEY[:EFFECT]-...",
  flags: [
    ...targetFlags("selector", "all"),
    ...WRITE_FLAGS,
    VALIDATE_FLAG,
    flag.boolean("overwrite", "allow a taint to be given a new value"),
  ],
  run(call): number {
    const [targets, changes] = splitChanges(call.args, "taint", (arg) => /[=:]|-$/.test(arg));
    if (targets.length === 0) {
      throw new UsageError("one or more resources must be specified as <resource> <name>");
    }
    if (changes.length === 0) throw new UsageError("at least one taint update is required");
    const add = changes.filter((change) => !change.endsWith("-")).map(parseAddition);
    const remove = changes.filter((change) => change.endsWith("-")).map((change) =>
      parseTaint(change.slice(0, -1))
    );
    checkChanges(add, remove);
    checkTargets(call, targets);
    const overwrite = call.flags.boolean("overwrite");
    return changeTargets(call, targets, (object) => {
      const node = object as Node;
      const taints = retaint(node, add, remove, overwrite);
      const outcome = overwrite || (add.length > 0 && remove.length > 0)
        ? "modified"
        : add.length > 0
        ? "tainted"
        : "untainted";
      report(call, save(call, node, { ...node, spec: { ...node.spec, taints } }), outcome);
    });
  },
};

/** A taint to remove may leave out its effect, and then stands for every effect. */
const covers = (pattern: Taint, taint: Taint): boolean =>
  pattern.key === taint.key && (!pattern.effect || pattern.effect === taint.effect);

function parseTaint(text: string): Taint {
  const refuse = (detail = ""): never => {
    throw misuse("taint", `invalid taint spec: ${text}${detail}`);
  };
  const [pair, effect, ...moreEffects] = text.split(":");
  if (moreEffects.length > 0) refuse();
  if (effect !== undefined && !TAINT_EFFECTS.includes(effect)) {
    throw misuse("taint", `invalid taint effect: ${effect}, unsupported taint effect`);
  }
  const [key, value = "", ...moreValues] = effect === undefined ? [pair] : pair.split("=");
  if (moreValues.length > 0) refuse();
  for (const problems of [labelValueProblems(value), qualifiedNameProblems(key)]) {
    if (problems.length > 0) refuse(`, ${problems.join("; ")}`);
  }
  return { key, ...value && { value }, effect: effect ?? "" };
}

function parseAddition(text: string): Taint {
  const taint = parseTaint(text);
  if (!taint.effect) throw misuse("taint", `invalid taint spec: ${text}`);
  return taint;
}

function checkChanges(add: Taint[], remove: Taint[]): void {
  const repeated = add.find((taint, index) => add.findIndex((other) => covers(other, taint)) < index);
  if (repeated) {
    const { key, value = "", effect } = repeated;
    throw misuse(
      "taint",
      `duplicated taints with the same key and effect: {${key} ${value} ${effect} <nil>}`,
    );
  }
  const both = remove.filter((pattern) => add.some((taint) => covers(pattern, taint)));
  if (both.length > 0) {
    const list = both.map(({ key, effect }) => `${key}=${effect}`).join(", ");
    throw new UsageError(
      `can not both modify and remove the following taint(s) in the same command: ${list}`,
    );
  }
}

function checkTargets({ flags }: Call, targets: string[]): void {
  if (flags.boolean("all") && flags.has("selector")) {
    throw new UsageError("setting 'all' parameter with a non empty selector is prohibited");
  }
  const types = targets[0].includes("/") ? targets.map((target) => target.split("/")[0]) : [targets[0]];
  const wrong = types.find((type) => findKind(type)?.id !== "Node");
  if (wrong !== undefined) {
    throw new UsageError(
      findKind(wrong)
        ? `invalid resource type ${wrong}, only node types are supported`
        : `the server doesn't have a resource type "${wrong}"`,
    );
  }
  if (targets.length === 1 && !targets[0].includes("/") && !flags.boolean("all") && !flags.has("selector")) {
    throw new UsageError("at least one resource name must be specified since 'all' parameter is not set");
  }
}

/** New taints go first. */
function retaint(node: Node, add: Taint[], remove: Taint[], overwrite: boolean): Taint[] {
  const old = node.spec?.taints ?? [];
  const clashes = add.filter((taint) => old.some((other) => covers(taint, other)));
  if (clashes.length > 0 && !overwrite) {
    const keys = clashes.map(({ key }) => key).join(",");
    throw new UsageError(
      `node ${node.metadata.name} already has ${keys} taint(s) with same effect(s) and --overwrite is false`,
    );
  }
  const missing = remove.filter((pattern) => !old.some((taint) => covers(pattern, taint)));
  if (missing.length > 0) {
    throw new ErrorList(missing.map((taint) => `taint "${formatTaint({ ...taint, value: "" })}" not found`));
  }
  return [...add, ...old.filter((taint) => ![...add, ...remove].some((pattern) => covers(pattern, taint)))];
}
