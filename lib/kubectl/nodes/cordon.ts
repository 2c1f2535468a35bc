/** `kubectl cordon` and `kubectl uncordon` */
import { isKind } from "../../api/metadata.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { type Call, type Command, UsageError } from "../framework/command.ts";
import { groupVersionResource } from "../shared/targets.ts";
import { changeTargets, DRY_RUN_FLAG, misuse, report, save, targetFlags } from "../shared/writing.ts";

export const cordonCommand: Command = command("cordon", "Keep new pods off a node");
export const uncordonCommand: Command = command("uncordon", "Let new pods onto a node again");

function command(verb: "cordon" | "uncordon", summary: string): Command {
  return {
    name: verb,
    summary,
    usage: `kubectl ${verb} NODE`,
    flags: [...targetFlags("selector"), DRY_RUN_FLAG],
    run: (call) =>
      changeTargets(call, nodeArguments(call, verb), (object) => setSchedulable(call, object, verb)),
  };
}

/** The verbs for nodes take bare names. */
export function nodeArguments({ args, flags }: Call, verb: string): string[] {
  if (args.length === 0 && !flags.has("selector")) throw misuse(verb, `USAGE: ${verb} NODE [flags]`);
  if (args.length > 0 && flags.has("selector")) {
    throw misuse(verb, "cannot specify both a node name and a --selector option");
  }
  return args.length === 0 ? ["nodes"] : args.map((arg) => arg.includes("/") ? arg : `node/${arg}`);
}

export function setSchedulable(call: Call, node: KubeObject, verb: "cordon" | "uncordon"): void {
  if (!isKind(node, "Node")) {
    throw new UsageError(`expected resource of type node, got "${groupVersionResource(kindOf(node))}"`);
  }
  const unschedulable = verb === "cordon";
  if (Boolean(node.spec?.unschedulable) === unschedulable) report(call, node, `already ${verb}ed`);
  else report(call, save(call, node, { ...node, spec: { ...node.spec, unschedulable } }), `${verb}ed`);
}
