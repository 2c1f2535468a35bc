/** The text of `--help` and `--version`. */
import { formatTable } from "../base/table.ts";
import type { FlagSpec } from "../kubectl/framework/command.ts";
import { paragraphs, wrap } from "../view/prose.ts";
import { COMMON_FLAGS, type Subcommand, SUBCOMMANDS } from "./subcommands.ts";

/** The npm package has no deno.json to read the number from, so a test holds the two together. */
export const VERSION = "podlab 0.1.0 (models Kubernetes 1.34.3)\n";

export function overview(): string {
  return paragraphs([
    ["Podlab shows where Kubernetes would put your pods, and why, with no cluster."],
    ["Usage: podlab COMMAND [FLAGS]"],
    section("Commands", SUBCOMMANDS.map(({ name, operands, summary }) => [`${name} ${operands}`, summary])),
    section("Flags", COMMON_FLAGS.map(flagRow)),
    section("Examples", [
      ["podlab check k8s/ --nodes 3x4cpu/16Gi"],
      ["podlab why deployment/web -f k8s/"],
      ["podlab learn 1"],
    ]),
    ['"podlab COMMAND --help" tells more.'],
  ]);
}

export function helpFor({ name, operands, summary, details, flags }: Subcommand): string {
  return paragraphs([
    [`${summary}.`],
    [`Usage: ${["podlab", name, operands, "[FLAGS]"].filter(Boolean).join(" ")}`],
    wrap(details),
    section("Flags", [...flags, ...COMMON_FLAGS].map(flagRow)),
  ]);
}

function flagRow({ name, short, help }: FlagSpec): string[] {
  return [`${short ? `-${short},` : "   "} --${name}`, help];
}

function section(title: string, rows: string[][]): string[] {
  return [`${title}:`, ...formatTable(rows).trimEnd().split("\n").map((line) => `  ${line}`)];
}
