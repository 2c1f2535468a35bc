/** `podlab diff` */
import { runDiff } from "../shell/podlab/diff.ts";
import { withStdin } from "./check.ts";
import { disk } from "./disk.ts";
import type { Invocation } from "./terminal.ts";

export function run(invocation: Invocation): number {
  return runDiff(disk, withStdin(invocation));
}
