/** `podlab fail` and `podlab recover` */
import { parseSelector } from "../../api/matching/selector_syntax.ts";
import { matchesSelector } from "../../api/matching/selectors.ts";
import { byKey } from "../../api/metadata.ts";
import { failNode, recoverNode } from "../../cluster/node_failure.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import type { World } from "../../world/world.ts";
import type { PodlabCall, PodlabCommand } from "../programs.ts";
import { NODE_FLAGS } from "./options.ts";
import { findSubject } from "./subject.ts";

export const failCommand: PodlabCommand = command(
  "fail",
  "Cut a node off, so that its kubelet falls silent",
  (world, name) => failNode(world, name) ? "failed" : "already failed",
);

export const recoverCommand: PodlabCommand = command(
  "recover",
  "Bring a failed node back",
  (world, name) => recoverNode(world, name) ? "recovered" : "already up",
);

/** `act` gives the outcome to print. */
function command(verb: string, summary: string, act: (world: World, node: string) => string): PodlabCommand {
  const usage = `podlab ${verb} (node/NAME... | -l SELECTOR)`;
  return {
    name: verb,
    summary,
    usage,
    flags: NODE_FLAGS,
    run(call): void {
      for (const name of nodeNames(call, verb, usage)) call.io.out(`node/${name} ${act(call.world, name)}\n`);
    },
  };
}

function nodeNames({ world, args, flags, namespace }: PodlabCall, verb: string, usage: string): string[] {
  const names = /^nodes?$/.test(args[0]) ? args.slice(1) : args;
  const text = flags.string("selector");
  if (Boolean(text) === names.length > 0) throw new UsageError(`expected ${usage}`);
  if (text) {
    const selector = parseSelector(text);
    const nodes = world.store.list("Node").filter(({ metadata }) =>
      matchesSelector(selector, metadata.labels)
    );
    if (nodes.length === 0) throw new UsageError(`no node matches ${text}`);
    return nodes.sort(byKey).map(({ metadata }) => metadata.name);
  }
  return names.map((name) => {
    const subject = name.includes("/") ? name : `node/${name}`;
    const { kind, metadata } = findSubject(world, namespace, [subject], verb);
    if (kind !== "Node") throw new UsageError(`only a node can ${verb}, not a ${kind}`);
    return metadata.name;
  });
}
