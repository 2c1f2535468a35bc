/** `podlab why`, on manifests. */
import { awaitWorkloads } from "../advice/check.ts";
import { UsageError } from "../shell/command.ts";
import { EXIT_CODES, loadInput } from "../shell/podlab/check.ts";
import { FILE_FLAG } from "../shell/podlab/options.ts";
import { runWhy } from "../shell/podlab/why.ts";
import { paragraphs } from "../view/prose.ts";
import { findingLines } from "../view/report.ts";
import { withStdin } from "./check.ts";
import { disk } from "./disk.ts";
import type { Invocation } from "./subcommands.ts";

export async function run(invocation: Invocation): Promise<number> {
  const { args, flags, terminal } = invocation;
  if (args.length === 0 || !flags.has(FILE_FLAG.name)) {
    throw new UsageError("name an object and the manifests to apply, as in: podlab why pod/web -f web.yaml");
  }
  // What follows the object is more paths, as a glob after -f gives.
  const subject = args.slice(0, args[0].includes("/") ? 1 : 2);
  const call = await withStdin({ ...invocation, args: args.slice(subject.length) });
  const loaded = loadInput(disk, call);
  terminal.err(paragraphs([findingLines(loaded.findings)]));
  if (loaded.hasBadInput) return EXIT_CODES.badInput;
  awaitWorkloads(loaded);
  runWhy({ ...call, world: loaded.world, args: subject });
  return EXIT_CODES.ok;
}
