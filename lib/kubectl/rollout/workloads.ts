/** How the `rollout` verbs find their workloads. */
import { inGroup } from "../../api/errors.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { type Call, type FlagSpec, UsageError } from "../framework/command.ts";
import { findTargets, nothingFound, type Targets } from "../shared/targets.ts";
import { changeEach, checkWriteFlags, targetFlags } from "../shared/writing.ts";

export const WORKLOAD_FLAGS: FlagSpec[] = targetFlags("filename", "recursive", "selector");

/** A bare TYPE means every workload of it. */
function findWorkloads(call: Call): Targets {
  if (call.args.length === 0 && !call.flags.has("filename")) {
    throw new UsageError("required resource not specified");
  }
  return findTargets(call, call.args, { allByDefault: true });
}

/** Returns the exit code. Some verbs say nothing when they find no workload. */
export function forEachWorkload(
  call: Call,
  act: (object: KubeObject) => void,
  { quiet = false } = {},
): number {
  checkWriteFlags(call);
  const targets = findWorkloads(call);
  if (!quiet && targets.objects.length + targets.errors.length === 0) {
    call.io.err(nothingFound(call.namespace));
  }
  return changeEach(call, targets, act);
}

/** `ReplicaSet.apps` */
export function groupKindOf(object: KubeObject): string {
  const { kind, group } = kindOf(object);
  return inGroup(kind, group);
}
