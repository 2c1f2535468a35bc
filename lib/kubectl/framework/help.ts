/** What `--help` prints. */
import type { Command, FlagSpec } from "./command.ts";

export function programHelp(program: string, commands: Command[]): string {
  return `${commandList(commands)}\nUse "${program} COMMAND --help" for more about one command.\n`;
}

export function commandHelp(
  program: string,
  { summary, usage }: Command,
  flags: FlagSpec[],
  subcommands: Command[],
): string {
  return [
    `${summary}\n`,
    `Usage:\n  ${usage.startsWith(`${program} `) ? usage : `${program} ${usage}`}\n`,
    ...subcommands.length > 0 ? [commandList(subcommands)] : [],
    section("Options", flags.map((flag) => [spelling(flag), flag.help])),
  ].join("\n");
}

function commandList(commands: Command[]): string {
  return section("Commands", commands.map(({ name, summary }) => [name, summary]));
}

function spelling({ name, short, type }: FlagSpec): string {
  const value = type === "boolean" ? "" : type === "optional" ? "[=VALUE]" : "=VALUE";
  return `${short ? `-${short},` : "   "} --${name}${value}`;
}

function section(title: string, rows: string[][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return `${title}:\n${rows.map(([term, text]) => `  ${term.padEnd(width)}   ${text}\n`).join("")}`;
}
