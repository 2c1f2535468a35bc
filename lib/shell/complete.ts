/** What Tab offers. */
import { builtInKinds, findKind } from "../api/schema/kinds.ts";
import { discover } from "../apiserver/discovery.ts";
import type { Command } from "../kubectl/framework/command.ts";
import { KUBECTL_COMMANDS } from "../kubectl/kubectl.ts";
import { BUILTINS } from "./builtins/builtins.ts";
import { PODLAB_COMMANDS } from "./podlab/podlab.ts";
import type { Session } from "./programs.ts";

const OUTPUT_FORMATS = ["wide", "yaml", "json", "name", "jsonpath=", "custom-columns="];
const NODE_VERBS = ["cordon", "uncordon", "drain"];

/** The whole words that the last word of `line` could become, in order. */
export function complete(session: Session, line: string): string[] {
  const words = line.split(/[|;&(]/).at(-1)!.trimStart().split(/\s+/);
  const typed = words.pop()!;
  return [...new Set(candidates(session, words, typed))].filter((word) => word.startsWith(typed)).sort();
}

function candidates(session: Session, [program, ...words]: string[], typed: string): string[] {
  if (program === undefined || program === "help") return ["kubectl", "podlab", ...BUILTINS.keys()];
  const commands = program === "kubectl"
    ? KUBECTL_COMMANDS
    : program === "podlab"
    ? PODLAB_COMMANDS
    : undefined;
  const previous = words.at(-1) ?? "";
  if (!commands || /^(-f|--filename|<|>>?)$/.test(previous)) return paths(session, typed);
  if (/^(-n|--namespace)$/.test(previous)) return names(session, "namespaces", "");
  if (/^(-o|--output)$/.test(previous)) return OUTPUT_FORMATS;

  const args = words.filter((word, index) =>
    !word.startsWith("-") && !/^-[nolfL]$/.test(words[index - 1] ?? "")
  );
  const namespace = /(?:^| )(?:-n|--namespace)[ =](\S+)/.exec(words.join(" "))?.[1] ?? session.namespace;
  const command = findCommand(commands, args);
  if (typed.startsWith("-")) {
    return ["namespace", "help", ...command?.flags.map(({ name }) => name) ?? []].map((name) => `--${name}`);
  }
  const verbs = commands.map(({ name }) => name.split(" ")).filter((parts) =>
    parts.length > args.length && args.every((arg, index) => parts[index] === arg)
  );
  if (verbs.length > 0 || !command) return verbs.map((parts) => parts[args.length]);
  if (NODE_VERBS.includes(command.name)) return names(session, "nodes", "");

  const [type, name] = typed.split("/");
  if (name !== undefined) return names(session, type, namespace).map((name) => `${type}/${name}`);
  const given = args[command.name.split(" ").length];
  if (given !== undefined) return names(session, given, namespace);
  return builtInKinds().map(({ plural, singular }) => program === "podlab" ? `${singular}/` : plural);
}

function findCommand(commands: Command[], args: string[]): Command | undefined {
  const named = (count: number): Command | undefined =>
    commands.find(({ name }) => name === args.slice(0, count).join(" "));
  return named(2) ?? named(1);
}

function names({ world }: Session, type: string, namespace: string): string[] {
  const kind = findKind(type, discover(world));
  if (!kind) return [];
  return world.store.list(kind.id).filter(({ metadata }) =>
    !kind.namespaced || metadata.namespace === namespace
  )
    .map(({ metadata }) => metadata.name);
}

function paths({ files }: Session, typed: string): string[] {
  const folder = typed.slice(0, typed.lastIndexOf("/") + 1);
  return (files.list(folder || ".") ?? []).map((name) => folder + name).filter((path) =>
    path.startsWith(typed)
  )
    .map((path) => files.list(path) ? `${path}/` : path);
}
