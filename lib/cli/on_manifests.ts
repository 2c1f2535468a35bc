/** Applies the manifests of `-f`, and then runs a command about one object among them. */
import { awaitWorkloads } from "../advice/check.ts";
import { type Call, UsageError } from "../shell/command.ts";
import { EXIT_CODES, readInput } from "../shell/podlab/check.ts";
import { FILE_FLAG } from "../shell/podlab/options.ts";
import { paragraphs } from "../view/prose.ts";
import { findingLines } from "../view/report.ts";
import { withStdin } from "./check.ts";
import { disk } from "./disk.ts";
import type { Invocation } from "./subcommands.ts";

export function runOnManifests(
  invocation: Invocation,
  example: string,
  command: (call: Omit<Call, "session" | "rest">) => void,
): number {
  const { args, flags } = invocation;
  if (args.length === 0 || !flags.has(FILE_FLAG.name)) {
    throw new UsageError(`name an object and the manifests to apply, as in: ${example}`);
  }
  // What follows the object is more paths, as a glob after -f gives.
  const subject = args.slice(0, args[0].includes("/") ? 1 : 2);
  const call = withStdin({ ...invocation, args: args.slice(subject.length) });
  const loaded = readInput(disk, call)();
  call.io.err(paragraphs([findingLines(loaded.findings)]));
  if (loaded.hasBadInput) return EXIT_CODES.badInput;
  awaitWorkloads(loaded);
  command({ ...call, world: loaded.world, args: subject });
  return EXIT_CODES.ok;
}
