/** How the `rollout` verbs find their workloads. */
import type { KubeObject } from "../../api/types.ts";
import { type Call, type FlagSpec, UsageError } from "../framework/command.ts";
import { findTargets, nothingFound } from "../shared/targets.ts";
import { changeEach, checkWriteFlags, targetFlags } from "../shared/writing.ts";

export const WORKLOAD_FLAGS: FlagSpec[] = targetFlags("filename", "recursive", "selector");

/** Returns the exit code. Some verbs say nothing when they find no workload. */
export function forEachWorkload(
  call: Call,
  act: (object: KubeObject) => void,
  { quiet = false } = {},
): number {
  checkWriteFlags(call);
  if (call.args.length === 0 && !call.flags.has("filename")) {
    throw new UsageError("required resource not specified");
  }
  const targets = findTargets(call, call.args, { allByDefault: true });
  if (!quiet && targets.objects.length + targets.errors.length === 0) {
    call.io.err(nothingFound(call.namespace));
  }
  return changeEach(call, targets, act);
}
