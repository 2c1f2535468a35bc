/** `podlab size` */
import { runSize } from "../shell/podlab/size.ts";
import { withStdin } from "./check.ts";
import { disk } from "./disk.ts";
import type { Invocation } from "./terminal.ts";

export function run(invocation: Invocation): number {
  return runSize(disk, withStdin(invocation));
}
