/** `podlab why`, on manifests. */
import { runWhy } from "../shell/podlab/why.ts";
import { runOnManifests } from "./on_manifests.ts";
import type { Invocation } from "./terminal.ts";

export function run(invocation: Invocation): number {
  return runOnManifests(invocation, "podlab why pod/web -f web.yaml", runWhy);
}
