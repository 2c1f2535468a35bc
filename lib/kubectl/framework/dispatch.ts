/** Runs one line of `kubectl` or `podlab`: finds the command, reads its flags and prints its errors. */
import { PodlabError } from "../../base/errors.ts";
import { closest } from "../../base/text.ts";
import {
  type Call,
  type Command,
  type Context,
  escaping,
  flag,
  type FlagSpec,
  type Io,
  UsageError,
} from "./command.ts";
import { printErrors } from "./errors.ts";
import { type ParsedFlags, parseFlags } from "./flags.ts";
import { commandHelp, programHelp } from "./help.ts";

/** The flags that every command takes. */
const COMMON_FLAGS: FlagSpec[] = [
  flag.string("namespace", "the namespace to work in", "n"),
  flag.boolean("help", "show this help", "h"),
];

/** What the real program has and Podlab lacks, so that neither is called unknown. */
export interface Unsupported {
  /** One or two words each. */
  commands: string[];
  /** Without their dashes, by command; those under "" belong to every command. */
  flags: Record<string, string[]>;
}

/** Returns the exit code. The cluster has settled by then, even after an error. */
export function dispatch<C extends Context>(
  program: string,
  commands: Command<C & Call>[],
  context: C,
  words: string[],
  unsupported: Unsupported = { commands: [], flags: {} },
): number {
  const { client, session } = context;
  const io = escaping(context.io);
  try {
    const asksForHelp = words[0] === "help";
    const line = asksForHelp ? [...words.slice(1), "--help"] : words;
    const places = namePlaces(line, commands);
    const names = places.map((place) => line[place]);
    const command = findCommand(commands, names);
    refuseUnsupported(program, command, names, line, unsupported);
    if (names.length === 0) readFlags(program, line, COMMON_FLAGS);
    if (!command) return withoutCommand(program, commands, names, io, unsupported);

    const taken = places.slice(0, command.name.split(" ").length);
    const specs = [...command.flags, ...COMMON_FLAGS];
    const { args, rest, flags } = readFlags(
      `${program} ${command.name}`,
      line.filter((_, place) => !taken.includes(place)),
      specs,
    );
    if (flags.boolean("help")) {
      io.out(commandHelp(program, command, specs, subcommandsOf(commands, command.name)));
      return 0;
    }
    const namespace = flags.string("namespace") || session.namespace;
    // What kubectl prints in a format for programs must reach them unchanged.
    const isData = program === "kubectl" && /^(json|yaml)/.test(flags.string("output") ?? "");
    const out = isData ? context.io.out : io.out;
    return command.run({ ...context, io: { ...io, out }, args, rest, flags, namespace }) ?? 0;
  } catch (error) {
    if (!(error instanceof PodlabError)) throw error;
    return printErrors(io, [error]);
  } finally {
    client.wait();
  }
}

/** Where the first two words that are neither flags nor their values stand. */
function namePlaces(words: string[], commands: Command[]): number[] {
  const isSwitch = (word: string): boolean =>
    [COMMON_FLAGS, ...commands.map(({ flags }) => flags)].flat().some(({ name, short, type }) =>
      (word === `--${name}` || word === `-${short}`) && (type === "boolean" || type === "optional")
    );
  const places: number[] = [];
  for (let place = 0; place < words.length && words[place] !== "--" && places.length < 2; place++) {
    const word = words[place];
    if (!word.startsWith("-")) places.push(place);
    else if (/^(-\w|--[^=]+)$/.test(word) && !isSwitch(word)) place++;
  }
  return places;
}

function findCommand(commands: Command[], names: string[]): Command | undefined {
  const named = (wanted: string): Command | undefined =>
    commands.find(({ name, aliases }) => name === wanted || aliases?.includes(wanted));
  return named(names.join(" ")) ?? named(names[0]);
}

function subcommandsOf(commands: Command[], parent: string): Command[] {
  return commands.filter(({ name }) => name.startsWith(`${parent} `));
}

function refuseUnsupported(
  program: string,
  command: Command | undefined,
  names: string[],
  words: string[],
  unsupported: Unsupported,
): void {
  const lacking = [names.join(" "), ...command ? [] : [names[0]]].find((name) =>
    name !== command?.name && unsupported.commands.includes(name)
  );
  if (lacking) throw new UsageError(`Podlab does not support "${program} ${lacking}"`);
  if (!command) return;
  const flags = [...unsupported.flags[""] ?? [], ...unsupported.flags[command.name] ?? []];
  for (const word of words.includes("--") ? words.slice(0, words.indexOf("--")) : words) {
    const [flag, bare] = /^--([^=]+)|^-(\w)/.exec(word)?.filter(Boolean) ?? [];
    if (flags.includes(bare) && !command.flags.some(({ name, short }) => bare === name || bare === short)) {
      throw new UsageError(`Podlab does not support the flag ${flag} of "${program} ${command.name}"`);
    }
  }
}

function withoutCommand(
  program: string,
  commands: Command[],
  [first, second]: string[],
  io: Io,
  unsupported: Unsupported,
): number {
  const group = first === undefined ? commands : subcommandsOf(commands, first);
  if (group.length > 0 && second === undefined) {
    io.out(programHelp(program, group));
    return 0;
  }
  const depth = group.length > 0 ? 1 : 0;
  const [word, parent] = depth === 1 ? [second, `${program} ${first}`] : [first, program];
  const known = depth === 1 ? group.map(({ name }) => name) : [
    ...commands.map(({ name }) => name),
    ...unsupported.commands,
  ];
  const similar = [...new Set(known.map((name) => name.split(" ")[depth]))].sort()
    .filter((name) => name.startsWith(word.toLowerCase()) || closest(word, [name]));
  const advice = similar.length > 0 ? `\n\nDid you mean this?\n\t${similar.join("\n\t")}` : "";
  throw new UsageError(`unknown command ${JSON.stringify(word)} for "${parent}"${advice}`);
}

function readFlags(title: string, words: string[], specs: FlagSpec[]): ParsedFlags {
  try {
    return parseFlags(words, specs);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`${error.message}\nSee '${title} --help' for usage.`);
  }
}
