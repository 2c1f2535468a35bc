/** Applies the manifests of `-f`, and then runs a command on their cluster. */
import { awaitWorkloads } from "../advice/check.ts";
import { UsageError } from "../kubectl/framework/command.ts";
import { EXIT_CODES, readInput } from "../shell/podlab/check_input.ts";
import { FILE_FLAG } from "../shell/podlab/options.ts";
import type { Inspection } from "../shell/programs.ts";
import { paragraphs } from "../view/prose.ts";
import { findingLines } from "../view/report.ts";
import { withStdin } from "./check.ts";
import { disk } from "./disk.ts";
import { remarkLines } from "./scheduler_remarks.ts";
import type { Invocation } from "./terminal.ts";

type Action = (call: Inspection) => void;

/** For a command about one object. */
export function runOnManifests(invocation: Invocation, example: string, command: Action): number {
  const { args, flags } = invocation;
  if (args.length === 0 || !flags.has(FILE_FLAG.name)) {
    throw new UsageError(`name an object and the manifests to apply, as in: ${example}`);
  }
  // What follows the object is more paths, as a glob after -f gives.
  const subject = args.slice(0, args[0].includes("/") ? 1 : 2);
  return applyThen({ ...invocation, args: args.slice(subject.length) }, subject, command);
}

/** The invocation's own arguments are paths, and `args` are the command's. */
export function applyThen(invocation: Invocation, args: string[], command: Action): number {
  const call = withStdin(invocation);
  const intake = readInput(disk, call)();
  call.io.err(paragraphs([findingLines(intake.findings)]) + remarkLines(intake.world, "notSimulated"));
  if (intake.hasBadInput) return EXIT_CODES.badInput;
  awaitWorkloads(intake);
  command({ ...call, world: intake.world, args });
  return EXIT_CODES.ok;
}
