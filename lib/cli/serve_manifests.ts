/** The manifests that a served cluster starts with. */
import { readInput } from "../shell/podlab/check_input.ts";
import { paragraphs } from "../view/prose.ts";
import { findingLines } from "../view/report.ts";
import type { World } from "../world/world.ts";
import { withStdin } from "./check.ts";
import { disk } from "./disk.ts";
import { remarkLines } from "./scheduler_remarks.ts";
import type { Invocation } from "./terminal.ts";

/** Undefined if any object was wrong or refused. */
export function worldWithManifests(invocation: Invocation, startTime: number): World | undefined {
  const call = withStdin(invocation);
  const { world, findings } = readInput(disk, call, { isLive: true, assumesNothing: true, startTime })();
  call.io.err(paragraphs([findingLines(findings)]) + remarkLines(world, "notSimulated"));
  world.hooks.progress = undefined;
  return findings.some(({ severity }) => severity === "error") ? undefined : world;
}
