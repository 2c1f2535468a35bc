/** `podlab capacity`, on manifests. */
import { runCapacity } from "../shell/podlab/capacity.ts";
import { runOnManifests } from "./on_manifests.ts";
import type { Invocation } from "./terminal.ts";

export function run(invocation: Invocation): number {
  return runOnManifests(invocation, "podlab capacity deployment/web -f web.yaml", runCapacity);
}
