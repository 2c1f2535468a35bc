/** `podlab map`, on manifests. */
import { runMap } from "../shell/podlab/map.ts";
import { applyThen } from "./on_manifests.ts";
import type { Invocation } from "./terminal.ts";

export function run(invocation: Invocation): number {
  return applyThen(invocation, [], runMap);
}
